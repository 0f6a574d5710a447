#include "core/film/film.h"
#include "core/simulation/viewpoint.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

NamedView viewAt(const TerrainPtr& terrain, const Settings& settings)
{
    return {"Stop", Simulation(terrain, settings).snapshot()};
}

NamedView viewUnderRoof(const TerrainPtr& terrain, double x, double y)
{
    Settings settings = startAt(x, y);
    settings.placement.at->ceiling = 1.0;
    return viewAt(terrain, settings);
}

std::vector<glm::dvec3> eyesOf(Film& film, double rate)
{
    std::vector<glm::dvec3> eyes;
    eyes.reserve(static_cast<std::size_t>(frameCount(film, rate)));
    for (int frame = 0; frame < frameCount(film, rate); ++frame) {
        eyes.push_back(film.frameAt(frame / rate).camera.position);
    }
    return eyes;
}

/// A frame for each point that the trail keeps.
void walkAhead(Simulation& viewer, int points)
{
    for (int point = 0; point < points; ++point) {
        viewer.advance(Trail::secondsApart, {.forward = 1.0});
    }
}

int crossingsOf(const std::vector<glm::dvec3>& eyes, const Soup& soup)
{
    int crossings = 0;
    for (std::size_t frame = 1; frame < eyes.size(); ++frame) {
        crossings += eyes[frame] != eyes[frame - 1] && oracle::crossing(soup, {eyes[frame - 1], eyes[frame]}) ? 1 : 0;
    }
    return crossings;
}

double greatestAcceleration(const std::vector<glm::dvec3>& eyes, double rate)
{
    double greatest = 0.0;
    for (std::size_t frame = 2; frame < eyes.size(); ++frame) {
        greatest = std::max(greatest, glm::length(eyes[frame] - 2.0 * eyes[frame - 1] + eyes[frame - 2]) * rate * rate);
    }
    return greatest;
}

}  // namespace

class FilmTest : public QObject {
    Q_OBJECT

private slots:
    void lensSetsTheAngleAcross()
    {
        // A 50 mm lens takes in 39.6° by 27.0° on a frame of 36 by 24 mm.
        VERIFY_NEAR(fovOfLens(50.0, {3000, 2000}), 26.991, 1e-3);
        VERIFY_NEAR(fovOfLens(50.0, {500, 500}), 39.598, 1e-3);
        VERIFY_NEAR(lensOfFov(26.991, {3000, 2000}), 50.0, 1e-2);
    }

    void viewpointKeepsOnlyWhatItHas()
    {
        Settings scene;
        scene.size = {500, 500};
        scene.eyeHeight = 3.0;
        scene.camera = CameraKind::Overview;
        const Settings seen = settingsAt({.name = "Gate", .placement = {}, .fov = 20.0, .lens = 18.0}, scene);
        VERIFY_NEAR(seen.fov, 90.0, 1e-9);
        QVERIFY(seen.eyeHeight == 3.0 && seen.camera == CameraKind::FirstPerson);
        QCOMPARE(settingsAt(viewpointOf("Gate", scene), {}).eyeHeight, 3.0);
    }

    void framesStopShortOfTheEnd()
    {
        QCOMPARE(frameCount({2.0, {}}, 5.0), 10);
        QCOMPARE(frameCount({0.1 + 0.2, {}}, 10.0), 3);
        QCOMPARE(frameCount({2.01, {}}, 5.0), 11);
        QVERIFY_THROWS_EXCEPTION(FilmError, static_cast<void>(frameCount({0.0, {}}, 30.0)));
        QVERIFY_THROWS_EXCEPTION(FilmError, static_cast<void>(frameCount({1e7, {}}, 30.0)));
    }

    void scriptIsFilmedAtItsOwnPaceOrAnother()
    {
        const Simulation viewer(sampleTerrain("flat", 1), startAt(5, 2));
        VERIFY_NEAR(filmOfScript(viewer, {ahead(4)}).frameAt(1.0).readout.point.y, 4.5, 1e-9);

        const Film quick = retimed(filmOfScript(viewer, {ahead(4)}), 2.0);
        QCOMPARE(quick.seconds, 2.0);
        VERIFY_NEAR(quick.frameAt(1.0).readout.point.y, 7.0, 1e-9);
    }

