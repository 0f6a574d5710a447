#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

glm::dvec3 feetAfter(const TerrainPtr& terrain, const Settings& settings, const Script& script)
{
    Simulation simulation(terrain, settings);
    return play(simulation, script).back().footing.position;
}

Soup stairs(double rise, double run, bool areSolid)
{
    Soup soup = slab(0, areSolid ? 30 : 10, 0, 10, 0);
    for (int step = 0; step < 5; ++step) {
        const double x = 10 + run * step;
        const double end = step == 4 ? 30 : x + run;
        soup = soup +
               (areSolid ? solid({{x, 0, 0}, {end, 10, rise * (step + 1)}}) : slab(x, end, 0, 10, rise * (step + 1)));
    }
    return soup;
}

double largestChangeOfUp(const std::vector<Snapshot>& frames)
{
    double largest = 0;
    for (std::size_t frame = 1; frame < frames.size(); ++frame) {
        largest = std::max(largest, glm::distance(frames[frame].eye.up(), frames[frame - 1].eye.up()));
    }
    return largest;
}

}  // namespace

class WalkerTest : public QObject {
    Q_OBJECT

private slots:
    void putDownWithItsHeadInAWallCanGoBackTheWayItCame()
    {
        // The ledge is too narrow for the head, which is at first also within reach of the box's lid.
        const Soup soup = slab(0, 10, 0.1, 0.2, 0) + solid({{-5, -5, -1}, {5, 0, 1.63}});
        const glm::dvec3 end = feetAfter(meshTerrain(soup), startAt(5.15, 0.15, 270), {ahead(1)});
        VERIFY_NEAR(end, glm::dvec3(2.65, 0.15, 0), 1e-6);
    }

    void doesNotStepDownUnderWhatItWasWadingThrough()
    {
        // The plank is too steep to stand on. It is under the knee on the terrace, and over it on the floor.
        const Soup ground = slab(0, 10, 0, 10, 0.3) + slab(10, 20, 0, 10, 0);
        const Soup plank = quad({8, 4.9, 0.45}, {12, 4.9, 0.45}, {12, 5.1, 0.65}, {8, 5.1, 0.65});
        Settings settings = startAt(5, 5, 90);
        settings.maxSlope = 30;
        VERIFY_NEAR(feetAfter(meshTerrain(ground), settings, {ahead(4)}), glm::dvec3(15, 5, 0), 1e-6);

        Simulation simulation(meshTerrain(ground + plank), settings);
        const Snapshot end = play(simulation, {ahead(4)}).back();
        VERIFY_NEAR(end.footing.position, glm::dvec3(10, 5, 0.3), 0.01);
    }

    void crossesOrStopsAndCanWalkBack_data()
    {
        QTest::addColumn<Soup>("soup");
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("z");
        const Soup west = slab(0, 10, 0, 10, 0);
        const Soup whole = slab(0, 30, 0, 10, 0);

        QTest::newRow("T-junction") << west + slab(10, 30, 0, 3, 0) + slab(10, 30, 3, 10, 0) << 22.0 << 0.0;
        QTest::newRow("mis-wound tile") << west + slab(30, 10, 0, 10, 0) << 22.0 << 0.0;
        QTest::newRow("hairline crack") << west + slab(10.002, 30, 0, 10, 0.02) << 22.0 << 0.02;
        QTest::newRow("wide crack") << west + slab(10.39, 30, 0, 10, -0.1) << 22.39 << -0.1;
        QTest::newRow("chasm") << west + slab(10.41, 30, 0, 10, 0) << 10.0 << 0.0;
        QTest::newRow("ledge of the step height") << west + slab(10, 30, 0, 10, 0.4) << 22.0 << 0.4;
        QTest::newRow("higher ledge") << west + slab(10, 30, 0, 10, 0.41) << 10.0 << 0.0;
        QTest::newRow("drop") << west + slab(10, 30, 0, 10, -0.41) << 10.0 << 0.0;
        QTest::newRow("open stairs") << stairs(0.2, 1, false) << 22.0 << 1.0;
        QTest::newRow("solid stairs") << stairs(0.2, 0.3, true) << 22.0 << 1.0;
        QTest::newRow("ladder-steep stairs") << stairs(0.35, 0.12, true) << 22.0 << 1.75;
        QTest::newRow("loose ramp") << whole + slab(8, 28, 2, 8, 0, 5) << 22.0 << 3.5;
        QTest::newRow("ramp from under the floor") << whole + slab(4, 28, 2, 8, -1, 5) << 22.0 << 3.5;
        QTest::newRow("kerb") << whole + solid({{9, 0, 0}, {11, 10, 0.3}}) << 22.0 << 0.0;
        QTest::newRow("under a bridge") << whole + slab(10, 25, 0, 10, 1.8) << 22.0 << 0.0;
        QTest::newRow("wall") << whole + wall({12, 0}, {12, 10}, 0, 3) << 11.75 << 0.0;
        QTest::newRow("low wall") << whole + wall({12, 0}, {12, 10}, 0, 0.5) << 12.0 << 0.0;
        QTest::newRow("wall in a crack") << west + slab(10.2, 30, 0, 10, 0) + wall({10.1, 0}, {10.1, 10}, 0, 0.8)
                                         << 10.0 << 0.0;
        QTest::newRow("table top") << whole + slab(12, 14, 0, 10, 0.8) << 12.0 << 0.0;
        QTest::newRow("beam") << whole + wall({12, 0}, {12, 10}, 1.5, 3) << 11.75 << 0.0;
        QTest::newRow("sloping ceiling") << whole + slab(4, 24, 0, 10, 2.72, 0.72) << 14.0 << 0.0;
        QTest::newRow("step under a low ceiling")
            << whole + slab(12, 30, 0, 10, 0.3) + slab(5, 30, 0, 10, 1.9) << 12.0 << 0.0;
        QTest::newRow("too steep up") << west + slab(10, 11, 0, 10, 0, 3.8) << 10.0 << 0.0;
        QTest::newRow("too steep down") << west + slab(10, 11, 0, 10, 0, -3.8) << 10.0 << 0.0;
        QTest::newRow("just not too steep")
            << west + slab(10, 11, 0, 10, 0, 3.7) + slab(11, 30, 0, 10, 3.7) << 22.0 << 3.7;
    }

