#include "tests/ui/driver.h"
#include "tests/ui/layer_steps.h"
#include "ui/widgets/display_text.h"

#include <QColorDialog>
#include <QDialog>
#include <QDirIterator>
#include <QDockWidget>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QScopeGuard>
#include <QScrollArea>
#include <QSettings>
#include <QTabWidget>
#include <QTextBrowser>
#include <QToolBar>
#include <QToolButton>

using namespace fellwalk;

namespace {

/// The top of the world there.
double heightAt(Driver& driver, const MapPoint& point)
{
    const World& world = driver.document.world();
    return world.surface()->position(world.surface()->topAt(world.frame().toLocal(point)).value()).z;
}

bool isNear(const MapPoint& point, const MapPoint& expected, double tolerance)
{
    return std::hypot(point.x - expected.x, point.y - expected.y) <= tolerance;
}

// A screen of 1366 by 768, less a title bar and a desktop's panel.
constexpr QSize laptop(1366, 700);

/// The window fits a laptop, no panel is wider than what scrolls it, and every button has room for its words.
void verifyNothingIsCutOff(const QWidget& window)
{
    QCoreApplication::processEvents();
    QVERIFY2(window.size().boundedTo(laptop) == window.size(), qPrintable(window.windowTitle()));
    for (const QScrollArea* scroll : window.findChildren<QScrollArea*>()) {
        QVERIFY(!scroll->isVisible() || scroll->widget()->width() <= scroll->viewport()->width());
    }
    for (const QToolButton* button : window.findChildren<QToolButton*>()) {
        const bool hasWords = button->isVisible() && button->icon().isNull();
        QVERIFY2(!hasWords || button->width() >= button->fontMetrics().horizontalAdvance(button->text()) + 8,
                 qPrintable(button->text()));
    }
}

}  // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void dockComesWithTheFirstLayerAndEveryEditIsUndone()
    {
        Driver driver;
        driver.openRidge();
        auto& dock = driver.find<QDockWidget>("layers-dock");
        QVERIFY(dock.isHidden());

        addFromMenu(driver, driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 108})));
        QVERIFY(dock.isVisible() && driver.window.isWindowModified());
        QVERIFY(near(heightAt(driver, {1110, 2110}), 108.0));

        driver.dialogs.expect([](QDialog& dialog) {
            dynamic_cast<QInputDialog&>(dialog).setTextValue("<b>Barn & byre");
            dialog.accept();
        });
        driver.choose("Rename Layer");
        EVENTUALLY(layerList(driver).item(0)->text() == "<b>Barn & byre");

        driver.dialogs.expect([](QDialog& dialog) {
            dynamic_cast<QColorDialog&>(dialog).setCurrentColor(Qt::blue);
            dialog.accept();
        });
        driver.choose("Layer's Colour");
        EVENTUALLY(specsIn(driver)[0].style.colour == Rgba(0, 0, 255, 255));
        const QColor roof = driver.mapColourAt({1110, 2110});
        QVERIFY(roof.blue() > 150 && roof.red() < 60);

        driver.click(*layerList(driver).viewport(), tickOf(layerList(driver), 0));
        QVERIFY(!specsIn(driver)[0].style.isVisible && near(heightAt(driver, {1110, 2110}), 100.0));
        driver.choose("Remove Layer");
        QVERIFY(specsIn(driver).empty() && dock.isHidden());

        driver.choose("Undo");
        driver.choose("Undo");
        waitForLayers(driver);
        QVERIFY(dock.isVisible() && near(heightAt(driver, {1110, 2110}), 108.0));
        driver.choose("Undo");
        driver.choose("Undo");
        QCOMPARE(layerList(driver).item(0)->text(), "barn");
        driver.choose("Undo");
        QVERIFY(dock.isHidden() && !driver.window.isWindowModified());
    }

    void clicksPlaceCopiesAndADragIsOneStepThatRebuildsNothingElse()
    {
        Driver driver;
        driver.openRidge();
        addFromMenu(driver, driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 108})));
        driver.choose("Swap Map and 3D View");
        placeShapes(driver, "Wind Turbine", {{1100, 2300}, {1200, 2300}, {1250, 2100}});
        QCOMPARE(specsIn(driver).size(), 2U);
        const std::vector<MapPoint> before = specsIn(driver)[1].placement.at;
        QCOMPARE(before.size(), 3U);
        QVERIFY(isNear(before[1], {1200, 2300}, 2.0));

        const auto detail = driver.document.detail();
        const auto barn = driver.document.world().layers()[0].content;
        std::ignore = driver.mapColourAt({1050, 2050});
        const int shadings = driver.map.reliefCount();
        driver.drag(driver.map, driver.onMap(before[1]), driver.onMap({1160, 2360}));
        QVERIFY(isNear(specsIn(driver)[1].placement.at[1], {1160, 2360}, 3.0));
        QVERIFY(specsIn(driver)[1].placement.at[0] == before[0]);
        std::ignore = driver.mapColourAt({1050, 2050});
        QCOMPARE(driver.map.reliefCount(), shadings);
        QVERIFY(driver.document.detail() == detail && driver.document.world().layers()[0].content == barn);

        driver.choose("Undo");
        QVERIFY(specsIn(driver)[1].placement.at == before);
        driver.click(driver.map, driver.onMap(before[0]), Qt::RightButton);
        QVERIFY(specsIn(driver)[1].placement.at == std::vector(before.begin() + 1, before.end()));
    }

    void dragInThe3dViewMovesOnlyWithTheToolInHand()
    {
        Driver driver;
        driver.openRidge({{"mode", "fly"}, {"above", "40"}, {"pitch", "-30"}});
        const QPoint middle = driver.view.rect().center();
        driver.choose("House");
        driver.click(driver.view, middle);
        QVERIFY(isNear(specsIn(driver).at(0).placement.at.at(0), {1200, 2200 + 40 * std::sqrt(3.0)}, 1.0));

        const MapPoint before = specsIn(driver)[0].placement.at[0];
        driver.drag(driver.view, middle - QPoint(0, 10), middle + QPoint(100, -10));
        const MapPoint after = specsIn(driver)[0].placement.at[0];
        const double metresPerPixel = 2 * 80 * std::tan(glm::radians(driver.settings().fov / 2)) / driver.view.height();
        QVERIFY(isNear(after, {before.x + 100 * metresPerPixel, before.y}, 2.0));
        QVERIFY(near(driver.readout().attitude.heading, 0.0));

        driver.tap(Qt::Key_Escape);
        driver.drag(driver.view, middle + QPoint(100, -10), middle + QPoint(160, -10));
        QVERIFY(specsIn(driver)[0].placement.at[0] == after && driver.readout().attitude.heading > 1.0);
    }

    void fieldsSizeATurbineAndFitASmallScreen()
    {
        Driver driver;
        driver.window.resize(1366, 700);
        driver.openRidge();
        placeShapes(driver, "Wind Turbine", {{1100, 2300}});
        driver.type("layer-position", "1150, 2250");
        driver.type("layer-heading", "-90");
        driver.type("layer-above", "200 cm");
        driver.type("layer-hub", "80");
        driver.type("layer-rotor", "100");

        const auto object = [&] { return driver.document.world().layers()[0].content->objects()[0]; };
        QVERIFY(near(object().hub.z, 182.0) && near(object().tip.z, 232.0));
        QVERIFY(specsIn(driver)[0].placement.at[0] == MapPoint({1150, 2250}));
        QCOMPARE(specsIn(driver)[0].placement.heading, 270.0);

        driver.type("layer-hub", "tall");
        QVERIFY(driver.viewport.notice().contains("“tall”") && near(object().hub.z, 182.0));
        driver.type("layer-hub", "30");
        QVERIFY(driver.textOf("layer-warnings").contains("no turbine has a rotor"));
        driver.choose("Undo");
        QVERIFY(driver.textOf("layer-warnings").isEmpty());

        auto* scroll = driver.find<QWidget>("layers-dock").findChild<QScrollArea*>();
        QCOMPARE(driver.window.size(), QSize(1366, 700));
        QVERIFY(scroll->widget()->width() <= scroll->viewport()->width());
    }

    void heightFromAnAttributeMakesBuildings()
    {
        Driver driver;
        driver.openRidge();
        addFromMenu(driver, driver.write("town.geojson", townFeatures));
        QVERIFY(near(heightAt(driver, {1060, 2060}), 100.0));

        driver.type("layer-height", "storeys_m");
        waitForLayers(driver);
        QVERIFY(near(heightAt(driver, {1060, 2060}), 112.0));
        driver.click("layer-solid");
        QVERIFY(near(heightAt(driver, {1060, 2060}), 100.0));
    }

    void viewerStaysPutUnlessASolidHoldsIt()
    {
        Driver driver;
        driver.openRidge();
        addFromMenu(driver, driver.write("bridge.ply", boxModel({1190, 2190, 110}, {1210, 2210, 111})));
        QVERIFY(near(driver.readout().groundZ, 100.0));

        addFromMenu(driver, driver.write("block.ply", boxModel({1195, 2195, 100}, {1205, 2205, 120})));
        QVERIFY(near(driver.readout().groundZ, 120.0) && near(driver.readout().point.x, 1200.0));

        // The debugger asks about the face underfoot, which the terrain does not have.
        driver.choose("Watch the Walk");
        QVERIFY(captionOf(driver).contains(QRegularExpression("Over face [23] of block")));
        driver.choose("Remove Layer");
        QVERIFY(near(driver.readout().groundZ, 111.0));
    }

    void roofHasNoBilinearBlend()
    {
        Driver driver;
        driver.openRidge({{"interpolation", "bilinear"}});
        driver.choose("Watch the Walk");
        QVERIFY(captionOf(driver).contains("lerp"));

        addFromMenu(driver, driver.write("block.ply", boxModel({1195, 2195, 100}, {1205, 2205, 120})));
        QVERIFY(near(driver.readout().z, 120.0 + 1.7));
        QVERIFY(captionOf(driver).contains("of block") && !captionOf(driver).contains("lerp"));
    }

    void dropAsksOnlyWhenItIsUnclear()
    {
        Driver driver;
        driver.openRidge();
        const auto terrain = driver.document.snapshot().terrain;
        dropAndWait(driver, driver.write("town.geojson", townFeatures));
        dropAndWait(driver, driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 108})));
        QCOMPARE(specsIn(driver).size(), 2U);

        // One that was made about its own origin waits for a click.
        dropAndWait(driver, driver.write("shed.ply", boxModel({-2, -2, 0}, {2, 2, 3})));
        QVERIFY(driver.textOf("condition").contains("Click to place “shed”"));
        driver.click(driver.map, driver.onMap({1250, 2350}));
        QVERIFY(near(heightAt(driver, specsIn(driver).at(2).placement.at.at(0)), 103.0));

        const QString survey = driver.write("survey.ply", boxModel({1000, 2000, 90}, {1300, 2300, 95}));
        driver.dialogs.clickButton("Add");
        dropAndWait(driver, survey);
        QCOMPARE(specsIn(driver).size(), 4U);
        QVERIFY(driver.document.snapshot().terrain == terrain);

        dropAndWait(driver, driver.write("broken.shp", "nothing"));
        QVERIFY(driver.viewport.notice().contains("broken.shp") && specsIn(driver).size() == 4);

        driver.dialogs.clickButton("Replace");
        driver.dialogs.clickButton("Discard");
        dropAndWait(driver, survey);
        QVERIFY(driver.document.terrain().name == "survey.ply" && specsIn(driver).empty());
    }

    void layersFollowTheirFilesAndOutliveTheTerrain()
    {
        Driver driver;
        driver.openRidge();
        addFromMenu(driver, driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 108})));
        placeShapes(driver, "Mast", {{1100, 2300}});
        const auto mast = driver.document.world().layers()[1].content;

        driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 115.5}));
        EVENTUALLY(near(heightAt(driver, {1110, 2110}), 115.5));
        QVERIFY(driver.document.world().layers()[1].content == mast);

        dropAndWait(driver, driver.writePhoto("photo.png"));
        QVERIFY(driver.document.terrain().drape && driver.document.terrain().name == "ridge.asc");
        QVERIFY(near(heightAt(driver, {1110, 2110}), 115.5));

        driver.dialogs.clickButton("Keep");
        dropAndWait(driver, driver.write("finer.asc", Driver::ridgeGrid(101)));
        QVERIFY(driver.document.terrain().name == "finer.asc" && specsIn(driver).size() == 2);
        QVERIFY(near(heightAt(driver, {1110, 2110}), 115.5));

        driver.write("barn.ply", "");
        EVENTUALLY(driver.viewport.notice().contains("The layer stays as it was"));
        QVERIFY(near(heightAt(driver, {1110, 2110}), 115.5));
    }

    void missingFileIsNamedKeptAndLocated()
    {
        Driver driver;
        driver.openRidge();
        addFromMenu(driver, driver.write("barn.ply", boxModel({1100, 2100, 100}, {1120, 2120, 108})));
        placeShapes(driver, "Mast", {{1100, 2300}});
        const std::filesystem::path scene = toPath(driver.pathOf("site.fellwalk"));
        driver.document.saveScene(scene);
        driver.openRidge();
        QVERIFY(QFile::rename(driver.pathOf("barn.ply"), driver.pathOf("moved.ply")));

        dropAndWait(driver, pathText(scene));
        QVERIFY(driver.viewport.notice().contains("barn.ply") && driver.document.world().layers().at(1).content);
        driver.choose("Save Scene");
        QCOMPARE(readScene(scene).layers.at(0).source.file.filename(), "barn.ply");

        driver.dialogs.chooseFile(driver.pathOf("moved.ply"));
        driver.click("offer");
        EVENTUALLY(near(heightAt(driver, {1110, 2110}), 108.0));
        QVERIFY(driver.window.isWindowModified());
    }

    void layersAreInTheRecoveryFile()
    {
        Driver driver;
        driver.openRidge();
        placeShapes(driver, "Tree", {{1100, 2300}, {1150, 2300}});
        EVENTUALLY(driver.autosave.isUpToDate());

        QDirIterator files(qEnvironmentVariable("XDG_DATA_HOME"), {"scene.fellwalk"}, QDir::Files,
                           QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        QVERIFY(readScene(toPath(files.next())).layers == specsIn(driver));
    }

    void toolbarStartsTheTools()
    {
        Driver driver;
        driver.window.resize(laptop);
        driver.openRidge();
        const auto pressButton = [&](const QString& text) {
            const QList<QToolButton*> buttons = driver.find<QToolBar>("toolbar").findChildren<QToolButton*>();
            const auto button = std::ranges::find(buttons, text, &QToolButton::text);
            QVERIFY2(button != buttons.end() && (*button)->isVisible(), qPrintable(text));
            driver.click(**button, {8, 8});
        };
        const auto& dock = driver.find<QWidget>("tools-dock");

        pressButton("Measure");
        QVERIFY(driver.find<QAction>("Measure").isChecked());
        EVENTUALLY(dock.isVisible() && dock.height() < 200);
        pressButton("Route");
        QVERIFY(driver.find<QAction>("Edit Route").isChecked());
        EVENTUALLY(dock.height() > 250);

        // The room that the profile took is given back.
        pressButton("Viewshed");
        EVENTUALLY(driver.document.markup().viewshed != nullptr && dock.height() < 200);
    }

    void windowStartsMaximisedOnlyWhereItWouldNotFit()
    {
        const auto startsMaximised = [] {
            Workspace workspace;
            return MainWindow(workspace).isMaximized();
        };
        QSettings().clear();
        QVERIFY(!startsMaximised());

        // The docks are sized by the font, so a huge one makes any screen small.
        const auto restoreFont = qScopeGuard([font = QApplication::font()] { QApplication::setFont(font); });
        QApplication::setFont(QFont(QApplication::font().family(), 200));
        QVERIFY(startsMaximised());
    }

    void everyDockPageMenuAndDialogFitsALaptop()
    {
        Driver driver;
        driver.window.resize(laptop);
        driver.openRidge({{"drape", driver.writePhoto("a photo with a very long name.png").toStdString()}});
        placeShapes(driver, "Wind Turbine", {{1100, 2300}});
        driver.choose("Add Viewpoint");
        driver.document.annotationModel().edit("Add", [](SceneAnnotations& annotations) {
            annotations.routes.push_back({"Flight", {{{{1010.0, 2010.0}, 120.0}, {{1500.0, 2010.0}, 300.0}}}, true});
        });
        driver.choose("Map Visibility");
        EVENTUALLY(driver.document.markup().viewshed != nullptr);

        auto& tools = driver.find<QWidget>("tools-dock");
        for (QTabWidget* tabs : tools.findChildren<QTabWidget*>()) {
            for (int page = 0; page < tabs->count(); ++page) {
                tabs->setCurrentIndex(page);
                EVENTUALLY(driver.viewport.height() >= 250);
                verifyNothingIsCutOff(driver.window);
            }
            tabs->setCurrentIndex(5);  // the routes, which hold the other tabs
        }

        driver.find<QWidget>("properties-dock").raise();
        for (QLabel* label : driver.find<QWidget>("properties-dock").findChildren<QLabel*>()) {
            if (!label->isHidden()) {
                driver.reveal(*label);
            }
        }
        verifyNothingIsCutOff(driver.window);
        QCOMPARE(driver.window.size(), laptop);

        for (const QMenu* menu : driver.window.findChildren<QMenu*>()) {
            QVERIFY2(menu->sizeHint().height() < laptop.height() - 100, qPrintable(menu->title()));
        }
        for (const QString entry : {"Export Picture", "Export All Viewpoints", "Export Film", "Export Heightmap",
                                    "Export Mesh", "Edit Viewpoint", "Route's Colour", "Open", "About Fellwalk"}) {
            driver.dialogs.expect([](QDialog& dialog) {
                verifyNothingIsCutOff(dialog);
                dialog.reject();
            });
            driver.choose(entry);
        }
        driver.choose("Controls");
        verifyNothingIsCutOff(*driver.window.findChild<QTextBrowser*>()->window());
    }
};

WINDOW_TEST_MAIN(LayersTest)
#include "layers_test.moc"
