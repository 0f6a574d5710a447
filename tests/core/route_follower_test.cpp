#include "core/simulation/route_follower.h"
#include "tests/support/checks.h"
#include "tests/support/terrains.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// From 0 to 40 m each way, and rising eastward at one in two.
TerrainPtr rampTerrain()
{
    return gridTerrain(41, 41, [](int column, int /*row*/) { return 0.5 * column; });
}

RouteFollower followerOf(const Simulation& simulation, std::vector<Track> tracks, bool isFlight = false)
{
    return {measureRoute(*simulation.terrain(), {"Route", std::move(tracks), isFlight}, 0.0), isFlight};
}

void follow(RouteFollower& follower, Simulation& simulation, int seconds, int fps = 60)
{
    for (int frame = 0; frame < seconds * fps; ++frame) {
        follower.advance(simulation, 1.0 / fps);
    }
}

const Track corner{{{10, 10}, {}}, {{20, 10}, {}}, {{20, 30}, {}}};

}  // namespace

class RouteFollowerTest : public QObject {
    Q_OBJECT

private slots:
    void goesAtTheSetSpeedAtAnyFrameRate()
    {
        for (const int fps : {2, 30, 144}) {
            Simulation simulation(rampTerrain(), startAt(4, 4));
            RouteFollower follower = followerOf(simulation, {corner});
            follower.start(simulation);
            VERIFY_NEAR(simulation.readout().attitude.heading, 90.0, 1e-9);

            // 25 m at 2.5 m/s: the first leg, and 15 m of the second.
            follow(follower, simulation, 10, fps);
            VERIFY_NEAR(simulation.readout().point.x, 20.0, 1e-9);
            VERIFY_NEAR(simulation.readout().point.y, 25.0, 1e-9);
            VERIFY_NEAR(simulation.readout().z, 11.7, 1e-6);
            VERIFY_NEAR(std::remainder(simulation.readout().attitude.heading, 360.0), 0.0, 0.01);
            QVERIFY(!follower.isFinished());

            follow(follower, simulation, 3, fps);
            QVERIFY(follower.isFinished());
            VERIFY_NEAR(simulation.readout().point.y, 30.0, 1e-3);
        }
    }

    void keepsTheTrailAndRecordsItsOwn()
    {
        Simulation simulation(rampTerrain(), startAt(4, 4));
        play(simulation, {ahead(2)});
        const std::vector<glm::dvec3> walked = *simulation.snapshot().trail;

        RouteFollower follower = followerOf(simulation, {corner});
        follower.start(simulation);
        const std::size_t start = simulation.snapshot().trail->size() - 1;
        follow(follower, simulation, 12);

        const std::vector<glm::dvec3> trail = *simulation.snapshot().trail;
        QVERIFY(walked.size() > 5 && std::equal(walked.begin(), walked.end(), trail.begin()));
        VERIFY_NEAR(glm::distance(plan(trail[start]), glm::dvec2(10, 10)), 0.0, 1e-3);
        QVERIFY(trail.size() > start + 50);
        for (std::size_t index = start; index < trail.size(); ++index) {
            QVERIFY(std::min(std::abs(trail[index].y - 10.0), std::abs(trail[index].x - 20.0)) < 1e-9);
        }
    }

    void trailJoinsNothingThatWasNotTravelled()
    {
        Simulation simulation(rampTerrain(), startAt(4, 4));
        play(simulation, {ahead(2)});
        RouteFollower follower =
            followerOf(simulation, {{{{10, 10}, {}}, {{15, 10}, {}}}, {{{30, 30}, {}}, {{35, 30}, {}}}});
        follower.start(simulation);
        follow(follower, simulation, 5);

        const std::vector<std::vector<glm::dvec3>> runs = simulation.snapshot().trailRuns();
        QCOMPARE(runs.size(), 3U);
        VERIFY_NEAR(plan(runs[0].back()), glm::dvec2(4, 9), 1e-6);
        VERIFY_NEAR(plan(runs[1].front()), glm::dvec2(10, 10), 1e-3);
        VERIFY_NEAR(plan(runs[1].back()), glm::dvec2(15, 10), 0.05);
        VERIFY_NEAR(plan(runs[2].front()), glm::dvec2(30, 30), 0.05);

        simulation.clearTrail();
        QCOMPARE(simulation.snapshot().trailRuns().size(), 1U);
    }

    void thinnedTrailKeepsItsJumps()
    {
        // The trail jumps 100 m north after every 1,001 points.
        Trail trail;
        for (int point = 1; point < 12'000; ++point) {
            const int jumps = point / 1001;
            const glm::dvec3 position(point, 100 * jumps, 0);
            if (point % 1001 == 0) {
                trail.jumpTo(position);
            } else {
                trail.add(position);
            }
        }

        const Trail::Points& points = *trail.points();
        QVERIFY(points.size() < 9000);
        QCOMPARE(trail.jumps().size(), 11U);
        for (const std::size_t jump : trail.jumps()) {
            QCOMPARE(points[jump].y - points[jump - 1].y, 100.0);
        }
    }

    void skipsWhatIsOffTheTerrain()
    {
        Simulation simulation(rampTerrain(), startAt(4, 4));
        RouteFollower follower =
            followerOf(simulation, {{{{35, 5}, {}}, {{500, 5}, {}}, {{500, 9}, {}}, {{0, 9}, {}}}});
        follower.start(simulation);
        follow(follower, simulation, 4);
        VERIFY_NEAR(simulation.readout().point.y, 9.0, 1e-9);
        VERIFY_NEAR(simulation.readout().point.x, 35.0, 0.05);
    }

    void leavesTheViewerFreeToLookAbout()
    {
        Simulation simulation(rampTerrain(), startAt(4, 4));
        RouteFollower follower = followerOf(simulation, {corner});
        follower.start(simulation);
        simulation.look(30, -10);
        follow(follower, simulation, 1);
        VERIFY_NEAR(simulation.readout().attitude.heading, 120.0, 1e-6);
        VERIFY_NEAR(simulation.readout().attitude.pitch, -10.0, 1e-6);
    }

    void flightKeepsItsHeightAndSkimsGroundThatIsInTheWay()
    {
        Settings settings = startAt(4, 4, 0, Mode::Fly);
        settings.flySpeed = 10.0;
        Simulation simulation(rampTerrain(), settings);
        RouteFollower follower = followerOf(simulation, {{{{0, 20}, 10.0}, {{40, 20}, 10.0}}}, true);
        QVERIFY(follower.mode() == Mode::Fly);
        follower.start(simulation);

        follow(follower, simulation, 1);
        VERIFY_NEAR(simulation.readout().z, 10.0, 1e-6);
        QVERIFY(!follower.isUnderground());

        follow(follower, simulation, 2);
        QVERIFY(follower.isUnderground() && simulation.readout().z > 15.0);
    }
};

QTEST_GUILESS_MAIN(RouteFollowerTest)
#include "route_follower_test.moc"