    void routeIsWalkedOrFlown()
    {
        const Simulation viewer(meshTerrain(slab(0, 100, 0, 100, 5)), startAt(5, 5));
        Route route{"Across", {{{{-20, 50}, 35.0}, {{50, 50}, 35.0}}}};
        const Film walk = filmOfRoute(viewer, route);
        VERIFY_NEAR(walk.seconds, 20.0, 1e-6);
        VERIFY_NEAR(walk.frameAt(4.0).camera.position, {10.0, 50.0, 6.7}, 1e-3);
        QVERIFY(walk.warnings.size() == 1 && walk.warnings[0].starts_with("20 m"));

        route.isFlight = true;
        const Snapshot flown = filmOfRoute(viewer, route, 5.0).frameAt(2.0);
        VERIFY_NEAR(flown.camera.position, {20.0, 50.0, 35.0}, 1e-3);
        VERIFY_NEAR(flown.readout.attitude.heading, 90.0, 1e-6);

        route.tracks[0][1].point.x = -10;
        QVERIFY_THROWS_EXCEPTION(FilmError, static_cast<void>(filmOfRoute(viewer, route)));
    }

    void trailIsRetracedWithoutItsPauses()
    {
        Simulation viewer(meshTerrain(slab(0, 100, 0, 100, 0)), startAt(10, 10));
        QVERIFY_THROWS_EXCEPTION(FilmError, static_cast<void>(filmOfTrail(viewer.snapshot())));

        walkAhead(viewer, 20);
        viewer.advance(9.0, {.yaw = 10.0});
        walkAhead(viewer, 20);
        const Film film = filmOfTrail(viewer.snapshot());
        VERIFY_NEAR(film.seconds, 8.0, 1e-9);
        VERIFY_NEAR(film.frameAt(2.0).camera.position, {10.0, 15.0, 1.7}, 1e-6);
        VERIFY_NEAR(film.frameAt(4.0).readout.attitude.heading, 45.0, 8.0);
        VERIFY_NEAR(film.frameAt(7.0).readout.attitude.heading, 90.0, 1e-6);
        VERIFY_NEAR(film.frameAt(8.0).camera.position, {20.0, 20.0, 1.7}, 1e-6);
    }

    void trailFilmCutsAtAJump()
    {
        Simulation viewer(meshTerrain(slab(0, 100, 0, 100, 0)), startAt(10, 10));
        walkAhead(viewer, 10);
        viewer.carry(startAt(90, 15).placement, 0.0);
        walkAhead(viewer, 10);

        const Film film = filmOfTrail(viewer.snapshot());
        VERIFY_NEAR(film.frameAt(2.05).camera.position, {10.0, 15.0, 1.7}, 1e-6);
        VERIFY_NEAR(film.frameAt(2.15).camera.position, {90.0, 15.0, 1.7}, 1e-6);
        VERIFY_NEAR(film.frameAt(2.15).camera.forward(), {0.0, 1.0, 0.0}, 1e-6);
    }

    void trailOfAFastWalkerStaysOverTheRidges()
    {
        const TerrainPtr terrain = gridTerrain(101, 3, [](int column, int) { return 1.0 * std::abs(column % 10 - 5); });
        Settings settings = startAt(1, 1.3, 90);
        settings.walkSpeed = 40.0;
        Simulation viewer(terrain, settings);
        walkAhead(viewer, 10);
        const Soup soup = trianglesOf(*terrain->surface);
        QVERIFY(crossingsOf(*viewer.snapshot().trail, soup) > 0);

        Film film = filmOfTrail(viewer.snapshot());
        QCOMPARE(crossingsOf(eyesOf(film, 120), soup), 0);
    }

    void tourNeverEntersTheGround_data() { addSampleTerrains(); }

    void tourNeverEntersTheGround()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        Random random(seed());
        std::vector<NamedView> stops;
        while (stops.size() < 6) {
            const glm::dvec3 place = random.in(terrain->surface->bounds());
            if (terrain->surface->topAt(plan(place))) {
                const MapPoint point = terrain->frame.toMap(plan(place));
                Settings settings = startAt(point.x, point.y, random.between(0, 360));
                settings.eyeHeight = random.between(0.2, 2.0);
                stops.push_back(viewAt(terrain, settings));
            }
        }

