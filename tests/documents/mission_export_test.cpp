#include "core/flight/flight_check.h"
#include "core/flight/flight_plan.h"
#include "core/io/documents/route_export.h"
#include "tests/documents/mission_texts.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

Route flightOf(std::initializer_list<std::pair<double, double>> places)
{
    Route route{"a", {{}}, true};
    for (const auto& [metres, z] : places) {
        route.tracks.front().push_back({east(metres), z});
    }
    return route;
}

void addFormats()
{
    QTest::addColumn<int>("format");
    QTest::newRow("a.plan") << static_cast<int>(RouteFormat::Plan);
    QTest::newRow("a.waypoints") << static_cast<int>(RouteFormat::Waypoints);
    QTest::newRow("a.csv") << static_cast<int>(RouteFormat::Litchi);
    QTest::newRow("a.kml") << static_cast<int>(RouteFormat::Kml);
}

struct RoundTrip {
    RouteReport report;
    LoadedRoute read;
};

RoundTrip roundTrip(const Route& route, RouteFormat format, const TerrainPtr& terrain = incline(), double floor = 30.0)
{
    const Folder folder;
    RouteReport report = exportRoute(route, World(terrain), floor, format, folder / "a");
    return {std::move(report), loadRoute(folder / "a", *terrain)};
}

}  // namespace

class MissionExportTest : public QObject {
    Q_OBJECT

private slots:
    void roundingNeverTakesAFlightUnderItsFloor_data() { addFormats(); }

    void roundingNeverTakesAFlightUnderItsFloor()
    {
        QFETCH(int, format);
        Random random(1);
        const TerrainPtr crags = placed(41, [&](int, int) { return 500.0 + random.between(0.0, 400.0); });
        for (int trial = 0; trial < 6; ++trial) {
            const Route line = flightOf({{random.between(0, 100), 0}, {random.between(300, 400), 0}});
            const Route flight = planFlight(*crags, line, {30, 60}).flight.value();

            // A floor that the flight touches leaves nothing in hand.
            const RouteProfile before = measureRoute(*crags, flight, 0.0);
            const double floor = before.clearance->least;
            const Route read = roundTrip(flight, static_cast<RouteFormat>(format), crags, floor).read.route;
            const RouteProfile after = measureRoute(*crags, read, 0.0);
            QCOMPARE(read.tracks.at(0).size(), flight.tracks.at(0).size());
            QVERIFY(after.clearance->least > floor - 1e-5 && after.clearance->least < floor + 0.1);
            VERIFY_NEAR(after.length, before.length, 0.01);
        }
    }

