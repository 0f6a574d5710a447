#include "core/analysis/stretches.h"
#include "core/flight/corridor.h"
#include "core/flight/flight_markup.h"
#include "core/flight/flight_plan.h"
#include "core/flight/flight_sight.h"
#include "core/terrain/colours.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

Route lineOf(std::initializer_list<MapPoint> points, std::optional<double> z = {})
{
    Route route{"a", {{}}, z.has_value()};
    for (const MapPoint& point : points) {
        route.tracks.front().push_back({point, z});
    }
    return route;
}

Route randomLine(const Box& within, Random& random)
{
    Route route{"a", {{}}};
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 point = random.in(Box::around(within.centre(), 0.3 * within.size()));
        route.tracks.front().push_back({{point.x, point.y}, std::nullopt});
    }
    return route;
}

/// 2 km long and 500 m high, with a ridge of 560 m across it at x = 1,000.
TerrainPtr ridge()
{
    const auto height = [](int column, int) { return 500.0 + std::max(60.0 - 6.0 * std::abs(column - 100), 0.0); };
    return gridTerrain(201, 11, height, GridLayout::northUp({10.0, 10.0}));
}

/// Level ground at zero, with a block on it from x = 100 to 110.
TerrainPtr blockOf(double height)
{
    return meshTerrain(slab(0, 200, 0, 20, 0) + solid({{100, 5, 0}, {110, 15, height}}));
}

/// The least and the greatest height over the top triangle, every few centimetres.
Interval sampledClearance(const Soup& soup, const Route& flight)
{
    Interval clearance;
    for (const RouteLeg& leg : legsOf(flight, {})) {
        const int steps = 4 + static_cast<int>(leg.stretch.length() / 0.07);
        for (int step = 0; step <= steps; ++step) {
            const glm::dvec3 point = leg.path.at(static_cast<double>(step) / steps);
            if (const std::vector<double> heights = oracle::heights(soup, plan(point)); !heights.empty()) {
                clearance.include(point.z - heights.back());
            }
        }
    }
    return clearance;
}

std::vector<Gate> randomGates(std::size_t count, double room, Random& random)
{
    std::vector<Gate> gates;
    double distance = 0.0;
    double ground = 0.0;
    for (std::size_t index = 0; index < count; ++index) {
        const double run = random.chance(0.1) ? 2e-5 : random.between(0.1, 10.0);
        distance += run;
        ground += run * random.between(-1.0, 1.0);
        gates.push_back({distance, {ground, ground + room}, random.chance(0.01)});
    }
    return gates;
}

double heightOf(const std::vector<Station>& line, double distance)
{
    const auto end = std::max(std::ranges::lower_bound(line, distance, {}, &Station::distance), line.begin() + 1);
    return Section{*(end - 1), *end}.heightAt(distance);
}

bool isWithin(const std::vector<Interval>& stretches, double distance, double slack)
{
    return std::ranges::any_of(
        stretches, [&](const Interval& each) { return each.low - slack <= distance && distance <= each.high + slack; });
}

glm::dvec2 endsOf(const Interval& stretch)
{
    return {stretch.low, stretch.high};
}

FlightCheck checked(const TerrainPtr& terrain, const Route& flight, const FlightLimits& limits)
{
    return checkFlight(World(terrain), flight, measureRoute(*terrain, flight, limits.floor), limits);
}

}  // namespace

class FlightTest : public QObject {
    Q_OBJECT

private slots:
    void lineKeepsToEveryGateAndBendsAtEveryCorner()
    {
        Random random(seed());
        for (int trial = 0; trial < 300; ++trial) {
            const double steepest = random.chance(0.5) ? 100.0 : random.between(1.0, 2.0);
            const std::vector<Gate> gates = randomGates(300, random.chance(0.2) ? 1e-3 : random.between(0, 30), random);
            std::vector<Gate> narrowed = gates;
            narrowToSlope(narrowed, steepest);
            const std::vector<Station> line = lineThrough(narrowed, steepest);

            for (const Gate& gate : gates) {
                const double height = heightOf(line, gate.distance);
                VERIFY_NEAR(height, std::clamp(height, gate.heights.low, gate.heights.high), 1e-5);
                QVERIFY(!gate.isCorner || std::ranges::count(line, gate.distance, &Station::distance) == 1);
            }
            for (std::size_t end = 1; end < line.size(); ++end) {
                const double run = line[end].distance - line[end - 1].distance;
                QVERIFY(std::abs(line[end].height - line[end - 1].height) <= steepest * run + 1e-5);
            }
        }
    }

