#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

Settings flying(double x, double y, double above, double heading, double speed)
{
    Settings settings = startAt(x, y, heading, Mode::Fly);
    settings.placement.above = above;
    settings.flySpeed = speed;
    return settings;
}

glm::dvec3 eyeAfter(const Soup& soup, const Settings& settings, const Script& script)
{
    Simulation simulation(meshTerrain(soup), settings);
    return play(simulation, script).back().eye.position;
}

}  // namespace

namespace {

/// A surface whose search along a path finds nothing, as if a sweep had gone wrong.
class Unswept : public Surface {
public:
    explicit Unswept(const Surface& real) : m_real(real) {}

    Box bounds() const override { return m_real.bounds(); }
    Triangle triangle(FaceId face) const override { return m_real.triangle(face); }
    std::optional<EdgeId> across(EdgeId edge) const override { return m_real.across(edge); }
    std::optional<SurfacePoint> groundBelow(const glm::dvec3& point) const override
    {
        return m_real.groundBelow(point);
    }
    void forEachTriangle(const Box& box, TriangleVisitor visit) const override { m_real.forEachTriangle(box, visit); }
    void forEachTriangleAlong(const SweptBox&, PathVisitor) const override {}

private:
    const Surface& m_real;
};

}  // namespace

class FlyerTest : public QObject {
    Q_OBJECT

private slots:
    void hoversInTheMiddleJustAboveGroundThatIsBelowZero()
    {
        Settings settings;
        settings.mode = Mode::Fly;
        VERIFY_NEAR(eyeAfter(slab(0, 40, 10, 30, -200), settings, {{1, {}}}), glm::dvec3(20, 20, -197), 1e-9);
    }

    void turnsAboutItsOwnAxesThroughALoop()
    {
        const Soup ground = slab(0, 100, 0, 100, 0);
        const Settings start = flying(50, 50, 30, 0, 10);
        VERIFY_NEAR(eyeAfter(ground, start, {{1, {.roll = 90}}, {1, {.pitch = 90}}, ahead(1)}), glm::dvec3(60, 50, 30),
                    1e-9);
        VERIFY_NEAR(eyeAfter(ground, start, {{1, {.roll = 90}}, {1, {.yaw = 90}}, ahead(1)}), glm::dvec3(50, 50, 20),
                    1e-9);

        const double diameter = 40 / glm::pi<double>();
        VERIFY_NEAR(eyeAfter(ground, start, {{2, {.forward = 1, .pitch = 90}}}), glm::dvec3(50, 50, 30 + diameter),
                    1e-3);
        VERIFY_NEAR(eyeAfter(ground, start, {{4, {.forward = 1, .pitch = 90}}}), glm::dvec3(50, 50, 30), 1e-9);
    }

    void mouseKeepsTheHorizonAndAKeyLevelsIt()
    {
        Simulation simulation(meshTerrain(slab(0, 100, 0, 100, 0)), flying(50, 50, 30, 0, 10));
        simulation.look(0, -40);
        simulation.look(70, 0);
        VERIFY_NEAR(simulation.snapshot().eye.right().z, 0.0, 1e-12);

        simulation.advance(1, {.roll = 30});
        VERIFY_NEAR(simulation.snapshot().readout.attitude.roll, 30.0, 1e-9);
        simulation.level();
        VERIFY_NEAR(simulation.snapshot().eye.up(), glm::dvec3(0, 0, 1), 1e-12);
        VERIFY_NEAR(simulation.snapshot().readout.attitude.heading, 70.0, 1e-9);
    }

    void isStoppedAtAnySpeedAndBacksOut_data()
    {
        QTest::addColumn<Soup>("soup");
        QTest::addColumn<double>("x");
        const Soup west = slab(0, 10, 0, 10, 0);
        QTest::newRow("thin wall") << slab(0, 30, 0, 10, 0) + wall({12, -5}, {12, 15}, -1, 50) << 11.5;
        QTest::newRow("void with ground beyond") << west + slab(11, 30, 0, 10, 0) << 10.0;
        QTest::newRow("only a roof beyond") << west + slab(10, 30, 0, 10, 9) << 10.0;
        QTest::newRow("crack") << west + slab(10.3, 14, 0, 10, 0) << 14.0;
        QTest::newRow("cliff") << west + wall({10, 0}, {10, 10}, -50, 0) + slab(10, 14, 0, 10, -50) << 14.0;
    }

