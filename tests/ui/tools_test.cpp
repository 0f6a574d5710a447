#include "core/io/documents/route_file.h"
#include "tests/ui/driver.h"
#include "ui/tools/profile_chart.h"
#include "ui/tools/tool_page.h"
#include "ui/widgets/display_text.h"

#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>

#include <algorithm>
#include <cmath>

using namespace fellwalk;

namespace {

double distance(const MapPoint& a, const MapPoint& b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// Where the marker of a colour is, on the map.
std::optional<MapPoint> markerOf(const Driver& driver, const Rgba& colour)
{
    QCoreApplication::processEvents();
    const std::vector<Marker>& markers = driver.document.markup().markers;
    const auto marker = std::ranges::find(markers, colour, &Marker::colour);
    return marker == markers.end() ? std::nullopt
                                   : std::optional(driver.document.terrain().frame.toMap(plan(marker->point)));
}

void openRoute(Driver& driver, const QByteArray& csv)
{
    driver.dialogs.chooseFile(driver.write("track.csv", csv));
    driver.choose("Open Route");
}

/// The same grid, but a thousandth of a degree apart from 9.5°E 46.5°S.
void openInDegrees(Driver& driver)
{
    const QByteArray grid =
        Driver::ridgeGrid().replace("1000\nyllcenter 2000\ncellsize 10", "9.5\nyllcenter -46.5\ncellsize 0.001");
    driver.loader.open(toPath(driver.write("degrees.asc", grid)), {{"map-unit", "degrees"}, {"quality", "low"}});
    driver.waitUntilLoaded();
}

}  // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void hoveringReadsOutThePlaceInEitherView()
    {
        Driver driver;
        driver.openRidge({{"at", "1250,2200"}, {"heading", "90"}, {"eye-height", "25"}});
        driver.hover(driver.view, {driver.view.width() / 2, driver.view.height() / 2});
        QVERIFY2(
            driver.textOf("readout").startsWith("1295.0, 2200.0") && driver.textOf("readout").endsWith("Slope 78.7°"),
            qPrintable(driver.textOf("readout")));
        driver.hover(driver.view, {20, 5});
        QCOMPARE(driver.textOf("readout"), "");

        openInDegrees(driver);
        driver.hover(driver.map, driver.onMap({9.515, -46.485}));
        QVERIFY(driver.textOf("readout").contains(
            QRegularExpression(R"(46\.48\d+°S 9\.51\d+°E .* Height 100\.0 m .* Slope 0\.0°)")));
    }

    void twoClicksMeasureAndFindWhatBlocksTheView()
    {
        Driver driver;
        driver.openRidge();
        QVERIFY(!driver.find<QDockWidget>("tools-dock").isVisible());
        driver.choose("Measure");
        driver.click(driver.map, driver.onMap({1100.0, 2100.0}));
        driver.click(driver.map, driver.onMap({1100.0, 2300.0}));
        const double metres = driver.textOf("On the map").section(' ', 0, 0).toDouble();
        QVERIFY(std::abs(metres - 200.0) < 2.0 * driver.map.extent().metresPerPixel);
        QCOMPARE(driver.textOf("Height difference"), "0 m");
        QVERIFY(driver.textOf("measure-findings").contains("In sight"));

        driver.click(driver.map, driver.onMap({1100.0, 2100.0}));
        driver.click(driver.map, driver.onMap({1380.0, 2100.0}));
        QVERIFY(driver.textOf("measure-findings").contains("Out of sight"));
        QVERIFY(std::abs(markerOf(driver, ink::bad).value().x - 1290.1) < 0.1);

        driver.find<QDockWidget>("tools-dock").close();
        QVERIFY(!markerOf(driver, ink::bad));
    }

    void toolSaysWhatTheMouseDoesAndLeavesNoHalfMeasurement()
    {
        Driver driver;
        driver.openRidge();
        driver.choose("Measure");
        QCOMPARE(driver.textOf("condition"), "Click where the eye is, then the target  ·  Esc ends");
        driver.click(driver.map, driver.onMap({1100.0, 2100.0}));
        QVERIFY(markerOf(driver, ink::handle));

        driver.choose("Draw Route");
        QVERIFY(driver.textOf("condition").contains("waypoint") && !markerOf(driver, ink::handle));
        driver.tap(Qt::Key_Escape);
        QCOMPARE(driver.textOf("condition"), "");
    }