    void crossesOrStopsAndCanWalkBack()
    {
        QFETCH(Soup, soup);
        QFETCH(double, x);
        QFETCH(double, z);
        Simulation simulation(meshTerrain(soup), startAt(2, 5, 90));
        VERIFY_NEAR(play(simulation, {ahead(8)}).back().footing.position, glm::dvec3(x, 5, z), 0.03);
        VERIFY_NEAR(play(simulation, {ahead(10, -1)}).back().footing.position, glm::dvec3(0, 5, 0), 1e-6);

        Settings bolt = startAt(2, 5, 90);
        bolt.walkSpeed = 2400;
        const glm::dvec3 inOneTick = feetAfter(meshTerrain(soup), bolt, {ahead(Simulation::tick)});
        VERIFY_NEAR(inOneTick, glm::dvec3(std::min(x, 22.0), 5, z), 0.03);
    }

    void climbsStairsOfAnyStepHeightBelowItsEye()
    {
        Settings settings = startAt(2, 5, 90);
        settings.stepHeight = 1.5;
        VERIFY_NEAR(feetAfter(meshTerrain(stairs(1.49, 2, true)), settings, {ahead(8)}), glm::dvec3(22, 5, 7.45), 0.03);

        settings.stepHeight = 5;
        QCOMPARE(feetAfter(meshTerrain(stairs(1.8, 2, true)), settings, {ahead(8)}).z, 0.0);
    }

    void doesNotStepOnToALooseRampThatIsTooSteep()
    {
        Settings settings = startAt(2, 5, 90);
        settings.maxSlope = 30;
        const TerrainPtr terrain = meshTerrain(slab(0, 30, 0, 10, 0) + slab(12, 17, 0, 10, 0, 5));
        VERIFY_NEAR(feetAfter(terrain, settings, {ahead(8)}), glm::dvec3(12.4, 5, 0), 0.01);
    }

    void runsThroughVerticesToTheRimAndBack()
    {
        const TerrainPtr terrain = gridTerrain(33, 33, hills);
        for (int heading = 0; heading < 360; heading += 45) {
            const glm::dvec2 way(std::sin(glm::radians(1.0 * heading)), std::cos(glm::radians(1.0 * heading)));
            const glm::dvec2 rim = 16.0 + 16.0 * glm::round(way);
            Simulation simulation(terrain, startAt(16, 16, heading));
            VERIFY_NEAR(plan(play(simulation, {ahead(12)}).back().eye.position), rim, 1e-6);
            VERIFY_NEAR(plan(play(simulation, {ahead(2, -1)}).back().eye.position), rim - 5.0 * way, 1e-6);
        }
    }

    void slidesAlongWhatStopsIt_data()
    {
        QTest::addColumn<Soup>("soup");
        QTest::addColumn<double>("y");
        QTest::addColumn<Obstacle>("obstacle");
        const Soup whole = slab(0, 30, 0, 10, 0);
        const Soup fine = trianglesOf(*gridTerrain(31, 7, hills)->surface);

        QTest::newRow("rim") << fine << 6.0 << Obstacle::Edge;
        QTest::newRow("rim across tiles") << slab(0, 9, 0, 6, 0) + slab(9.002, 30, 1, 6, 0.1) << 6.0 << Obstacle::Edge;
        QTest::newRow("wall") << whole + wall({0, 6}, {9, 6}, 0, 3) + wall({9, 6}, {30, 6}, 0, 3) << 5.75
                              << Obstacle::Wall;
        QTest::newRow("low wall") << whole + wall({0, 6}, {30, 6}, 0, 0.7) << 6.0 << Obstacle::Wall;
        QTest::newRow("table") << whole + slab(0, 30, 6, 8, 0.7) << 6.0 << Obstacle::Wall;
        QTest::newRow("slope") << slab(0, 30, 0, 6, 0) + quad({0, 6, 0}, {30, 6, 0}, {30, 7, -5}, {0, 7, -5}) << 6.0
                               << Obstacle::Slope;
    }