    void writtenMissionCountsFromHomeAndSaysWhatIsLost()
    {
        const Route opened = loadText(planOf({survey()})).route;
        const Folder folder;
        const RouteReport report = exportRoute(opened, World(incline()), 10, RouteFormat::Waypoints, folder / "a");
        VERIFY_SAYS(report.warnings, "1 camera command, 1 editable survey pattern, 1 geofence.");

        const QStringList lines = QString::fromStdString(contentOf(folder / "a")).split("\r\n");
        const auto frameCommandAndHeight = [&](int line) {
            return lines.at(line).section('\t', 2, 3) + '\t' + lines.at(line).section('\t', 10, 10);
        };
        QCOMPARE(lines.at(0), "QGC WPL 110");
        QCOMPARE(frameCommandAndHeight(1), "0\t16\t530");
        QCOMPARE(frameCommandAndHeight(2), "3\t22\t80");
        QCOMPARE(frameCommandAndHeight(4), "3\t16\t80");
        VERIFY_NEAR(roundTrip(opened, RouteFormat::Plan).read.route.home.value().x, 500'300.0, 1e-3);

        const RoundTrip homeless = roundTrip(opened, RouteFormat::Litchi);
        QCOMPARE(outline(homeless.read.route), "100:610 900:610");
        VERIFY_SAYS(homeless.report.warnings, "20 m too high");
        VERIFY_SAYS(homeless.report.warnings, "under its floor of 30 m");
        VERIFY_SAYS(roundTrip(loadText(litchi("0.2", "1")).route, RouteFormat::Kml).report.warnings, "1 camera or");
    }

    void takeoffClimbsToTheFloorBeforeItLeavesForALowerWaypoint()
    {
        Route flight = flightOf({{0, 540}, {100, 550}});
        flight.home = east(300);
        const Folder folder;
        std::ignore = exportRoute(flight, World(incline()), 30, RouteFormat::Waypoints, folder / "a");
        const QString takeoff = QString::fromStdString(contentOf(folder / "a")).section("\r\n", 2, 2);
        QCOMPARE(takeoff.section('\t', 10, 10), "30");
    }

    void flightThatRoundingWouldPutOverAWallIsRefused()
    {
        // The flight starts 0.1 mm clear of the tower, and rounding its degrees moves it 0.2 mm that way.
        const Projection projection(incline()->frame);
        const GeoPoint place = projection.toGeo(east(100)).value();
        const double written = projection.toMap({place.latitude, std::round(place.longitude * 1e8) / 1e8}).value().x;
        const glm::dvec2 rounded = incline()->frame.toLocal({written, east(100).y});
        const Box tower{{rounded.x - 20, rounded.y - 20, 500}, {rounded.x + 1e-4, rounded.y + 20, 590}};
        const World world(incline(), {solidLayer({{meshTerrain(solid(tower))->surface, {}}})});

        const Folder folder;
        const Route flight = flightOf({{written + 2e-4 - east(0).x, 600}, {200, 600}});
        VERIFY_STARTS(refusalOf([&] { return exportRoute(flight, world, 30, RouteFormat::Kml, folder / "a"); }),
                      "a: the flight passes within a millimetre of a wall");
    }

    void litchiLimitsAreReportedAndNoWaypointIsDropped()
    {
        Route many = flightOf({});
        for (int index = 0; index < 100; ++index) {
            many.tracks.front().push_back({east(10.0 * index), 700.0});
        }
        const RoundTrip long100 = roundTrip(many, RouteFormat::Litchi);
        QCOMPARE(long100.read.route.tracks.at(0).size(), 100U);
        VERIFY_SAYS(long100.report.warnings, "takes 99 waypoints");
        many.tracks.front().pop_back();
        QCOMPARE(joined(roundTrip(many, RouteFormat::Litchi).report.warnings), "");

        const RoundTrip far = roundTrip(flightOf({{0, 800}, {2000, 1200}, {2000, 1200.3}}), RouteFormat::Litchi);
        QCOMPARE(outline(far.read.route), "0:800 1000:1000 2000:1200 2000:1200.3");
        VERIFY_SAYS(far.report.warnings, "500 m over it. Outside that: 2 waypoints");
        VERIFY_SAYS(far.report.warnings, "no leg under 0.6 m");
        VERIFY_SAYS(roundTrip(flightOf({{0, 800}, {31'000, 800}}), RouteFormat::Litchi).report.warnings,
                    "this is 31 km");
    }

    void whatCannotBeAMissionIsRefused()
    {
        const auto refusalToWrite = [](const Route& route) {
            return refusalOf([&] { roundTrip(route, RouteFormat::Plan); });
        };
        Route route = flightOf({{-100, 600}, {100, 600}});
        VERIFY_STARTS(refusalToWrite(route), "a: a mission's heights are counted from take-off");
        route.tracks.push_back(route.tracks.front());
        VERIFY_STARTS(refusalToWrite(route), "a: a mission is one line");
        route.isFlight = false;
        VERIFY_STARTS(refusalToWrite(route), "a: only a flight");
        QCOMPARE(outline(roundTrip(route, RouteFormat::Kml).read.route), "-100:- 100:- -100:- 100:-");
    }

    void filledVoidIsFoundOnDiskAsInMemory()
    {
        const Folder folder;
        Raster raster{.columns = 3000, .rows = 3000, .nodata = -9999.0, .options = {"TILED=YES"}};
        raster.bands = {[](int column, int row) { return column / 4 == 32 && row / 4 == 10 ? -9999.0 : 500.0; }};
        const std::filesystem::path path = raster.write(folder / "a.tif");
        const Route flight{"a", {{{raster.centreOf(100, 41), 560.0}, {raster.centreOf(200, 41), 560.0}}}, true};

        for (const bool isStreamed : {false, true}) {
            ImportChoices choices;
            choices.memory = isStreamed ? 16 : choices.memory;
            const TerrainPtr terrain = load(path, choices).terrain;
            QCOMPARE(terrain->tiles != nullptr, isStreamed);
            const FlightCheck check = checkFlight(World(terrain), flight, measureRoute(*terrain, flight, 0.0), {});
            QCOMPARE(check.overFilledGround.size(), 1U);
            VERIFY_NEAR(glm::dvec2(check.overFilledGround[0].low, check.overFilledGround[0].high), {270, 320}, 1e-3);
        }
    }
};

QTEST_GUILESS_MAIN(MissionExportTest)
#include "mission_export_test.moc"