    void goToTakesCoordinatesAsTheyArePasted_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("x, y") << "9.51, -46.475";
        QTest::newRow("latitude first") << "-46.475 9.51";
        QTest::newRow("with a height under the ground") << "(9.51\t-46.475\t99.9)";
        QTest::newRow("decimal commas") << "9,51; −46,475";
        QTest::newRow("decimal commas and a space") << "9,51 -46,475";
        QTest::newRow("hemispheres") << "46.475°S 9.51°E";
        QTest::newRow("hemispheres first") << "e 9.51, s 46.475";
        QTest::newRow("minutes and seconds") << "46°28'30\"S, 9°30'36.0\"E";
        QTest::newRow("well-known text") << "POINT (9.51 -46.475)";
    }

    void goToTakesCoordinatesAsTheyArePasted()
    {
        QFETCH(QString, text);
        Driver driver;
        openInDegrees(driver);
        driver.tap(Qt::Key_G, Qt::ControlModifier);
        auto& field = driver.find<QLineEdit>("go-to");
        QVERIFY(field.hasFocus());
        field.setText(text);
        driver.tap(Qt::Key_Return);
        QVERIFY(distance(driver.readout().point, {9.51, -46.475}) < 1e-9);

        driver.type("go-to", "1 east, 2 west");
        QVERIFY(driver.textOf("go-to-advice").contains("9.500000, -46.500000"));
        QVERIFY(distance(driver.readout().point, {9.51, -46.475}) < 1e-9);
    }

    void viewshedShowsFollowsItsSettingsAndExports()
    {
        Driver driver;
        driver.openRidge();
        const QColor plain = driver.mapColourAt({1350.0, 2300.0});
        driver.choose("Viewshed from Here");

        // The ridge hides the last 10 of the 41 columns.
        EVENTUALLY(driver.textOf("Share in sight") == "75.6%");
        QVERIFY(driver.mapColourAt({1350.0, 2300.0}).lightness() < plain.lightness() - 10);
        driver.document.settingsModel().set("target-height", "200");
        EVENTUALLY(driver.textOf("Share in sight") == "100%");

        driver.dialogs.chooseFile(driver.pathOf("seen"));
        driver.choose("Export Viewshed");
        EVENTUALLY(driver.read("seen.tif").startsWith("II"));
        driver.choose("Clear Viewshed");
        QCOMPARE(driver.mapColourAt({1350.0, 2300.0}), plain);
    }

    void routeIsDrawnEditedAndUndone()
    {
        Driver driver;
        driver.openRidge();
        driver.choose("Draw Route");
        const auto isRoute = [&](const std::vector<MapPoint>& points) {
            const auto isAt = [&](const Waypoint& waypoint, const MapPoint& point) {
                return distance(waypoint.point, point) < 2.0 * driver.map.extent().metresPerPixel;
            };
            return std::ranges::equal(driver.document.annotations().routes.at(0).tracks.at(0), points, isAt);
        };

        driver.click(driver.map, driver.onMap({1050.0, 2300.0}));
        driver.click(driver.map, driver.onMap({1350.0, 2300.0}));
        QVERIFY(driver.textOf("route-figures").contains("Climb 50 m  ·  Descent 50 m  ·  Steepest 500%"));
        driver.click(driver.map, driver.onMap({1150.0, 2300.0}));
        QVERIFY(isRoute({{1050.0, 2300.0}, {1150.0, 2300.0}, {1350.0, 2300.0}}));
        driver.drag(driver.map, driver.onMap({1150.0, 2300.0}), driver.onMap({1150.0, 2100.0}));
        driver.click(driver.map, driver.onMap({1050.0, 2300.0}), Qt::RightButton);
        QVERIFY(isRoute({{1150.0, 2100.0}, {1350.0, 2300.0}}));

        // The whole drag is one step.
        driver.tap(Qt::Key_Z, Qt::ControlModifier);
        driver.tap(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isRoute({{1050.0, 2300.0}, {1150.0, 2300.0}, {1350.0, 2300.0}}));
        driver.choose("Redo");
        driver.tap(Qt::Key_Escape);
        driver.click(driver.map, driver.onMap({1200.0, 2050.0}));
        QVERIFY(isRoute({{1050.0, 2300.0}, {1150.0, 2100.0}, {1350.0, 2300.0}}));
    }

    void flightReportsItsClearanceAndWhatIsOffTheTerrain()
    {
        Driver driver;
        driver.openRidge();
        openRoute(driver, "x,y\n1200,2100\n1500,2100\n");
        driver.choose("Route Is a Flight");
        driver.type("flight-height", "0.14 km");
        QTest::keyClick(&driver.find<QWidget>("flight-datum"), Qt::Key_Down);
        driver.choose("Set All Flight Heights");

        const QString figures = driver.textOf("route-figures");
        QVERIFY2(figures.contains("Least clearance -10 m (underground)") &&
                     figures.contains("16 m (5%) under the floor") && figures.contains("100 m off the terrain"),
                 qPrintable(figures));
        QVERIFY(distance(markerOf(driver, ink::bad).value(), {1300.0, 2100.0}) < 1e-6);

        // 30 m of clearance is lost 2 m up the ridge's side.
        const Polyline& low = driver.document.markup().lines.back();
        QVERIFY(low.colour == ink::bad && std::abs(low.points.back().x - low.points.front().x - 16.0) < 1e-6);
    }

    void hoveringTheProfileMarksThePlace()
    {
        Driver driver;
        driver.openRidge();
        openRoute(driver, "x,y\n1050,2100\n1350,2100\n");
        auto& chart = driver.find<ProfileChart>("profile-chart");
        driver.hover(chart, chart.pixelOf(100.0, 120.0).toPoint());
        QVERIFY(distance(markerOf(driver, ink::viewpoint).value(), {1150.0, 2100.0}) < 1.0);
    }

    void travelFollowsTheRouteToItsEnd()
    {
        Driver driver;
        driver.openRidge({{"walk-speed", "300"}});
        openRoute(driver, "x,y\n900,2100\n1100,2100\n1100,2300\n");
        double farthestOff = 0.0;
        connect(&driver.document, &Document::moved, &driver.window, [&] {
            const MapPoint& at = driver.readout().point;
            if (driver.frameLoop.hasAutopilot()) {
                farthestOff = std::max(farthestOff, std::min(std::abs(at.y - 2100.0), std::abs(at.x - 1100.0)));
            }
        });
        driver.choose("Travel the Route");
        EVENTUALLY(!driver.frameLoop.isRunning());
        const std::vector<glm::dvec3>& trail = *driver.document.snapshot().trail;
        QVERIFY(distance(driver.document.terrain().frame.toMap(plan(trail.front())), {1200.0, 2200.0}) < 1e-6);
        QVERIFY(trail.size() > 2);
        driver.dialogs.chooseFile(driver.pathOf("trail.geojson"));
        driver.choose("Export Trail");
        const Route exported = readRoute(toPath(driver.pathOf("trail.geojson")), driver.document.terrain().frame);
        QVERIFY(distance(exported.tracks.at(0).front().point, {1000.0, 2100.0}) < 1e-3);
        QVERIFY(distance(driver.readout().point, {1100.0, 2300.0}) < 1e-3 && farthestOff < 1e-3);

        // A flight is flown at its own height, until a key takes over.
        driver.choose("Route Is a Flight");
        driver.document.settingsModel().set("fly-speed", "0.1");
        driver.choose("Travel the Route");
        QCOMPARE(driver.settings().mode, Mode::Fly);
        QVERIFY(std::abs(driver.readout().z - 185.0) < 1.0 &&
                std::abs(driver.readout().attitude.heading - 90.0) < 1e-3);
        driver.tap(Qt::Key_W);
        QVERIFY(!driver.frameLoop.hasAutopilot());
    }

    void routeAndTrailExportButNotOverTheirInput()
    {
        Driver driver;
        driver.openRidge({{"walk-speed", "20"}});
        const QByteArray original = "x,y\n1050,2100\n1350,2100\n";
        openRoute(driver, original);
        const auto exported = [&](const QString& entry, const QString& name) {
            driver.dialogs.chooseFile(driver.pathOf(name));
            driver.choose(entry);
            return readRoute(toPath(driver.pathOf(name)), driver.document.terrain().frame).tracks.at(0);
        };
        QCOMPARE(exported("Export Route", "copy.geojson"), driver.document.annotations().routes[0].tracks[0]);
        std::ignore = exported("Export Route", "track.csv");
        QVERIFY(driver.read("track.csv") == original && driver.viewport.notice().contains("track.csv"));

        driver.holdUntil(Qt::Key_W, [&] { return driver.readout().point.y > 2210.0; });
        const Track trail = exported("Export Trail", "trail.csv");
        QVERIFY(distance(trail.front().point, {1200.0, 2200.0}) < 1e-6);
        QVERIFY(distance(trail.back().point, driver.readout().point) < 1e-6 &&
                std::abs(*trail.back().z - 100.0) < 1e-6);
    }

    void viewpointIsNamedAndReturnedTo()
    {
        Driver driver;
        driver.openRidge({{"mode", "fly"}, {"above", "40"}, {"heading", "70"}});
        driver.tap(Qt::Key_B, Qt::ControlModifier);
        driver.dialogs.expect([](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "<i>West saddle");
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        driver.choose("Rename Viewpoint");
        auto& list = driver.find<QListWidget>("viewpoints");
        QCOMPARE(list.item(0)->text(), "<i>West saddle");

        driver.tap(Qt::Key_Tab);
        driver.doubleClick(driver.map, driver.onMap({1100.0, 2350.0}));
        driver.click(*list.viewport(), list.visualItemRect(list.item(0)).center());
        QVERIFY(distance(driver.readout().point, {1200.0, 2200.0}) < 1e-6 &&
                std::abs(driver.readout().z - 140.0) < 1e-6);

        driver.choose("Remove Viewpoint");
        QCOMPARE(list.count(), 0);
        QVERIFY(!driver.window.isWindowModified());
    }
};

WINDOW_TEST_MAIN(ToolsTest)
#include "tools_test.moc"