    void gateClosesOnlyIfSomePairIsTooFarApartInHeight()
    {
        Random random(seed());
        int closed = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const std::vector<Gate> gates = randomGates(40, 10.0, random);
            const double steepest = random.between(0.0, 0.6);
            bool isPassable = true;
            for (const Gate& from : gates) {
                for (const Gate& to : gates) {
                    isPassable &=
                        to.heights.low - from.heights.high <= steepest * std::abs(to.distance - from.distance);
                }
            }

            std::vector<Gate> narrowed = gates;
            narrowToSlope(narrowed, steepest);
            QCOMPARE(std::ranges::none_of(narrowed, [](const Gate& gate) { return gate.heights.isEmpty(); }),
                     isPassable);
            closed += isPassable ? 0 : 1;
        }
        QVERIFY(closed > 10 && closed < 190);
    }

    void plannedFlightStaysBetweenFloorAndCeiling_data() { addSampleTerrains(); }

    void plannedFlightStaysBetweenFloorAndCeiling()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Soup soup = trianglesOf(*terrain->surface);
        Random random(seed());
        int planned = 0;
        for (int trial = 0; trial < 400 && planned < 8; ++trial) {
            const Route line = randomLine(terrain->surface->bounds(), random);
            const double floor = random.between(0.0, 5.0);
            const FlightLimits limits{floor, floor + random.between(0.2, 3.0) * (random.chance(0.3) ? 10.0 : 1.0),
                                      random.chance(0.5) ? std::optional(random.between(10, 80)) : std::nullopt};
            const FlightPlan result = planFlight(*terrain, line, limits);
            if (!result.flight) {
                QVERIFY(!result.impassable.empty());
                continue;
            }

            ++planned;
            const Interval clearance = sampledClearance(soup, *result.flight);
            QVERIFY2(clearance.low >= limits.floor && clearance.high <= limits.ceiling,
                     qPrintable(shown(endsOf(clearance))));
            const RouteProfile profile = measureRoute(*terrain, *result.flight, limits.floor);
            QVERIFY(isClear(profile, checked(terrain, *result.flight, limits)));
            VERIFY_NEAR(profile.length, measureRoute(*terrain, line, 0.0).length, 0.02);
        }
        QCOMPARE(planned, 8);
    }

    void planHasNoMoreWaypointsThanItNeeds()
    {
        const Route line = lineOf({{200, 50}, {600, 50}, {1800, 50}});
        const Track level = planFlight(*ridge(), line, {30, 100}).flight.value().tracks.at(0);
        QCOMPARE(level.size(), 2U);
        QCOMPARE(level.back().point, (MapPoint{1800, 50}));

        // No straight line fits a band of 20 m, and a ridge takes a bend at each foot and one on top.
        QCOMPARE(planFlight(*ridge(), line, {30, 50}).flight.value().tracks.at(0).size(), 5U);

        // It flies as low as it may.
        const Track low = planFlight(*ridge(), lineOf({{0, 0}, {500, 0}}), {30, 100}).flight.value().tracks.at(0);
        VERIFY_NEAR(glm::dvec2(*low.front().z, *low.back().z), {530.1, 530.1}, 1e-6);
    }

    void planKeepsATurnBackAlongTheSameLine()
    {
        const Route line = lineOf({{0, 50}, {300, 50}, {300, 50}, {100, 50}, {500, 50}});
        const Route flight = planFlight(*ridge(), line, {30, 100}).flight.value();
        QCOMPARE(flight.tracks.at(0).size(), 4U);
        VERIFY_NEAR(measureRoute(*ridge(), flight, 0.0).length, 900.0, 1e-9);
    }

    void refusalSaysWhereAndWhatCeilingWouldDo()
    {
        const Route line = lineOf({{0, 10}, {200, 10}});
        const FlightPlan walled = planFlight(*blockOf(100), line, {30, 120});
        QVERIFY(!walled.flight);
        QCOMPARE(walled.impassable.size(), 2U);
        VERIFY_NEAR(endsOf(walled.impassable.back()), {110, 110}, 1e-6);
        const QString refusal = QString::fromStdString(walled.refusal);
        QVERIFY2(
            refusal.contains("at 100 m along (at 100,10), and in 1 more place up to 110 m along. A ceiling of 131 m"),
            qPrintable(refusal));
        QVERIFY(planFlight(*blockOf(100), line, {30, 131}).flight);
        QVERIFY(!planFlight(*blockOf(100), line, {30, 130}).flight);

        // The ridge rises at 31°, and 20 m of room is not enough to start climbing early at 10°.
        const Route across = lineOf({{0, 50}, {2000, 50}});
        const FlightPlan steep = planFlight(*ridge(), across, {30, 50, 10.0});
        QVERIFY(!steep.flight && isWithin(steep.impassable, 1000, 0) && !isWithin(steep.impassable, 500, 0));
        QVERIFY(planFlight(*ridge(), across, {30, 80, 10.0}).flight);

        const FlightPlan off = planFlight(*ridge(), lineOf({{1900, 50}, {2100, 50}}), {30, 120});
        VERIFY_NEAR(endsOf(off.impassable.at(0)), {100, 200}, 1e-6);
        QVERIFY(!planFlight(*ridge(), across, {50, 50}).flight);
        QVERIFY(!planFlight(*ridge(), lineOf({{5, 5}, {5, 5}}), {30, 120}).flight);
    }

    void checkFindsWhatIsOverTheCeilingOrTooSteep()
    {
        Route flight = lineOf({{200, 50}, {1800, 50}, {1900, 50}}, 590.0);
        flight.tracks[0][2].z = 490.0;
        const FlightCheck check = checked(ridge(), flight, {0, 60, 40.0});
        QCOMPARE(check.overCeiling.size(), 2U);
        VERIFY_NEAR(endsOf(check.overCeiling[0]), {0, 750}, 1e-4);
        VERIFY_NEAR(endsOf(check.overCeiling[1]), {850, 1630}, 1e-4);
        VERIFY_NEAR(check.greatestClearance, 90.0, 1e-9);
        VERIFY_NEAR(check.steepestClimb, 45.0, 1e-9);
        VERIFY_NEAR(endsOf(check.tooSteep.at(0)), {1600, 1700}, 1e-9);
        QVERIFY(checked(ridge(), flight, {0, 90}).overCeiling.empty());
    }

    void flightThatIsOnlyTooSteepIsNotClear()
    {
        Route flight = lineOf({{100, 50}, {150, 50}}, 540.0);
        flight.tracks[0][1].z = 590.0;
        const RouteProfile profile = measureRoute(*ridge(), flight, 0.0);
        QVERIFY(isClear(profile, checked(ridge(), flight, {0, 120, 46.0})));
        QVERIFY(!isClear(profile, checked(ridge(), flight, {0, 120, 44.0})));
    }

    void groundThatIsMissingOrMadeUpIsNeverClear()
    {
        const auto dotOf = [](const TerrainPtr& terrain, const Route& flight) {
            return markupOf({&flight, 1}, World(terrain), {30, 120}).markers.at(0).colour;
        };
        const Route flight = lineOf({{0, 50}, {800, 50}}, 550.0);
        QCOMPARE(dotOf(ridge(), flight), ink::good);
        QCOMPARE(dotOf(ridge(), lineOf({{-10, 50}, {800, 50}}, 550.0)), ink::faint);

        auto filled = std::make_shared<Terrain>(*ridge());
        filled->filledVoids = {{5, 20, 3}};
        VERIFY_NEAR(endsOf(checked(filled, flight, {}).overFilledGround.at(0)), {190, 230}, 1e-6);
        QCOMPARE(dotOf(filled, flight), ink::faint);
        QVERIFY(checked(filled, lineOf({{0, 75}, {800, 75}}, 550.0), {}).overFilledGround.empty());

        // In a cloud, one sample with no point in it is no hole.
        auto cloud = std::make_shared<Terrain>(*ridge());
        cloud->samplesWithoutPoints = {{4, 40, 3}, {5, 20, 1}, {5, 40, 3}, {6, 40, 3}};
        QCOMPARE(checked(cloud, flight, {}).overFilledGround.size(), 1U);
        VERIFY_NEAR(endsOf(checked(cloud, flight, {}).overFilledGround.at(0)), {400, 420}, 1e-6);
    }

    void lostSightAgreesWithBruteForce_data() { addSampleTerrains(); }

    void lostSightAgreesWithBruteForce()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Soup soup = trianglesOf(*terrain->surface);
        const Box bounds = terrain->surface->bounds();
        Random random(seed());
        for (int trial = 0; trial < 10; ++trial) {
            Route flight = randomLine(bounds, random);
            for (Waypoint& waypoint : flight.tracks.front()) {
                waypoint.z = random.between(bounds.low.z - 1.0, bounds.high.z + 1.0);
            }
            const glm::dvec3 eye = random.in(bounds) + glm::dvec3(0, 0, 2);
            const std::vector<Interval> hidden = stretchesOutOfSight(*terrain, flight, {eye});

            // Nothing is promised of what is shorter than a metre, so it is judged at each metre of each leg.
            for (const RouteLeg& leg : legsOf(flight, {})) {
                for (int metre = 0; metre < leg.stretch.length(); ++metre) {
                    const double distance = leg.stretch.low + metre;
                    const bool isHidden = oracle::crossing(soup, {eye, leg.at(distance)}).has_value();
                    QVERIFY(isWithin(hidden, distance, isHidden ? 0.011 : -0.011) == isHidden);
                }
            }
        }
    }

    void sightIsLostBehindTheRidgeAndBeyondTheRange()
    {
        const Route flight = lineOf({{200, 50}, {1800, 50}}, 590.0);
        const std::vector<Interval> hidden = stretchesOutOfSight(*ridge(), flight, {{200, 50, 502}});
        QCOMPARE(hidden.size(), 1U);
        VERIFY_NEAR(endsOf(hidden.front()), {800.0 * 88.0 / 58.0, 1600}, 0.011);
        VERIFY_NEAR(endsOf(stretchesOutOfSight(*ridge(), flight, {{200, 50, 502}, 0, 500.0}).at(0)), {500, 1600},
                    0.011);
    }

    void walkingTimeAllowsForTheClimb()
    {
        // 24 minutes for 2 km, and 6 for 60 m.
        VERIFY_NEAR(walkingTime(measureRoute(*ridge(), lineOf({{0, 50}, {2000, 50}}), 0.0)), 30.0 * 60.0, 1e-6);
    }
};

QTEST_GUILESS_MAIN(FlightTest)
#include "flight_test.moc"