        Film film = filmOfTour(stops);
        const std::vector<glm::dvec3> eyes = eyesOf(film, 30);
        QCOMPARE(crossingsOf(eyes, trianglesOf(*terrain->surface)), 0);
        auto visit = eyes.begin();
        for (const NamedView& stop : stops) {
            visit = std::find_if(visit, eyes.end(), [&](const glm::dvec3& eye) {
                return glm::distance(eye, stop.view.camera.position) < 1e-6;
            });
            QVERIFY(visit != eyes.end());
        }
    }

    void tourClearsAThinWallBesideAViewpointSmoothly()
    {
        const Soup soup = slab(0, 1000, 0, 20, 0) + wall({11, 0}, {11, 20}, 0, 30) + wall({600, 0}, {600, 20}, 0, 90);
        const TerrainPtr terrain = meshTerrain(soup);
        Film film = filmOfTour(std::vector{viewAt(terrain, startAt(10, 10)), viewAt(terrain, startAt(990, 10))});
        QCOMPARE(crossingsOf(eyesOf(film, 240), soup), 0);

        // Where the speed jumped, the acceleration would grow with the rate.
        QVERIFY(greatestAcceleration(eyesOf(film, 240), 240) < 1.1 * greatestAcceleration(eyesOf(film, 60), 60));
    }

    void tourLeavesARoomByItsDoorOrElseCuts()
    {
        const Soup shed = slab(0, 100, 0, 100, 0) + slab(10, 20, 10, 20, 3) + wall({20, 10}, {20, 20}, 0, 3) +
                          wall({10, 10}, {20, 10}, 0, 3) + wall({10, 20}, {20, 20}, 0, 3);
        const TerrainPtr open = meshTerrain(shed);
        Film film = filmOfTour(std::vector{viewUnderRoof(open, 15, 15), viewAt(open, startAt(90, 15))});
        QVERIFY(film.warnings.empty());
        QCOMPARE(crossingsOf(eyesOf(film, 60), shed), 0);

        const TerrainPtr shut = meshTerrain(shed + wall({10, 10}, {10, 20}, 0, 3));
        film = filmOfTour(std::vector{viewUnderRoof(shut, 15, 15), viewAt(shut, startAt(90, 15))});
        QCOMPARE(film.warnings.size(), 1U);
        QCOMPARE(eyesOf(film, 1), (std::vector<glm::dvec3>{{15, 15, 1.7}, {90, 15, 1.7}}));
    }

    void tourBlendsHeadingLensAndSunOverAGap()
    {
        const TerrainPtr islands = meshTerrain(slab(0, 10, 0, 10, 0) + slab(90, 100, 0, 10, 0));
        Settings first = startAt(5, 5, 350);
        first.fov = 20.0;
        first.time = {SunTime::Kind::Fixed, *parseInstant("2024-03-20T09:00Z")};
        first.location = GeoPoint{45.0, 0.0};
        Settings second = first;
        second.placement = startAt(95, 5, 30).placement;
        second.fov = 80.0;
        second.time.instant = *parseInstant("2025-03-20T15:15Z");

        const Film film = filmOfTour(std::vector{viewAt(islands, first), viewAt(islands, second)});
        const Snapshot middle = film.frameAt(film.seconds / 2.0);
        VERIFY_NEAR(middle.camera.position.x, 50.0, 1e-6);
        VERIFY_NEAR(middle.readout.attitude.heading, 10.0, 1e-6);
        VERIFY_NEAR(middle.settings.fov, 40.0, 1e-6);
        VERIFY_NEAR(middle.sun.azimuth, 180.0, 1.0);
        QVERIFY(middle.sun.direction.y < -0.8 && middle.clearance > 1.0);
        QVERIFY_THROWS_EXCEPTION(FilmError, static_cast<void>(filmOfTour(std::vector{viewAt(islands, first)})));
    }
};

QTEST_APPLESS_MAIN(FilmTest)
#include "film_test.moc"