    void slidesAlongWhatStopsIt()
    {
        QFETCH(Soup, soup);
        QFETCH(double, y);
        QFETCH(Obstacle, obstacle);
        for (const double turn : {0.0, 37.0}) {
            const glm::dquat rotation = orientationOf({turn});
            Soup turned = soup;
            for (Triangle& triangle : turned) {
                triangle = {{rotation * triangle[0], rotation * triangle[1], rotation * triangle[2]}};
            }

            const glm::dvec3 start = rotation * glm::dvec3(2, 5, 0);
            Simulation simulation(meshTerrain(turned), startAt(start.x, start.y, 30 + turn));
            const Snapshot end = play(simulation, {ahead(16)}).back();
            VERIFY_NEAR(plan(glm::inverse(rotation) * end.eye.position), glm::dvec2(22, y), 0.01);
            QCOMPARE(end.log.contacts.back().obstacle, obstacle);
        }
    }

    void doesNotCutAcrossTheCornerOfAVoid()
    {
        const TerrainPtr terrain = meshTerrain(slab(0, 5, 0, 5, 0) + slab(0, 5, 5, 10, 0) + slab(5, 10, 0, 5, 0));
        Simulation simulation(terrain, startAt(4, 6.2, 135));
        for (const Snapshot& frame : play(simulation, {ahead(1.5)}, 120)) {
            QVERIFY(frame.readout.speed < 2.5 + 1e-6);
        }
        QVERIFY(simulation.snapshot().eye.position.x > 5.5);
    }

    void leavesASlopeThatItWasPutOn()
    {
        const TerrainPtr pit =
            meshTerrain(slab(0, 10, 0, 10, 0) + slab(10, 11, 0, 10, 0, -9) + slab(11, 12, 0, 10, -9, 0));
        VERIFY_NEAR(feetAfter(pit, startAt(11.5, 5, 270), {ahead(2)}), glm::dvec3(6.5, 5, 0), 1e-6);
    }

    void standsOnWhatLeavesNoRoomBelow()
    {
        Settings settings = startAt(5, 5);
        settings.placement.at->ceiling = 0.5;
        Simulation simulation(meshTerrain(slab(0, 10, 0, 10, 0) + slab(0, 10, 0, 10, 2)), settings);
        QCOMPARE(simulation.snapshot().readout.groundZ, 0.0);

        settings.eyeHeight = 2.5;
        simulation.apply(settings);
        QCOMPARE(simulation.snapshot().readout.z, 4.5);
    }

    void leansWithTheGroundAndNeverJolts()
    {
        Settings settings = startAt(2, 7, 90);
        settings.groundTilt = 1;
        const auto ridge = [](int column, int) { return 4 - 2.0 * std::abs(column - 2); };
        Simulation over(gridTerrain(5, 5, ridge, GridLayout::northUp({4, 4})), settings);
        const std::vector<Snapshot> frames = play(over, {ahead(4.8)});
        VERIFY_NEAR(frames.front().eye.up(), glm::normalize(glm::dvec3(-0.5, 0, 1)), 1e-9);
        VERIFY_NEAR(frames.back().eye.up(), glm::normalize(glm::dvec3(0.5, 0, 1)), 1e-9);
        QVERIFY(largestChangeOfUp(frames) < 0.01);

        Simulation loose(meshTerrain(slab(0, 30, 0, 10, 0) + slab(8, 28, 2, 8, 0, 10)), settings);
        const std::vector<Snapshot> climb = play(loose, {ahead(8)});
        VERIFY_NEAR(climb.back().eye.up(), glm::normalize(glm::dvec3(-0.5, 0, 1)), 1e-6);
        QVERIFY(largestChangeOfUp(climb) < 0.04);
    }

    void speedIsMeasuredOnTheMapAndNeverExceeded()
    {
        const TerrainPtr ramp = meshTerrain(slab(0, 30, 0, 30, 0, 60));
        const glm::dvec3 end = feetAfter(ramp, startAt(2, 2), {{4, {.forward = 1, .right = 1, .up = 1, .roll = 90}}});
        VERIFY_NEAR(plan(end), glm::dvec2(2 + 10 / std::sqrt(2.0)), 1e-9);
    }

    void smoothedEyeNeverEntersTheTriangles()
    {
        const TerrainPtr terrain = gridTerrain(
            9, 9, [](int column, int row) { return (column + row) % 2 * 40; }, GridLayout::northUp({50, 50}));
        for (const Interpolation interpolation : {Interpolation::Bilinear, Interpolation::Nearest}) {
            Settings settings = startAt(10, 10, 60);
            settings.interpolation = interpolation;
            settings.walkSpeed = 100;
            Simulation simulation(terrain, settings);
            for (const Snapshot& frame : play(simulation, {ahead(3)})) {
                const double smoothed = terrain->grid()->height(frame.footing.point, interpolation) + 1.7;
                VERIFY_NEAR(frame.eye.position.z, std::max(smoothed, frame.footing.position.z + 0.17), 1e-9);
            }
        }
    }
};

QTEST_APPLESS_MAIN(WalkerTest)
#include "walker_test.moc"
