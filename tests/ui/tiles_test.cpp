#include "tests/ui/driver.h"
#include "tests/ui/layer_steps.h"
#include "ui/document/file_watcher.h"
#include "ui/widgets/display_text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>

using namespace fellwalk;

namespace {

/// Ridges side by side from x = 1000, each 41 samples wide and 10 m higher than the last.
QStringList writeTiles(const Driver& driver, int count)
{
    QDir(driver.pathOf({})).mkdir("tiles");
    QStringList paths;
    for (int index = 0; index < count; ++index) {
        QByteArray grid = Driver::ridgeGrid(100 + 10 * index);
        grid.replace("xllcenter 1000", "xllcenter " + QByteArray::number(1000 + 410 * index));
        paths << driver.write(QString("tiles/%1.asc").arg(index), grid);
    }
    return paths;
}

int columnsOf(const Driver& driver)
{
    return driver.document.terrain().surface->lattice()->columns();
}

}  // namespace

class TilesTest : public QObject {
    Q_OBJECT

private slots:
    void wideMosaicOpensAsAPreviewAndIsThenReadWhole()
    {
        Driver driver;
        const QStringList tiles = writeTiles(driver, 2);
        const QString far = driver.write(
            "far.asc",
            Driver::ridgeGrid().replace("center 1000", "center 60000").replace("center 2000", "center 61000"));
        driver.loader.open(toPath(tiles[0]), {{"at", "1500,2200"}}, {}, {toPath(tiles[1]), toPath(far)});
        QVERIFY(QSignalSpy(&driver.loader, &SceneLoader::opened).wait(patience));
        QVERIFY(driver.document.report().isPreview && driver.document.terrain().tiles);
        QVERIFY(near(driver.readout().groundZ, 110.0));

        EVENTUALLY(!driver.document.terrain().tiles);
        QVERIFY(!driver.document.report().isPreview);
        QVERIFY(near(driver.readout().point.x, 1500.0) && near(driver.readout().groundZ, 110.0));
    }

    void foldersAndSeveralFilesOpenAsOneTerrain()
    {
        Driver driver;
        const QStringList tiles = writeTiles(driver, 4);
        driver.drop(driver.pathOf("tiles"));
        driver.waitUntilLoaded();
        QCOMPARE(columnsOf(driver), 4 * 41);

        driver.dialogs.expect([&](QDialog& dialog) {
            dynamic_cast<QFileDialog&>(dialog).setDirectory(driver.pathOf("tiles"));
            dialog.findChild<QLineEdit*>()->setText(R"("0.asc" "1.asc" "2.asc")");
            dialog.accept();
        });
        driver.choose("Open");
        driver.waitUntilLoaded();
        QCOMPARE(columnsOf(driver), 3 * 41);

        driver.dialogs.chooseFile(driver.pathOf("tiles"));
        driver.choose("Open Folder");
        driver.waitUntilLoaded();
        QCOMPARE(columnsOf(driver), 4 * 41);

        driver.drop(tiles.mid(1, 2));
        driver.waitUntilLoaded();
        QCOMPARE(columnsOf(driver), 2 * 41);

        // A reload and a scene keep them all.
        driver.choose("Reload");
        driver.waitUntilLoaded();
        QCOMPARE(columnsOf(driver), 2 * 41);
        driver.document.saveScene(toPath(driver.pathOf("site.fellwalk")));
        QVERIFY(driver.read("site.fellwalk").contains(R"("tiles/2.asc")"));
        const Scene scene = readScene(toPath(driver.pathOf("site.fellwalk")));
        QVERIFY(scene.source == Source(toPath(tiles[1])) && scene.moreFiles == MoreFiles{toPath(tiles[2])});
    }

    void oneTileOffersItsNeighboursAndTheViewerStays()
    {
        Driver driver;
        driver.drop(writeTiles(driver, 3).front());
        driver.waitUntilLoaded();
        EVENTUALLY(driver.viewport.notice().contains("2 more tiles"));

        driver.click("offer");
        EVENTUALLY(columnsOf(driver) == 3 * 41);
        QVERIFY(near(driver.readout().point.x, 1200.0) && near(driver.readout().point.y, 2200.0));
    }

    void theCrsFieldSearchesByName()
    {
        Driver driver;
        driver.openRidge();
        auto& field = driver.find<QLineEdit>("crs");
        driver.reveal(field);
        field.setFocus();
        QTest::keyClicks(&field, "grid british osgb36");

        QAbstractItemView* popup = field.completer()->popup();
        EVENTUALLY(popup->isVisible() && popup->model()->rowCount() > 0);
        QCOMPARE_LE(popup->geometry().right(), field.mapToGlobal(field.rect().topRight()).x());
        QTest::keyClick(popup, Qt::Key_Down);
        QTest::keyClick(popup, Qt::Key_Return);
        EVENTUALLY(driver.document.report().crsName.starts_with("OSGB36 / British National Grid"));
        QCOMPARE(driver.settings().import.crs, "EPSG:27700");
    }

    void aTileWithNoWatchOfItsOwnIsSeenToGo()
    {
        const Driver driver;
        const QStringList tiles = writeTiles(driver, 100);
        std::vector<std::filesystem::path> paths;
        std::ranges::transform(tiles, std::back_inserter(paths), toPath);

        FileWatcher watcher;
        const QSignalSpy changes(&watcher, &FileWatcher::changed);
        watcher.watch(paths);
        QVERIFY(watcher.watchCount() < 40);
        QFile::remove(tiles.front());
        EVENTUALLY(!changes.isEmpty());
    }

    void layersAndRoutesThatAreDroppedWithTilesGoOnThem()
    {
        Driver driver;
        driver.openRidge();
        const QString hike = driver.write("hike.geojson", R"({"type": "LineString",
                                                              "coordinates": [[1500, 2100], [1520, 2110]]})");
        driver.drop(QStringList{driver.write("town.geojson", townFeatures)} + writeTiles(driver, 2) << hike);
        EVENTUALLY(driver.document.annotations().routes.size() == 1);
        QCOMPARE(specsIn(driver).size(), 1);
        QCOMPARE(driver.document.terrain().surface->lattice()->columns(), 82);

        // On a map of the whole terrain it would be a speck.
        QVERIFY(driver.map.rect().contains(driver.onMap({1500, 2100})));
        QCOMPARE_GT(driver.onMap({1520, 2110}).x() - driver.onMap({1500, 2100}).x(), 60);
    }

    void filesPassedOverDoNotPushTheControlsDown()
    {
        Driver driver;
        writeTiles(driver, 2);
        driver.write("tiles/licence.pdf", "%PDF");
        driver.loader.open(toPath(driver.pathOf("tiles")));
        driver.waitUntilLoaded();
        QVERIFY(!driver.textOf("terrain-summary").contains("licence.pdf"));

        auto& notes = driver.find<QLabel>("terrain-notes");
        QVERIFY(!notes.isVisible());
        driver.reveal(notes);
        QVERIFY(notes.isVisible() && notes.text().contains("licence.pdf"));
    }
};

WINDOW_TEST_MAIN(TilesTest)
#include "tiles_test.moc"
