#include "core/io/documents/scene_file.h"
#include "tests/documents/mission_texts.h"
#include "tests/io/tiles.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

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

/// 0° 0.597' north, and 9° 0.054' or 0.485' east, which is 100 or 899 m.
QString igc(const QString& west, const QString& eastern)
{
    return "AXXX001\nHFALGALTGPS:GEO\nB2359590000597N00900054E" + west + "\nB0000010000597N00900485E" + eastern + "\n";
}

}  // namespace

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

    void sceneKeepsAMissionsHomeAndOmissions()
    {
        const Folder folder;
        const Scene scene{FloorSource{}, {}, {}, {loadText(planOf({survey()})).route}};
        QVERIFY(scene.routes.front().home && scene.routes.front().omissions.size() == 3);
        writeScene(scene, folder / "a.fellwalk");
        QVERIFY(readScene(folder / "a.fellwalk") == scene);
    }
};

QTEST_GUILESS_MAIN(MissionsTest)
#include "missions_test.moc"
