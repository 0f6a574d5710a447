#include "core/flight/flight_check.h"
#include "core/flight/flight_plan.h"
#include "core/io/documents/route_export.h"
#include "core/io/documents/scene_file.h"
#include "core/io/geo/projection.h"
#include "tests/documents/refusal.h"
#include "tests/io/rasters.h"
#include "tests/io/tiles.h"

#include <QRegularExpression>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// A grid of 10 m cells in UTM, on the central meridian just north of the equator.
TerrainPtr placed(int columns, const Pixels& heights)
{
    const Folder folder;
    const Raster raster{
        .columns = columns, .rows = 21, .bands = {heights}, .transform = {{499'995.0, 10.0, 0.0, 1205.0, 0.0, -10.0}}};
    return load(raster.write(folder / "a.tif")).terrain;
}

/// It rises from 500 m by a metre in ten, eastward for 2 km.
const TerrainPtr& incline()
{
    static const TerrainPtr terrain = placed(201, [](int column, int) { return 500.0 + column; });
    return terrain;
}

MapPoint east(double metres)
{
    return {500'000.0 + metres, 1100.0};
}

/// With each LAT100 and LON100 replaced by the degrees of the place that is so many metres east.
std::string located(QString text)
{
    static const Projection projection(incline()->frame);
    static const QRegularExpression name("(LAT|LON)(-?\\d+)");
    for (auto match = name.match(text); match.hasMatch(); match = name.match(text)) {
        const GeoPoint place = projection.toGeo(east(match.captured(2).toDouble())).value();
        const double degrees = match.captured(1) == "LAT" ? place.latitude : place.longitude;
        text.replace(match.capturedStart(), match.capturedLength(), QString::number(degrees, 'f', 10));
    }
    return text.toStdString();
}

LoadedRoute loadText(const QString& text, std::optional<AltitudeDatum> heights = {})
{
    const Folder folder;
    return loadRoute(folder.write("a.txt", located(text)), *incline(), heights);
}

/// Such as "100:560 900:560", for metres east and over the sea.
QString outline(const Route& route)
{
    QStringList parts;
    for (const Track& track : route.tracks) {
        for (const Waypoint& waypoint : track) {
            parts << QString::number(std::round(waypoint.point.x - 500'000.0) + 0.0) + ":" +
                         (waypoint.z ? QString::number(std::round(*waypoint.z * 10.0) / 10.0) : "-");
        }
    }
    return parts.join(' ');
}

QString joined(const std::vector<std::string>& sentences)
{
    QStringList lines;
    std::ranges::transform(sentences, std::back_inserter(lines), QString::fromStdString);
    return lines.join('\n');
}

QString row(int frame, int command, const QString& place, const QString& parameters = "0 0 0 0")
{
    return QString("1 0 %1 %2 %3 %4 1\n").arg(frame).arg(command).arg(parameters, place).replace(' ', '\t');
}

/// Home is at 300 m east, where the ground is 530 m high.
QString waypoints(const QString& rows, const QString& home = "LAT300\tLON300\t530")
{
    return "QGC WPL 110\n0\t1\t0\t16\t0\t0\t0\t0\t" + home + "\t1\n" + rows;
}

QString across(int frame)
{
    return row(frame, 16, "LAT100 LON100 80") + row(frame, 16, "LAT900 LON900 80");
}

QString item(int command, const QString& place)
{
    return QString(R"({"type": "SimpleItem", "command": %1, "frame": 3, "params": [0, 0, 0, null, %2]})")
        .arg(command)
        .arg(place);
}

QString planOf(const QStringList& items)
{
    return R"({"fileType": "Plan", "mission": {"plannedHomePosition": [LAT300, LON300, 530], "items": [)" +
           items.join(',') + R"(]}, "geoFence": {"circles": [{}]}})";
}

QString survey()
{
    return R"({"type": "ComplexItem", "complexItemType": "survey", "TransectStyleComplexItem": {"Items": [)" +
           QStringList{item(16, "LAT100, LON100, 80"), item(206, "0, 0, 0"), item(16, "LAT900, LON900, 80")}.join(',') +
           "]}}";
}

QString kmlOf(const QString& geometry)
{
    return "<kml><Document><Placemark>" + geometry + "</Placemark></Document></kml>";
}

QString kmlLine(const QString& mode)
{
    return "<LineString><coordinates>LON100,LAT100,80\n LON900, LAT900, 80</coordinates>" +
           (mode.isEmpty() ? "" : "<altitudeMode>" + mode + "</altitudeMode>") + "</LineString>";
}

QString waylines(const QString& mode, const QString& turn = "toPointAndStopWithDiscontinuityCurvature")
{
    const QString point =
        "<Placemark><Point><coordinates>LON%1,LAT%1</coordinates></Point><wpml:index>%2</wpml:index>"
        "<wpml:executeHeight>80</wpml:executeHeight><wpml:waypointTurnMode>" +
        turn + "</wpml:waypointTurnMode></Placemark>";
    return "<kml xmlns:wpml='http://www.dji.com/wpmz/1.0.2'><Document><Folder><wpml:executeHeightMode>" + mode +
           "</wpml:executeHeightMode>" + point.arg(900).arg(1) + point.arg(100).arg(0) + "</Folder></Document></kml>";
}

QString litchi(const QString& curve = "0.2", const QString& action = "-1")
{
    return "latitude,longitude,altitude(m),curvesize(m),actiontype1,altitudemode\nLAT100,LON100,80,0.2,-1,0\n"
           "LAT900,LON900,80," +
           curve + "," + action + ",1\n";
}

/// 0° 0.597' north, and 9° 0.054' or 0.485' east, which is 100 or 899 m.
QString igc(const QString& west, const QString& eastern)
{
    return "AXXX001\nHFALGALTGPS:GEO\nB2359590000597N00900054E" + west + "\nB0000010000597N00900485E" + eastern + "\n";
}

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

#define VERIFY_SAYS(sentences, words)                     \
    do {                                                  \
        const QString said = joined(sentences);           \
        QVERIFY2(said.contains(words), qPrintable(said)); \
    } while (false)

class MissionsTest : public QObject {
    Q_OBJECT

private slots:
    void heightsAreCountedFromWhatTheFileMeans_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("said");
        const QString overHome = "100:610 900:610";
        const QString overGround = "100:590 900:670";
        const QString overFirst = "100:590 900:590";

        QTest::newRow("over the sea") << waypoints(across(0)) << "100:80 900:80" << "from the sea";
        QTest::newRow("over home") << waypoints(across(3)) << overHome << "the mission's home, 530 m";
        QTest::newRow("over the ground") << waypoints(across(11)) << overGround << "the ground under each";
        QTest::newRow("no home") << waypoints(across(6), "0\t0\t0") << overFirst << "the first waypoint, 510 m";
        QTest::newRow("version 120") << "QGC WPL 120\n0" + across(3).mid(1) << overFirst << "the first waypoint";
        QTest::newRow("commas") << waypoints(across(3)).replace('\t', ',') << overHome << "home";
        QTest::newRow("thousands") << waypoints(across(0)).replace("\t80\t", "\t1,750\t") << "100:1750 900:1750"
                                   << "sea";
        QTest::newRow("take-off, a climb on the spot and landing")
            << waypoints(row(3, 22, "LAT300 LON300 20") + across(3) + row(3, 16, "0 0 90") + row(3, 21, "LAT0 LON0 0"))
            << overHome + " 900:620" << "first waypoint to its last";

        QTest::newRow("survey") << planOf({item(22, "null, null, 20"), survey()}) << overHome << "home";
        QTest::newRow("older plan") << planOf({item(16, "LAT100, LON100, 80"), R"({"command": 16, "frame": 0,
            "params": [0, 0, 0, 0], "coordinate": [LAT900, LON900, 700]})"})
                                    << "100:610 900:700" << "from the sea";
        QTest::newRow("landing pattern") << planOf({survey(), R"({"type": "ComplexItem", "useLoiterToAlt": false,
            "complexItemType": "fwLandingPattern", "altitudesAreRelative": true, "landCoordinate": [LAT0, LON0, 0],
            "landingApproachCoordinate": [LAT500, LON500, 40]})"})
                                         << overHome + " 500:570" << "home";

        QTest::newRow("landing pattern, over the sea") << planOf({survey(), R"({"type": "ComplexItem",
            "useLoiterToAlt": false, "complexItemType": "fwLandingPattern", "altitudesAreRelative": false,
            "landCoordinate": [LAT0, LON0, 500], "landingApproachCoordinate": [LAT500, LON500, 640]})"})
                                                       << overHome + " 500:640" << "from the sea";

        QTest::newRow("KML, with an offset")
            << kmlOf(kmlLine("absolute").replace("</Line", "<gx:altitudeOffset>500</gx:altitudeOffset></Line"))
            << "100:580 900:580" << "from the sea";
        QTest::newRow("KML, absolute") << kmlOf(kmlLine("absolute")) << "100:80 900:80" << "from the sea";
        QTest::newRow("KML, relative") << kmlOf(kmlLine("relativeToGround")) << overGround << "the ground under";
        QTest::newRow("KML, on the ground") << kmlOf(kmlLine("")) << "100:- 900:-" << "heights are not used";
        QTest::newRow("KML, a line among points")
            << kmlOf("<Point><coordinates>LON0,LAT0</coordinates></Point>" + kmlLine("absolute")) << "100:80 900:80"
            << "from the sea";
        QTest::newRow("KML, a track") << kmlOf(
                                             "<gx:MultiTrack><altitudeMode>absolute</altitudeMode><gx:Track><when/>"
                                             "<gx:coord>LON100 LAT100 600</gx:coord><gx:coord>LON900 LAT900 700"
                                             "</gx:coord></gx:Track></gx:MultiTrack>")
                                      << "100:600 900:700" << "from the sea";

        QTest::newRow("DJI") << waylines("relativeToStartPoint") << overFirst << "DJI";
        QTest::newRow("Litchi") << litchi() << overGround << "the first waypoint";
        QTest::newRow("Litchi, with a row of units")
            << litchi().replace("mode\n", "mode\n-,-,m,m,-,-\n") << overGround << "ground";
        QTest::newRow("IGC") << igc("A0050000600", "A00500-0010") << "100:600 899:-10" << "from the sea";
    }

    void heightsAreCountedFromWhatTheFileMeans()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QFETCH(QString, said);
        const LoadedRoute loaded = loadText(text);
        QCOMPARE(outline(loaded.route), expected);
        VERIFY_SAYS(loaded.report.assumptions, said);
        QCOMPARE(joined(loaded.report.warnings), "");
    }

    void structureScanIsFlownRoundItsOutline()
    {
        // A square of 0.001°, or 111 m, clockwise from its south-west corner.
        QString scan = R"({"type": "ComplexItem", "complexItemType": "StructureScan", "version": 3,
            "polygon": [[0.0095, 9.002], [0.0105, 9.002], [0.0105, 9.003], [0.0095, 9.003]], "Layers": 2,
            "CameraCalc": {"DistanceToSurface": 20, "AdjustedFootprintFrontal": 10}, "StartFromTop": true,
            "StructureHeight": 50, "ScanBottomAlt": 30, "EntranceAltitude": 60})";
        QCOMPARE(outline(loadText(planOf({scan})).route),
                 "203:590 203:575 203:575 354:575 354:575 203:575 203:565 203:565 354:565 354:565 203:565 203:590");
        QCOMPARE(outline(loadText(planOf({scan.replace("true", "false")})).route),
                 "203:590 203:565 203:565 354:565 354:565 203:565 203:575 203:575 354:575 354:575 203:575 203:590");
    }

    void kmlLineIsAFlightButARecordedTrackIsNot()
    {
        QVERIFY(loadText(kmlOf(kmlLine("absolute"))).route.isFlight);
        QVERIFY(!loadText(kmlOf("<gx:Track><altitudeMode>absolute</altitudeMode><gx:coord>LON100 LAT100 600</gx:coord>"
                                "<gx:coord>LON900 LAT900 700</gx:coord></gx:Track>"))
                     .route.isFlight);
    }

    void igcFixMayBeSouthAndWest()
    {
        const Folder folder;
        const auto path =
            folder.write("a.igc", "B1200003330000S07015000WA0050000600\nB1200013331000S07015000WA0050000600\n");
        const MapPoint first = readRoute(path, {.isInDegrees = true}).tracks.at(0).at(0).point;
        VERIFY_NEAR(glm::dvec2(first.x, first.y), {-70.25, -33.5}, 1e-9);
    }

    void givenDatumHoldsOnlyWhereTheFileIsSilent()
    {
        const QString table = "lat,lon,alt\nLAT100,LON100,80\nLAT900,LON900,80\n";
        QVERIFY(loadText(table).areHeightsAssumed);
        QCOMPARE(outline(loadText(table, AltitudeDatum::Takeoff).route), "100:590 900:590");
        QCOMPARE(outline(loadText(kmlOf(kmlLine("")), AltitudeDatum::Ground).route), "100:590 900:670");

        const LoadedRoute stated = loadText(waypoints(across(3)), AltitudeDatum::Sea);
        QCOMPARE(outline(stated.route), "100:610 900:610");
        VERIFY_SAYS(stated.report.warnings, "--heights is ignored");
    }

    void doubtIsNamedInAWarning_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("puts home at 541 m, but the terrain there is 530 m")
            << waypoints(across(3), "LAT300\tLON300\t541");
        QTest::newRow("home is off the terrain") << waypoints(across(3), "LAT-500\tLON-500\t480");
        QTest::newRow("are not used") << waypoints(across(3), "LAT-500\tLON-500\t0");
        QTest::newRow("1 jump") << waypoints(across(3) + row(2, 177, "0 0 0", "1 2 0 0"));
        QTest::newRow("1 spline waypoint") << waypoints(across(3) + row(3, 82, "LAT0 LON0 80"));
        QTest::newRow("1 loiter") << waypoints(across(3) + row(3, 18, "LAT0 LON0 80"));
        QTest::newRow("1 return-to-launch") << waypoints(across(3) + row(2, 20, "0 0 0"));
        QTest::newRow("1 curved corner. The") << waypoints(across(3) + row(3, 16, "LAT0 LON0 80", "0 0 15 0"));
        QTest::newRow("1 stop") << waypoints(across(3) + row(3, 21, "0 0 0") + across(3));
        QTest::newRow("number 81 navigation") << waypoints(across(3) + row(3, 81, "0 0 0"));
        QTest::newRow("1 curved corner. With") << litchi("12");
        QTest::newRow("2 curved corners") << waylines("relativeToStartPoint", "coordinateTurn");
        QTest::newRow("the return from the last waypoint")
            << waylines("relativeToStartPoint")
                   .replace("<Folder>", "<wpml:finishAction>goHome</wpml:finishAction><Folder>");
        QTest::newRow("from each wayline to the next")
            << waylines("relativeToStartPoint").replace(QRegularExpression("(<Folder>.*</Folder>)"), "\\1\\1");
        QTest::newRow("had no height for them: 1 point")
            << igc("A0150001600", "A0150001600") + "B0000020000597N00900485EA0150000000\n";
        QTest::newRow("ellipsoid") << igc("A0050000600", "A0050000600").replace("GEO", "ELL");
        QTest::newRow("only by air pressure") << igc("A0050000000", "A0050000000");
        QTest::newRow("no height for them: 1 point")
            << igc("A0050000600", "A0050000600") + "B0000020000000N00000000EV0050000000\n";
        QTest::newRow("middle of its last fix") << igc("A0050000600", "A0050000600") + "B00000200";
    }

    void doubtIsNamedInAWarning()
    {
        QFETCH(QString, text);
        VERIFY_SAYS(loadText(text).report.warnings, QTest::currentDataTag());
    }

    void faultyMissionIsRefused_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("line 5: a mission item should be 12") << waypoints(across(3) + "3\t0\t3\t16\t0");
        QTest::newRow("line 3: column 11 should be a number") << waypoints(row(3, 16, "LAT0 LON0 high"));
        QTest::newRow("line 3: its frame, 1,") << waypoints(across(1));
        QTest::newRow("line 3: a waypoint needs a latitude") << waypoints(row(3, 16, "473977419 85455938 50"));
        QTest::newRow("it starts with") << "QGC WPL 130\n" + across(3);
        QTest::newRow("it holds no line") << waypoints(row(3, 22, "0 0 20"));
        QTest::newRow("item 2: a waypoint needs") << planOf({survey(), item(16, "LAT0, LON0, null")});
        QTest::newRow("item 1: it should have") << planOf({item(16, R"(LAT0, LON0, "80")")});
        QTest::newRow("item 1: it is a \"spiral\"")
            << planOf({R"({"type": "ComplexItem", "complexItemType": "spiral"})"});
        QTest::newRow("item 1: this survey") << planOf({R"({"type": "ComplexItem", "TransectStyleComplexItem": {}})"});
        QTest::newRow("it is a DJI mission whose height mode is \"WGS84\"") << waylines("WGS84");
        QTest::newRow("it is a DJI mission with no waylines")
            << kmlOf("<ExtendedData xmlns:mis='www.dji.com'/>" + kmlLine("relativeToGround"));
        QTest::newRow("line 2: \"aloft\" is not an altitudeMode") << kmlOf(kmlLine("aloft"));
        QTest::newRow("line 1: \"9,95\" is not")
            << kmlOf("<LineString><coordinates>9,0 9,95</coordinates></LineString>");
        QTest::newRow("it only links") << "<kml><NetworkLink><Link><href>other.kml</href></Link></NetworkLink></kml>";
        QTest::newRow("line 4: ") << igc("A0050000600", "A00500006x0");
        QTest::newRow("this KMZ is damaged") << "PK\x03\x04 and no more";
    }

    void faultyMissionIsRefused()
    {
        QFETCH(QString, text);
        VERIFY_STARTS(refusalOf([&] { std::ignore = loadText(text); }), QString("a.txt: ") + QTest::currentDataTag());
    }

    void kmzGivesItsDocumentOrItsWaylines()
    {
        const Folder folder;
        addToZip(folder / "a.zip", "files/other.kml", "<kml/>");
        const auto plain = addToZip(folder / "a.zip", "doc.kml", located(kmlOf(kmlLine("absolute"))));
        QCOMPARE(outline(loadRoute(plain, *incline()).route), "100:80 900:80");

        addToZip(folder / "b.zip", "wpmz/template.kml", "<kml/>");
        const auto dji = addToZip(folder / "b.zip", "wpmz/waylines.wpml", located(waylines("relativeToStartPoint")));
        QCOMPARE(outline(loadRoute(dji, *incline()).route), "100:590 900:590");
    }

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

    void sceneKeepsAMissionsHomeAndOmissions()
    {
        const Folder folder;
        const Scene scene{FloorSource{}, {}, {}, {loadText(planOf({survey()})).route}};
        QVERIFY(scene.routes.front().home && scene.routes.front().omissions.size() == 3);
        writeScene(scene, folder / "a.fellwalk");
        QVERIFY(readScene(folder / "a.fellwalk") == scene);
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

QTEST_GUILESS_MAIN(MissionsTest)
#include "missions_test.moc"
