#include "core/simulation/settings_table.h"
#include "core/simulation/simulation.h"
#include "tests/ui/driver.h"
#include "ui/views/legend_card.h"
#include "ui/widgets/words.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QScrollArea>
#include <QSlider>
#include <QTextBrowser>
#include <QToolBar>

#include <cmath>

using namespace fellwalk;

namespace {

bool near(double value, double expected, double tolerance = 1e-6)
{
    return std::abs(value - expected) <= tolerance;
}

/// As X11 sends it, where a key's code is its position.
void sendKey(Driver& driver, QEvent::Type type, Qt::Key key, quint32 code, quint64 time = 0)
{
    QKeyEvent event(type, key, {}, code, 0, 0);
    event.setTimestamp(time);
    QCoreApplication::sendEvent(&driver.view, &event);
}

}  // namespace

class ControlsTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { Driver::prepareApplication(); }

private slots:
    void keysMoveAlongTheirOwnAxis_data()
    {
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<QString>("preset");
        QTest::addColumn<int>("axis");  // x, y, z, heading, pitch, roll
        QTest::addColumn<int>("sign");
        QTest::newRow("W") << Qt::Key_W << "standard" << 1 << 1;
        QTest::newRow("S") << Qt::Key_S << "standard" << 1 << -1;
        QTest::newRow("A") << Qt::Key_A << "standard" << 0 << -1;
        QTest::newRow("D") << Qt::Key_D << "standard" << 0 << 1;
        QTest::newRow("E") << Qt::Key_E << "standard" << 2 << 1;
        QTest::newRow("Q") << Qt::Key_Q << "standard" << 2 << -1;
        QTest::newRow("aircraft Up") << Qt::Key_Up << "aircraft" << 1 << 1;
        QTest::newRow("aircraft Left") << Qt::Key_Left << "aircraft" << 3 << -1;
        QTest::newRow("aircraft W") << Qt::Key_W << "aircraft" << 4 << -1;
        QTest::newRow("aircraft A") << Qt::Key_A << "aircraft" << 5 << 1;
    }

    void keysMoveAlongTheirOwnAxis()
    {
        QFETCH(Qt::Key, key);
        QFETCH(QString, preset);
        QFETCH(int, axis);
        QFETCH(int, sign);
        Driver driver;
        driver.openRidge({{"mode", "fly"}, {"above", "20"}, {"fly-speed", "5"}, {"keys", preset.toStdString()}});

        const auto change = [&](int which) {
            const Readout& now = driver.readout();
            return QList{now.point.x - 1200.0, now.point.y - 2200.0,
                         now.z - 120.0,        std::remainder(now.attitude.heading, 360.0),
                         now.attitude.pitch,   now.attitude.roll}[which];
        };
        driver.holdUntil(key, [&] { return std::abs(change(axis)) > 0.1; });
        QVERIFY(!driver.pacer.isRunning());
        for (int other = 0; other < 6; ++other) {
            QVERIFY(other == axis ? sign * change(other) > 0.1 : near(change(other), 0.0));
        }

        driver.tap(Qt::Key_L);
        QVERIFY(near(change(4), 0.0) && near(change(5), 0.0));
    }

    void shiftIsFasterAndControlSlower()
    {
        Driver driver;
        driver.openRidge();
        driver.press(Qt::Key_S);
        EVENTUALLY(near(driver.readout().speed, 2.5, 1e-3));
        driver.press(Qt::Key_Shift);
        EVENTUALLY(near(driver.readout().speed, 12.5, 1e-3));
        driver.release(Qt::Key_Shift);
        driver.release(Qt::Key_S);

        // Held, Ctrl+S is no shortcut.
        driver.press(Qt::Key_S, Qt::ControlModifier);
        EVENTUALLY(driver.pacer.isRunning() && near(driver.readout().speed, 0.5, 1e-3));
        driver.release(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!driver.pacer.isRunning());
    }

    void keysGoByPosition()
    {
#if !defined(Q_OS_LINUX)
        QSKIP("The key codes here are X11's");
#endif
        Driver driver;
        driver.openRidge();

        // On a French keyboard W is on the bottom row, and Z is in its place.
        sendKey(driver, QEvent::KeyPress, Qt::Key_W, 52);
        QVERIFY(!driver.pacer.isRunning());
        sendKey(driver, QEvent::KeyPress, Qt::Key_Z, 25);
        EVENTUALLY(driver.readout().point.y > 2200.1);
        sendKey(driver, QEvent::KeyRelease, Qt::Key_Z, 25, 1000);
        QVERIFY(!driver.pacer.isRunning());

        // A repeat that is not flagged as one loses no time, however late its press is handled.
        const double before = driver.readout().point.y;
        QTest::qSleep(100);
        sendKey(driver, QEvent::KeyPress, Qt::Key_Z, 25, 1000);
        sendKey(driver, QEvent::KeyRelease, Qt::Key_Z, 25, 1100);
        QVERIFY(driver.readout().point.y - before > 0.24);
    }

    void heldKeyIsLetGoWhenAnotherWindowTakesTheKeyboard()
    {
        Driver driver;
        driver.openRidge();
        driver.press(Qt::Key_W);
        QVERIFY(driver.pacer.isRunning());

        QWidget other;
        other.show();
        QVERIFY(QTest::qWaitForWindowExposed(&other, patience));
        other.activateWindow();
        EVENTUALLY(other.isActiveWindow());
        QVERIFY(!driver.pacer.isRunning());
    }

    void stillViewDrawsNothingAndRestIsNotWalked()
    {
        Driver driver;
        driver.openRidge();
        driver.waitUntilStill();
        const int frames = driver.frames;
        driver.hover(driver.view, {200, 400});
        QTest::qWait(600);
        QCOMPARE(driver.frames, frames);

        QElapsedTimer held;
        held.start();
        driver.tap(Qt::Key_W);
        QVERIFY(driver.readout().point.y - 2200.0 <= 2.5 * static_cast<double>(held.elapsed() + 1) / 1000.0);
    }

    void dragTurnsAndWheelSetsTheSpeed()
    {
        Driver driver;
        driver.openRidge();
        driver.drag(driver.view, {100, 200}, {300, 160});
        QVERIFY(near(driver.readout().attitude.heading, 30.0) && near(driver.readout().attitude.pitch, 6.0));

        driver.wheel(driver.view, {100, 100}, 2);
        QCOMPARE(driver.settings().walkSpeed, 3.91);
        EVENTUALLY(driver.textOf("status-place").contains("Heading 030°   ·   Speed 0 of 3.91 m/s"));
        driver.tap(Qt::Key_BracketLeft);
        QCOMPARE(driver.settings().walkSpeed, 3.13);

        driver.tap(Qt::Key_C);
        QVERIFY(driver.view.isMouseCaptured());
        driver.tap(Qt::Key_Escape);
        QVERIFY(!driver.view.isMouseCaptured());
    }

    void keysAndToolbarSwitchModesAndCameras()
    {
        Driver driver;
        driver.openRidge();
        driver.tap(Qt::Key_Tab);
        QCOMPARE(driver.settings().mode, Mode::Fly);
        auto& toolbar = driver.find<QToolBar>("toolbar");
        driver.click(*toolbar.widgetForAction(&driver.find<QAction>("Fly")), {8, 8});
        QCOMPARE(driver.settings().mode, Mode::Walk);
        driver.click(*toolbar.widgetForAction(&driver.find<QAction>("Lean with the Ground")), {8, 8});
        QCOMPARE(driver.settings().groundTilt, 1.0);

        driver.tap(Qt::Key_T);
        driver.tap(Qt::Key_V);
        QCOMPARE(driver.settings().camera, CameraKind::Overview);
        driver.tap(Qt::Key_V);
        QCOMPARE(driver.settings().camera, CameraKind::ThirdPerson);

        driver.tap(Qt::Key_V);
        driver.doubleClick(driver.view, driver.view.rect().center() - QPoint(60, 0));
        QCOMPARE(driver.settings().camera, CameraKind::FirstPerson);
        QVERIFY(driver.readout().point.x < 1190.0 && near(driver.readout().z, 101.7));
    }

    void viewSaysWhenASlopeStopsTheWalker()
    {
        Driver driver;
        driver.openRidge({{"at", "1289.5,2205"}, {"heading", "90"}});
        driver.holdUntil(Qt::Key_W, [&] { return !driver.textOf("condition").isEmpty(); });
        QCOMPARE(driver.textOf("condition"), "Too steep: 78.7° is over the slope limit of 75°");
        driver.holdUntil(Qt::Key_S, [&] { return driver.readout().point.x < 1289.7; });
        QCOMPARE(driver.textOf("condition"), "");
    }

    void pausedWalkGoesOneTickAtATime()
    {
        Driver driver;
        driver.openRidge();
        driver.tap(Qt::Key_H);
        QVERIFY(driver.window.views().isMapMain() && driver.settings().map.halfEdges);
        QVERIFY(driver.map.extent().pixelsAcross(driver.document.snapshot().footing.triangle.bounds()) > 100.0);

        driver.tap(Qt::Key_P);
        driver.tap(Qt::Key_W);
        QVERIFY(near(driver.readout().point.y, 2200.0));
        driver.tap(Qt::Key_N);
        driver.tap(Qt::Key_N);
        QVERIFY(near(driver.readout().point.y, 2200.0 + 2.0 * 2.5 * Simulation::tick));

        // Due east of the middle of a cell's side, its diagonal is 5 m off.
        driver.document.set("at", "1200.5,2205");
        driver.document.set("heading", "90");
        driver.tap(Qt::Key_B);
        QVERIFY(driver.readout().point.x >= 1205.0 && near(driver.readout().point.x, 1205.0, 2.6 * Simulation::tick));
        QVERIFY(driver.pacer.isPaused());
    }

    void everyMapLayerDrawsSomething()
    {
        Driver driver;
        driver.openRidge({{"at", "1012,2204"}, {"heading", "265"}, {"map-trail", "off"}});
        driver.tap(Qt::Key_M);

        // Out of one cell, across the next, and up against the terrain's edge.
        driver.document.advance(5.0, {.forward = 1.0});
        driver.tap(Qt::Key_End);

        // The captions are in the top left corner.
        const auto picture = [&] {
            std::ignore = driver.mapColourAt(driver.readout().point);
            return driver.map.grab(driver.map.rect().adjusted(0, 120, 0, 0)).toImage();
        };
        const QImage plain = picture();
        for (const Setting& setting : settingsTable()) {
            if ((setting.group == SettingGroup::Map && setting.name != "map-follow") || setting.name == "grid") {
                driver.document.set(setting.name, "on");
                QVERIFY2(picture() != plain, setting.name.data());
                driver.document.set(setting.name, "off");
            }
        }
        QCOMPARE(picture(), plain);
    }

    void mapZoomsPansFollowsAndGoesThere()
    {
        Driver driver;
        driver.openRidge();
        driver.doubleClick(driver.map, driver.onMap({1100.0, 2350.0}));
        const double pixel = driver.map.extent().metresPerPixel;
        QVERIFY(near(driver.readout().point.x, 1100.0, pixel) && near(driver.readout().point.y, 2350.0, pixel));

        const QPoint anchor = driver.onMap({1300.0, 2100.0});
        driver.wheel(driver.map, anchor, 6);
        QVERIFY(driver.map.extent().metresPerPixel < pixel / 4.0);
        QVERIFY((driver.onMap({1300.0, 2100.0}) - anchor).manhattanLength() <= 6);

        const QPoint before = driver.onMap({1300.0, 2100.0});
        driver.drag(driver.map, {100, 100}, {60, 130});
        QCOMPARE(driver.onMap({1300.0, 2100.0}), before + QPoint(-40, 30));

        driver.holdUntil(Qt::Key_W, [&] { return driver.map.rect().contains(driver.onMap(driver.readout().point)); });
    }

    void shadingAndWaterColourTheMapAndHaveALegend()
    {
        Driver driver;
        driver.openRidge({{"max-slope", "45"}, {"at", "1050,2050"}});
        driver.tap(Qt::Key_M);
        driver.tap(Qt::Key_4);
        const QColor steep = driver.mapColourAt({1295.0, 2300.0});
        QVERIFY(near(steep.hueF(), toQt(tint::tooSteep).hueF(), 0.02));
        QVERIFY(!near(driver.mapColourAt({1200.0, 2300.0}).hueF(), steep.hueF(), 0.2));
        for (QWidget* mainView : std::initializer_list<QWidget*>{&driver.map, &driver.view}) {
            const auto* legend = mainView->findChild<LegendCard*>();
            QVERIFY(legend->isVisible() && legend->labels().front().startsWith("Over 45°"));
            driver.tap(Qt::Key_M);
        }

        driver.type("water-level", "110");
        QVERIFY(near(driver.mapColourAt({1200.0, 2300.0}).hueF(), toQt(tint::water).hueF(), 0.05));
        QCOMPARE(driver.mapColourAt({1295.0, 2300.0}), steep);
    }

    void dockHasAControlForEverySettingAndNoneIsCutOff()
    {
        Driver driver;
        driver.openRidge();
        auto& dock = driver.find<QDockWidget>("properties-dock");
        for (const Setting& setting : settingsTable()) {
            const QString name = setting.kind == SettingKind::Time ? "sun-date" : toQt(setting.name);
            QVERIFY2(dock.findChild<QWidget*>(name) != nullptr, setting.name.data());
        }
        for (const char* section : {"Import", "View", "Look", "Sun", "Map", "Analysis", "Place"}) {
            driver.click(section);
        }
        const auto* scroll = dock.findChild<QScrollArea*>();
        EVENTUALLY(scroll->widget()->height() > 2 * scroll->height());
        QVERIFY(scroll->widget()->width() <= scroll->viewport()->width());
    }

    void dockAppliesAtOnceAndLeavesTheKeysAlive()
    {
        Driver driver;
        driver.openRidge();
        driver.type("eye-height", "3,5");
        QVERIFY(near(driver.readout().z, 103.5));
        driver.holdUntil(Qt::Key_Up, [&] { return driver.readout().point.y > 2200.1; });

        // Even from within a number.
        driver.click("eye-height");
        driver.holdUntil(Qt::Key_D, [&] { return driver.readout().point.x > 1200.1; });
        QCOMPARE(driver.find<QAbstractSpinBox>("eye-height").text(), "3.5");
        driver.wheel(driver.find<QWidget>("eye-height"), {5, 5}, -1);
        QCOMPARE(driver.settings().eyeHeight, 3.5);

        driver.click("contours");
        QVERIFY(driver.settings().contours);
        driver.tap(Qt::Key_Tab);
        QCOMPARE(driver.settings().mode, Mode::Fly);
    }

    void placeControlsShowAndMoveTheViewer()
    {
        Driver driver;
        driver.openRidge();
        driver.type("at", "1050,2075");
        QVERIFY(near(driver.readout().point.x, 1050.0) && near(driver.readout().point.y, 2075.0));

        driver.type("at", "5,5");
        QVERIFY(!driver.stage.notice().isEmpty());
        QCOMPARE(driver.find<QLineEdit>("at").text(), "1050,2075");
        driver.type("at", "north");
        QVERIFY(driver.stage.notice().contains("X,Y"));

        driver.drag(driver.view, {100, 300}, {200, 300});
        EVENTUALLY(driver.find<QLineEdit>("heading").text() == "15");
    }

    void sunFollowsTheSliderOrTheClock()
    {
        Driver driver;
        driver.openRidge({{"location", "45,90"}, {"time", "2024-03-20T06:00:00Z"}});
        driver.click("sun-follows-clock");
        QCOMPARE(driver.settings().time.kind, SunTime::Kind::Now);
        QVERIFY(std::abs(driver.document.snapshot().sun.instant.time_since_epoch().count() -
                         QDateTime::currentSecsSinceEpoch()) < 600);

        driver.document.set("time", "2024-03-20T06:00:00Z");
        auto& slider = driver.find<QSlider>("sun-minute");
        QCOMPARE(slider.value(), 12 * 60);
        QTest::keyClick(&slider, Qt::Key_Home);
        QCOMPARE(toQt(findSetting("time")->read(driver.settings())), "2024-03-19T18:00:00Z");
        QVERIFY(near(driver.document.snapshot().sun.elevation, -45.0, 1.0));
    }

    void preferencesAreKeptButFlagsAreNot()
    {
        {
            Driver driver;
            driver.openRidge({{"fov", "90"}});
            driver.type("eye-height", "2.5");
            driver.type("exaggeration", "2");
        }
        {
            Driver driver(Driver::Preferences::Keep);
            QCOMPARE(driver.settings().eyeHeight, 2.5);
            QCOMPARE(driver.settings().fov, 60.0);
            QCOMPARE(driver.settings().exaggeration, 1.0);
            driver.openRidge();
            driver.click("reset-settings");
            QVERIFY(near(driver.readout().z, 101.7) && near(driver.readout().point.x, 1200.0));
        }
        QCOMPARE(Driver(Driver::Preferences::Keep).settings().eyeHeight, 1.7);
    }

    void viewSurvivesSwappingAndFloating()
    {
        Driver driver;
        driver.openRidge();
        driver.tap(Qt::Key_M);
        QDockWidget& dock = driver.window.views().dock();
        QVERIFY(dock.isAncestorOf(&driver.view));

        for (const bool isFloating : {true, false}) {
            dock.setFloating(isFloating);
            const int frames = driver.frames;
            driver.holdUntil(Qt::Key_W, [&] { return driver.frames > frames + 1; });
            const QImage picture = driver.view.screenshot();
            const QColor sky = picture.pixelColor(10, 2);
            const QColor ground = picture.pixelColor(10, picture.height() - 3);
            QVERIFY(sky.blue() > 150 && ground.blue() < ground.green());
        }
    }

    void viewTakesTheSizeThatIsAsked()
    {
        Driver driver;
        driver.openRidge();
        driver.type("size", "640x360");
        EVENTUALLY(driver.settings().size == (PixelSize{640, 360}));
        QCOMPARE(driver.view.screenshot().size(), QSize(640, 360));

        driver.tap(Qt::Key_F11);
        QVERIFY(!driver.window.menuBar()->isVisible() && !driver.map.isVisible());
        driver.tap(Qt::Key_F11);
        QVERIFY(driver.window.menuBar()->isVisible() && driver.map.isVisible());
    }

    void everyShortcutIsOnTheSheetOnce()
    {
        Driver driver;
        driver.openRidge();
        QVERIFY(driver.textOf("hint").contains("F1"));
        driver.tap(Qt::Key_F1);
        const QString sheet = driver.find<QWidget>("controls-sheet").findChild<QTextBrowser*>()->toPlainText();
        QVERIFY(sheet.contains("Standard keys") && sheet.contains("Roll clockwise"));

        QList<QKeySequence> taken;
        for (const QAction* action : driver.window.findChildren<QAction*>()) {
            for (const QKeySequence& shortcut : action->shortcuts()) {
                QVERIFY2(sheet.contains(action->objectName()) && !taken.contains(shortcut), qPrintable(action->text()));
                taken << shortcut;
            }
        }
    }
};

QTEST_MAIN(ControlsTest)
#include "controls_test.moc"