    void isStoppedAtAnySpeedAndBacksOut()
    {
        QFETCH(Soup, soup);
        QFETCH(double, x);
        for (const double speed : {5.0, 300.0, 1e5}) {
            Simulation simulation(meshTerrain(soup), flying(2, 5, 3, 90, speed));
            VERIFY_NEAR(play(simulation, {ahead(3)}).back().eye.position, glm::dvec3(x, 5, 3), 2e-3);
            VERIFY_NEAR(play(simulation, {ahead(3, -1)}).back().eye.position, glm::dvec3(0, 5, 3), 2e-3);
        }
    }

    void slidesAlongTheGroundTheRimAndAGully()
    {
        const Soup flat = trianglesOf(*gridTerrain(33, 9, [](int, int) { return 0; })->surface);
        Settings diving = flying(2, 4, 1, 90, 10);
        diving.placement.pitch = -30;
        VERIFY_NEAR(eyeAfter(flat, diving, {ahead(2)}), glm::dvec3(2 + 10 * std::sqrt(3.0), 4, 0.5), 2e-3);
        VERIFY_NEAR(eyeAfter(flat, flying(2, 7, 1, 30, 10), {ahead(4)}), glm::dvec3(22, 8, 1), 2e-3);

        const Soup gully =
            trianglesOf(*gridTerrain(33, 9, [](int, int row) { return 3 * std::abs(row - 4); })->surface);
        diving.placement.at->point.y = 4.3;
        VERIFY_NEAR(eyeAfter(gully, diving, {ahead(2)}), glm::dvec3(2 + 10 * std::sqrt(3.0), 4, 0.5 * std::sqrt(10.0)),
                    0.01);
    }

    void startsClearOfWhatItWouldTouch()
    {
        const Soup room = slab(0, 10, 0, 10, 0) + wall({6, 0}, {6, 10}, 0, 50) + slab(0, 3, 0, 10, 0.6);
        VERIFY_NEAR(eyeAfter(room, flying(4.5, 5, 0, 0, 1), {}), glm::dvec3(4.5, 5, 0.5), 2e-3);
        VERIFY_NEAR(eyeAfter(room, flying(5.9, 5, 2, 0, 1), {}), glm::dvec3(5.5, 5, 2), 2e-3);

        Settings underShelf = flying(1, 5, 0.3, 0, 1);
        underShelf.placement.at->ceiling = 0.1;
        const glm::dvec3 eye = eyeAfter(room, underShelf, {});
        QVERIFY(oracle::distance(room, eye) >= 0.5 && eye.z < 2);
    }

    void staysClearEvenIfTheSweepMisses()
    {
        const TerrainPtr terrain = meshTerrain(slab(0, 30, 0, 10, 0) + wall({12, 0}, {12, 10}, 0, 9));
        const Unswept surface(*terrain->surface);
        Flyer flyer(surface, *surface.topAt({2, 5}), 3, orientationOf({90}), 0.5);
        MotionLog log;
        for (int tick = 0; tick < 100; ++tick) {
            flyer.advance(surface, {.forward = 1}, 3, 0.1, log);
        }
        VERIFY_NEAR(flyer.eye().position, glm::dvec3(11.3, 5, 3), 1e-9);
    }

    void startInASlotRisesOutOfItAndNotThroughItsWall()
    {
        const Soup slot = slab(0, 30, 0, 10, 0) + wall({5, 0}, {5, 10}, 0, 9) + wall({5.3, 0}, {5.3, 10}, 0, 9);
        Settings settings = startAt(5.1, 5, 0, Mode::Fly);
        settings.placement.above = 2;
        QVERIFY(Simulation(meshTerrain(slot), settings).snapshot().eye.position.z > 9);
    }

    void mouseTurnsTowardsThePilotsRightWhenUpsideDown()
    {
        const TerrainPtr terrain = floorTerrain();
        const Surface& surface = *terrain->surface;
        Flyer flyer(surface, *surface.topAt({2, 5}), 3, orientationOf({0, 0, 180}), 0.5);
        flyer.look(90, 0);
        VERIFY_NEAR(flyer.eye().forward(), glm::dvec3(-1, 0, 0), 1e-9);
    }
};

QTEST_APPLESS_MAIN(FlyerTest)
#include "flyer_test.moc"
