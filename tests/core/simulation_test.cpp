#include "core/simulation/trace_row.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

double ramp(int column, int /*row*/)
{
    return 0.5 * column;
}

}  // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void partOfATickIsShownAndKeptWhenTheKeyIsLetGo()
    {
        Simulation simulation(gridTerrain(9, 9, ramp), startAt(4, 4));
        simulation.advance(0.003, {.forward = 1});
        VERIFY_NEAR(simulation.snapshot().eye.position.y, 4.0075, 1e-12);
        simulation.advance(5, {});
        VERIFY_NEAR(simulation.snapshot().eye.position.y, 4.0075, 1e-12);
        QCOMPARE(simulation.snapshot().readout.speed, 0.0);
    }

    void noGroundIsRefusedAndChangesNothing()
    {
        Simulation simulation(gridTerrain(9, 9, ramp), startAt(4, 4));
        QVERIFY_THROWS_EXCEPTION(NoGroundError, simulation.apply(startAt(40, 4, 0, Mode::Fly)));
        QVERIFY(simulation.settings() == startAt(4, 4));
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(4, 4, 3.7), 1e-12);
        QVERIFY_THROWS_EXCEPTION(NoGroundError, Simulation(meshTerrain(wall({0, 0}, {5, 5}, 0, 3)), {}));
    }

    void startsOnTheGroundNearestToAnEmptyMiddle()
    {
        const Simulation simulation(meshTerrain(slab(0, 10, 0, 10, 1) + slab(70, 100, 0, 10, 2)), {});
        VERIFY_NEAR(simulation.snapshot().footing.position, glm::dvec3(70, 5, 2), 1e-9);
    }

    void landingIsOnTheStoreyBelow()
    {
        Settings settings = startAt(5, 5, 30, Mode::Fly);
        settings.placement.at->ceiling = 5;
        Simulation simulation(meshTerrain(slab(0, 9, 0, 9, 0) + slab(0, 9, 0, 9, 4) + slab(0, 9, 0, 9, 8)), settings);
        VERIFY_NEAR(simulation.snapshot().readout.z, 6.0, 1e-2);

        settings.mode = Mode::Walk;
        simulation.apply(settings);
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(5, 5, 5.7), 1e-9);
        VERIFY_NEAR(simulation.snapshot().readout.attitude.heading, 30.0, 1e-9);

        settings.placement = simulation.placement();
        VERIFY_NEAR(Simulation(simulation.terrain(), settings).snapshot().eye.position, glm::dvec3(5, 5, 5.7), 1e-9);
    }

    void exaggerationScalesMotionButNotReportedHeights()
    {
        Settings settings = startAt(4, 4, 90);
        Simulation simulation(gridTerrain(9, 9, ramp), settings);
        settings.exaggeration = 3;
        simulation.apply(settings);
        VERIFY_NEAR(simulation.snapshot().eye.position.z, 7.7, 1e-12);
        VERIFY_NEAR(simulation.snapshot().readout.z, 3.7, 1e-12);
        VERIFY_NEAR(simulation.snapshot().readout.groundZ, 2.0, 1e-12);

        settings.mode = Mode::Fly;
        simulation.apply(settings);
        settings.exaggeration = 0.1;
        simulation.apply(settings);
        VERIFY_NEAR(simulation.snapshot().eye.position.z, 0.2 + 0.5 * std::hypot(1, 0.05), 2e-3);
    }

    void reportedEyeStaysOverTheTrianglesAtAnyExaggeration()
    {
        // The nearest sample is 2.5 m under the triangle here, so the eye keeps only a tenth of its height.
        const TerrainPtr cliff = gridTerrain(9, 9, [](int column, int /*row*/) { return 10.0 * column; });
        Settings settings = startAt(4.25, 4);
        settings.interpolation = Interpolation::Nearest;
        for (const double exaggeration : {0.1, 0.5, 1.0, 3.0}) {
            settings.exaggeration = exaggeration;
            VERIFY_NEAR(Simulation(cliff, settings).snapshot().readout.z, 42.5 + 0.17, 1e-9);
        }
    }

    void reloadKeepsThePlace()
    {
        Simulation simulation(gridTerrain(9, 9, ramp), startAt(2, 6, 50));
        simulation.reload(gridTerrain(10, 9, [](int, int) { return 100; }));
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(2, 6, 101.7), 1e-9);

        simulation.reload(gridTerrain(10, 9, ramp, GridLayout::northUp({1.1, 1.1})));
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(2.2, 6.6, 2.7), 1e-9);

        simulation.reload(meshTerrain(slab(1000, 1090, 0, 80, -4)));
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(1020, 60, -2.3), 1e-9);
        VERIFY_NEAR(simulation.snapshot().readout.attitude.heading, 50.0, 1e-9);
    }

    void floorIsAsSteadyALightYearAway()
    {
        const Script script{{3, {.forward = 1, .yaw = 20}}};
        Simulation home(floorTerrain(), startAt(6, 0));
        Simulation away(floorTerrain(), startAt(0x1p53 + 6, -0x1p53));
        QVERIFY(play(home, script).back().eye.position == play(away, script).back().eye.position);
        VERIFY_NEAR(away.snapshot().readout.point.x - 0x1p53, home.snapshot().readout.point.x, 1.0);
    }

    void groundNeverComesBetweenTheChaseCameraAndTheAvatar_data() { addSampleTerrains(); }
    void groundNeverComesBetweenTheChaseCameraAndTheAvatar()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Soup soup = trianglesOf(*terrain->surface);
        for (const Mode mode : {Mode::Walk, Mode::Fly}) {
            Settings settings;
            settings.mode = mode;
            settings.camera = CameraKind::ThirdPerson;
            Simulation simulation(terrain, settings);

            double farthest = 0;
            for (const Snapshot& frame : play(simulation, {{6, {.forward = 1, .yaw = 70, .pitch = 15}}}, 20)) {
                QVERIFY(!oracle::crossing(soup, {frame.eye.position, frame.camera.position}));
                QVERIFY(frame.clearance <= oracle::distance(soup, frame.camera.position) + 1e-9);
                farthest = std::max(farthest, glm::distance(frame.eye.position, frame.camera.position));
            }
            QVERIFY(farthest > 1);
        }
    }

    void overviewFramesTheWholeTerrainFromEverySide()
    {
        Settings settings;
        settings.camera = CameraKind::Overview;
        Simulation simulation(sampleTerrain("spiky", seed()), settings);
        const Pose eye = simulation.snapshot().eye;

        for (const double aspect : {0.6, 1.0, 1.8, 2.5}) {
            simulation.setAspect(aspect);
            simulation.look(67, -5);
            const Pose camera = simulation.snapshot().camera;
            double widest = 0;
            for (const Triangle& triangle : trianglesOf(*simulation.terrain()->surface)) {
                const glm::dvec3 seen = glm::inverse(camera.orientation) * (triangle[0] - camera.position);
                widest = std::max({widest, std::abs(seen.x / seen.y) / aspect, std::abs(seen.z / seen.y)});
            }
            QVERIFY(widest < std::tan(glm::radians(30.0)) && widest > 0.3);
        }
        QVERIFY(simulation.snapshot().eye.orientation == eye.orientation);
    }

    void bestViewFacesTheOpenGround()
    {
        Settings settings = startAt(3, 50);
        Simulation simulation(meshTerrain(slab(0, 100, 45, 55, 0, 10)), settings);
        simulation.faceBestView();
        VERIFY_NEAR(simulation.snapshot().readout.attitude.heading, 90.0, 15);
    }

    void logShowsTheWorkAndItDoesNotGrowWithTheTerrain()
    {
        const auto logOn = [](int side) {
            Simulation simulation(gridTerrain(side, side, ramp), startAt(4.2, 4.3));
            simulation.advance(0.8, {.forward = 1});
            return simulation.snapshot().log;
        };
        QCOMPARE(logOn(9).crossed.size(), 4U);
        QVERIFY(!logOn(9).examined.empty());
        QCOMPARE(logOn(600).tested, logOn(9).tested);
    }

    void trailFollowsTheEyeAndOldSnapshotsKeepTheirs()
    {
        Simulation simulation(gridTerrain(9, 9, ramp), startAt(4, 1));
        const std::vector<Snapshot> frames = play(simulation, {ahead(2)});
        QCOMPARE(frames.front().trail->size(), 1U);
        VERIFY_NEAR(frames.back().trail->front(), glm::dvec3(4, 1, 3.7), 1e-9);
        VERIFY_NEAR(frames.back().trail->back(), glm::dvec3(4, 6, 3.7), 0.6);
    }

    void traceRowIsInMapCoordinates()
    {
        auto terrain = std::make_shared<Terrain>(*gridTerrain(9, 9, ramp));
        terrain->frame.origin = {500000, 100};
        terrain->frame.metresPerUnit = {0.5, 0.5};
        QCOMPARE(traceRow(0.25, Simulation(terrain, startAt(500008, 102)).snapshot()),
                 "0.25,500008,102,3.7,2,0,0,0,0,0,1,0\n");
    }
};

QTEST_APPLESS_MAIN(SimulationTest)
#include "simulation_test.moc"
