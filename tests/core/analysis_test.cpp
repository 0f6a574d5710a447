#include "core/analysis/route.h"
#include "core/analysis/sight_line.h"
#include "core/analysis/viewshed.h"
#include "core/terrain/diamond_square.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// Level at 100 m, with a ridge 30 m high and 2 m wide at x = 77.
TerrainPtr knifeRidge()
{
    return gridTerrain(201, 21, [](int column, int) { return column == 77 ? 130 : 100; });
}

Route flight(std::vector<Track> tracks)
{
    return {"", std::move(tracks), true};
}

glm::dvec3 anyGroundPoint(const Terrain& terrain, Random& random)
{
    for (;;) {
        if (const auto top = terrain.surface->topAt(plan(random.in(terrain.surface->bounds())))) {
            return terrain.surface->position(*top);
        }
    }
}

}  // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void sunMatchesTheNrelWorkedExample()
    {
        const Sun sun = sunAt(*parseInstant("2003-10-17T12:30:30-07:00"), {39.742476, -105.1786}, 10);
        VERIFY_NEAR(sun.azimuth, 194.34024, 0.02);
        VERIFY_NEAR(90 - sun.elevation, 50.11162, 0.02);
        VERIFY_NEAR(sun.direction, orientationOf({204.34024, 39.88838}) * glm::dvec3(0, 1, 0), 1e-3);
    }

    void timeIsReadInEachIsoFormAndNoOther()
    {
        for (const char* text :
             {"2024-02-29T18:30Z", "2024-02-29 18:30:00Z", "2024-02-29T18:30:00.123456789Z", "2024-02-29T18:29:60Z",
              "2024-02-29T20:30+02", "2024-02-29T11:30:00-0700", "2024-03-01T00:00+05:30"}) {
            QCOMPARE(formatInstant(parseInstant(text).value()), "2024-02-29T18:30:00Z");
        }
        for (const char* text :
             {"", "2024-02-29", "24-02-29T18:30Z", "2023-02-29T18:30Z", "2024-00-10T18:30Z", "2024-2-29T18:30Z",
              "2024-02-29T24:00Z", "2024-02-29T18:60Z", "2024-02-29T18:30:61Z", "2024-02-29T18:30.5Z",
              "2024-02-29T18:30:00.Z", "2024-02-29T18:30:00.1234567890Z", "2024-02-29T18:30+24", "2024-02-29T18:30+2",
              "2024-02-29T18:30+02:", "2024-02-29T18:30+020", "2024-02-29T18:30+02:60", "2024-02-29T18:30Z "}) {
            QVERIFY2(!parseInstant(text), text);
        }
    }

    void defaultTimeIsDaylightEverywhere()
    {
        for (int latitude = -90; latitude <= 90; latitude += 15) {
            for (const double longitude : {-170.0, 0.0, 139.0}) {
                const GeoPoint place{1.0 * latitude, longitude};
                QVERIFY(Interval({23, 31}).contains(sunAt(resolve({}, place, {}), place).elevation));
            }
        }
    }

    void routeFindsARidgeBetweenItsWaypoints()
    {
        const RouteProfile profile =
            measureRoute(*knifeRidge(), flight({{{{10.5, 10.3}, 120}, {{190.5, 10.3}, 120}}}), 5);
        VERIFY_NEAR(glm::dvec3(profile.length, profile.climb, profile.descent), glm::dvec3(180, 30, 30), 1e-6);
        VERIFY_NEAR(profile.maxGradePercent, 3000.0, 1e-6);
        VERIFY_NEAR(profile.clearance->least, -10.0, 1e-6);
        VERIFY_NEAR(profile.clearance->at.ground, glm::dvec3(77, 10.3, 130), 1e-6);

        QCOMPARE(profile.clearance->underMargin.size(), 1U);
        VERIFY_NEAR(profile.clearance->underMargin[0].low, 66.0, 1e-6);
        VERIFY_NEAR(profile.clearance->underMargin[0].high, 67.0, 1e-6);
    }

    void routeAlongEdgesAndTheRimIsOnTheTerrain()
    {
        const Route route{"", {{{{0, 0}, {}}, {{200, 0}, {}}, {{200, 20}, {}}, {{180, 0}, {}}}}, false};
        const RouteProfile profile = measureRoute(*knifeRidge(), route, 0);
        QCOMPARE(profile.offTerrainLength, 0.0);
        VERIFY_NEAR(profile.climb, 30.0, 1e-6);
    }

    void partsOffTheTerrainAreReportedAndTracksAreNotJoined()
    {
        const Route route =
            flight({{{{-20, 5}, 50}, {{0, 5}, 150}, {{50, 5}, 150}}, {{{100, 5}, 140}, {{230, 5}, 140}}});
        const RouteProfile profile = measureRoute(*knifeRidge(), route, 0);
        VERIFY_NEAR(glm::dvec3(profile.length, profile.offTerrainLength, profile.climb), glm::dvec3(200, 50, 0), 1e-6);
        VERIFY_NEAR(profile.clearance->least, 40.0, 1e-6);
        QCOMPARE(profile.offTerrain.size(), 2U);
        QVERIFY(!profileAt(profile, 10) && profileAt(profile, 30));
        QVERIFY(measureRoute(*knifeRidge(), flight({{{{-9, -9}, 0}, {{-1, 50}, 0}}}), 0).runs.empty());
    }

    void aRouteAcrossTheWholeFloorIsMeasuredAsFarAsItCanBe()
    {
        const RouteProfile profile = measureRoute(*floorTerrain(), flight({{{{0, 5}, 9}, {{1e11, 5}, 9}}}), 0);
        VERIFY_NEAR(profile.length, 1e11, 1e-3);
        VERIFY_NEAR(profile.length - profile.offTerrainLength, 1024.0 * (1 << 17), 2048.0);
    }

    void flightMeetsAThinWallAndItsOwnDescent()
    {
        const TerrainPtr terrain = meshTerrain(slab(0, 30, 0, 10, 0) + wall({12, 0}, {13, 10}, 0, 8));
        VERIFY_NEAR(measureRoute(*terrain, flight({{{{1, 5}, 10}, {{29, 5}, 10}}}), 0).clearance->least, 2.0, 1e-9);
        VERIFY_NEAR(measureRoute(*terrain, flight({{{{1, 5}, 10}, {{1, 5}, -1}}}), 0).clearance->least, -1.0, 1e-9);
    }

    void profileAgreesWithBruteForce_data() { addSampleTerrains(); }
    void profileAgreesWithBruteForce()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Soup soup = trianglesOf(*terrain->surface);
        Random random(seed());
        for (int trial = 0; trial < 30; ++trial) {
            const Segment leg{random.in(terrain->surface->bounds()), random.in(terrain->surface->bounds())};
            const Route route{"", {{{{leg.from.x, leg.from.y}, {}}, {{leg.to.x, leg.to.y}, {}}}}, false};
            const RouteProfile profile = measureRoute(*terrain, route, 0);

            for (int sample = 0; sample < 100; ++sample) {
                const double share = random.between(0, 1);
                const std::vector<double> heights = oracle::heights(soup, plan(leg.at(share)));
                const std::optional<ProfilePoint> point = profileAt(profile, share * profile.length);
                VERIFY_NEAR(point ? point->ground.z : 999, heights.empty() ? 999 : heights.back(), 1e-5);
            }
        }
    }

    void sightLineAgreesWithBruteForce_data() { addSampleTerrains(); }
    void sightLineAgreesWithBruteForce()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Soup soup = trianglesOf(*terrain->surface);
        Random random(seed());
        for (int trial = 0; trial < 300; ++trial) {
            const Segment ends{anyGroundPoint(*terrain, random), anyGroundPoint(*terrain, random)};
            const Segment sight{ends.from + glm::dvec3(0, 0, 1.7), ends.to + glm::dvec3(0, 0, 0.1)};
            const glm::dvec3 expected = sight.at(oracle::crossing(soup, sight).value_or(1));
            VERIFY_NEAR(sightLine(*terrain->surface, ends, 1.7, 0.1, 0).blockedAt.value_or(sight.to), expected, 1e-6);
        }
    }

    void earthsCurveHidesWhatIsPastTheHorizon()
    {
        const TerrainPtr sea = gridTerrain(201, 3, [](int, int) { return 0; }, GridLayout::northUp({100, 100}));
        const double drop = dropPerSquareMetre(sea->frame, 1);
        const double horizon = std::sqrt(2 * 6378137.0 * 10);
        QCOMPARE(dropPerSquareMetre(sea->frame, {}), 0.0);

        const TerrainPtr oneFace = meshTerrain(slab(0, 1e5, 0, 200, 0));
        QVERIFY(!sightLine(*oneFace->surface, {{0, 100, 0}, {horizon - 50, 100, 0}}, 10, 0, drop).blockedAt);
        QVERIFY(sightLine(*oneFace->surface, {{0, 100, 0}, {horizon + 50, 100, 0}}, 10, 0, drop).blockedAt);
        QVERIFY(!sightLine(*oneFace->surface, {{0, 100, 0}, {2 * horizon - 50, 100, 0}}, 10, 10, drop).blockedAt);
        QVERIFY(sightLine(*oneFace->surface, {{0, 100, 0}, {2 * horizon + 50, 100, 0}}, 10, 10, drop).blockedAt);

        Viewshed viewshed = computeViewshed(*sea, {{0, 100, 10}, 0, {}, drop});
        QCOMPARE(viewshed.at({static_cast<int>(horizon / 100) - 1, 1}), Sight::Seen);
        QCOMPARE(viewshed.at({static_cast<int>(horizon / 100) + 3, 1}), Sight::Hidden);
    }

    void viewshedAgreesWithExactSightLines()
    {
        const HeightTiles heights = diamondSquare({.seed = seed(), .detail = 7, .relief = 500});
        const GridLayout layout{{3, -7}, glm::dmat2(24, 10, -7, 16.8)};
        const TerrainPtr terrain =
            gridTerrain(129, 100, [&](int column, int row) { return heights.at(column, row); }, layout);

        Random random(seed());
        std::array<int, 2> total{};
        std::array<int, 2> agreed{};
        for (int trial = 0; trial < 6; ++trial) {
            const glm::dvec3 foot = anyGroundPoint(*terrain, random);
            const double eyeHeight = trial % 2 == 0 ? 1.7 : 100;
            const double targetHeight = trial % 3 == 0 ? 5 : 0;
            Viewshed viewshed = computeViewshed(*terrain, {foot + glm::dvec3(0, 0, eyeHeight), targetHeight, {}, 1e-5});

            for (int index = 0; index < 129 * 100; index += 7) {
                const glm::ivec2 sample(index % 129, index / 129);
                const glm::dvec3 target(layout.toLocal(sample), heights.at(sample.x, sample.y));
                const bool isSeen =
                    !sightLine(*terrain->surface, {foot, target}, eyeHeight, targetHeight, 1e-5).blockedAt;
                ++total[isSeen ? 1 : 0];
                agreed[isSeen ? 1 : 0] += isSeen == (viewshed.at(sample) == Sight::Seen) ? 1 : 0;
            }
        }
        qInfo("Agreed on %d of %d hidden samples, and %d of %d seen", agreed[0], total[0], agreed[1], total[1]);
        QVERIFY(agreed[0] > 0.98 * total[0] && agreed[1] > 0.98 * total[1]);
    }

    void viewshedHeedsAThinRidgeVoidsAndRange()
    {
        const TerrainPtr terrain = gridTerrain(41, 201, [](int column, int row) {
            return column == 3 && row == 3 ? std::nan("") : (column == 20 ? 3 : 0);
        });
        Viewshed viewshed = computeViewshed(*terrain, {{10, 10, 2.9}, 0, 150, 0});
        for (int index = 0; index < 41 * 201; ++index) {
            const glm::ivec2 sample(index % 41, index / 41);
            const bool isSeen = sample.x <= 20 && std::hypot(sample.x - 10, sample.y - 10) <= 150;
            const Sight expected =
                sample == glm::ivec2(3, 3) ? Sight::NoGround : (isSeen ? Sight::Seen : Sight::Hidden);
            QVERIFY2(viewshed.at(sample) == expected, qPrintable(shown(glm::dvec2(sample))));
        }
    }

    void viewshedOfAMeshUsesItsTopSurface()
    {
        const TerrainPtr terrain = meshTerrain(slab(100, 140, 0, 10, 0) + solid({{118, 0, 0}, {120, 10, 1}}));
        Viewshed viewshed = computeViewshed(*terrain, {{110, 5, 2}, 0, {}, 0});
        const auto at = [&](double x) { return viewshed.at(glm::round(viewshed.layout.toIndex({x, 5}))); };
        QVERIFY(at(102) == Sight::Seen && at(119) == Sight::Seen && at(131) == Sight::Seen);
        QVERIFY(at(121) == Sight::Hidden && at(129) == Sight::Hidden);
    }
};

QTEST_APPLESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
