#include "core/analysis/reach.h"
#include "core/analysis/sun_day.h"
#include "core/io/load.h"
#include "core/terrain/splat.h"
#include "tests/ui/driver.h"
#include "ui/views/legend_card.h"
#include "ui/widgets/display_text.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

using namespace fellwalk;

namespace {

/// Goes down a list with the keys, as far as the entry that holds `words`.
void pickEntry(QWidget& parent, const QString& list, const QString& words)
{
    auto* box = parent.findChild<QComboBox*>(list);
    QTest::keyClick(box, Qt::Key_Home);
    for (int tries = box->count(); tries > 0 && !box->currentText().contains(words); --tries) {
        QTest::keyClick(box, Qt::Key_Down);
    }
    QVERIFY2(box->currentText().contains(words), qPrintable(words));
}

void retype(QWidget& dialog, const QString& control, const QString& text)
{
    auto* field = dialog.findChild<QWidget*>(control);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Tab);
}

QPushButton* exportButtonOf(QDialog& dialog)
{
    return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
}

/// Fills in the dialog of an entry of File > Export, and names the file.
void startGroundExport(Driver& driver, const QString& entry, const QString& name, const DialogAnswers::Answer& fillIn)
{
    driver.dialogs.expect([&fillIn](QDialog& dialog) {
        fillIn(dialog);
        QTest::mouseClick(exportButtonOf(dialog), Qt::LeftButton);
    });
    driver.dialogs.chooseFile(driver.pathOf(name));
    driver.choose(entry);
}

double topOfFile(const QString& path, const MapPoint& point, const SettingValues& flags = {})
{
    Settings settings;
    writeSettings(flags, settings);
    const std::shared_ptr<const Terrain> terrain = loadTerrain(toPath(path), settings.import).terrain;
    const std::optional<SurfacePoint> top = terrain->surface->topAt(terrain->frame.toLocal(point));
    return top ? terrain->surface->position(*top).z : std::nan("");
}

/// NoGround until it has been mapped.
Sight reachShownAt(Driver& driver, const MapPoint& point)
{
    const std::shared_ptr<const Viewshed> map = driver.document.markup().viewshed;
    if (!map) {
        return Sight::NoGround;
    }
    const glm::ivec2 sample = glm::round(map->layout.toIndex(driver.document.terrain().frame.toLocal(point)));
    return map->samples.at(static_cast<std::size_t>(sample.y) * map->columns + sample.x);
}

int countSunlitPixels(const QImage& picture)
{
    int count = 0;
    for (int pixel = 0; pixel < picture.width() * picture.height(); ++pixel) {
        count += picture.pixelColor(pixel % picture.width(), pixel / picture.width()) == toQt(ink::sunlit) ? 1 : 0;
    }
    return count;
}

}  // namespace

/// Terrain to and from game engines, and the tools for reach and sunlight.
class GameEnginesTest : public QObject {
    Q_OBJECT

private slots:
    void heightmapGoesOutForEachEngineWithItsNumbers()
    {
        Driver driver;
        driver.openRidge();
        const auto exportFor = [&](const QString& engine, const QString& name) {
            startGroundExport(driver, "Export Heightmap", engine,
                              [&](QDialog& dialog) { pickEntry(dialog, "ground-engine", engine); });
            EVENTUALLY(driver.textOf("announcement") == "Saved " + name);
        };

        exportFor("Unreal", "Unreal.png");
        QCOMPARE(QImage(driver.pathOf("Unreal.png")).size(), QSize(127, 127));
        QCOMPARE(driver.textOf("unreal Scale X"), "317.46032");

        driver.find<QDialog>("engine-numbers").close();
        exportFor("Unity", "Unity.raw");
        QCOMPARE(driver.read("Unity.raw").size(), 65 * 65 * 2);
        const QStringList numbers{driver.textOf("unity Size X"), driver.textOf("unity Size Y"),
                                  driver.textOf("unity Size Z"), driver.textOf("unity Position Y")};
        QCOMPARE(numbers.join(','), "400,50,400,100");
        QVERIFY(near(topOfFile(driver.pathOf("Unity.raw"), {300, 200}, {{"engine-scale", "unity:400,50,400,100"}}),
                     150.0, 1e-3));

        driver.find<QDialog>("engine-numbers").close();
        exportFor("Godot", "Godot.exr");
        auto& sheet = driver.find<QDialog>("engine-numbers");
        QTest::mouseClick(sheet.findChild<QDialogButtonBox*>()->buttons().back(), Qt::LeftButton);
        QVERIFY2(QGuiApplication::clipboard()->text().contains("Vertex spacing: 1.56863\n"),
                 qPrintable(QGuiApplication::clipboard()->text()));
    }

    void boundsAndSamplesAreCheckedAsTheyAreTyped()
    {
        Driver driver;
        driver.openRidge();
        startGroundExport(driver, "Export Heightmap", "part", [](QDialog& dialog) {
            retype(dialog, "ground-bounds", "1250, 2100, 1350");
            QVERIFY(!exportButtonOf(dialog)->isEnabled());
            retype(dialog, "ground-bounds", "1250, 2100, 1350, 2150");
            QVERIFY(dialog.findChild<QLabel*>("ground-summary")->text().contains("11 by 6 samples"));
            retype(dialog, "ground-samples", "1x9");
            QVERIFY(!exportButtonOf(dialog)->isEnabled());
            retype(dialog, "ground-samples", "21x3");
        });
        EVENTUALLY(driver.textOf("announcement") == "Saved part.tif");
        QVERIFY(near(topOfFile(driver.pathOf("part.tif"), {1295, 2120}), 125.0));
        QVERIFY(std::isnan(topOfFile(driver.pathOf("part.tif"), {1245, 2120})));
    }

    void meshGoesOutInEachFormat()
    {
        Driver driver;
        driver.openRidge({{"drape", driver.writePhoto("photo.png").toStdString()}});
        for (const QString& format : QStringList{"glb", "obj", "stl"}) {
            startGroundExport(driver, "Export Mesh", "ridge", [&](QDialog& dialog) {
                pickEntry(dialog, "ground-format", format);
                pickEntry(dialog, "ground-area", "square around me");
                retype(dialog, "ground-width", "300");
                retype(dialog, "ground-max-error", "20 cm");
                dialog.findChild<QCheckBox*>("ground-at-origin")->click();
            });
            EVENTUALLY(driver.textOf("announcement").startsWith("Saved ridge." + format));
            QVERIFY(near(topOfFile(driver.pathOf("ridge." + format), {95, 149}), 125.0, 0.2));
            QVERIFY(std::isnan(topOfFile(driver.pathOf("ridge." + format), {95, 151})));
        }
        QVERIFY(!QImage(driver.pathOf("ridge_drape.png")).isNull());
    }

    void exportShowsProgressAndACancelledOneLeavesNothing()
    {
        Driver driver;
        driver.openRidge();
        const QStringList before = QDir(driver.pathOf("")).entryList();
        startGroundExport(driver, "Export Heightmap", "vast",
                          [](QDialog& dialog) { retype(dialog, "ground-samples", "8129x8129"); });
        EVENTUALLY(driver.textOf("stage-of-exporting") == "Resampling");
        QTest::mouseClick(&driver.find<QToolButton>("cancel-exporting"), Qt::LeftButton);
        EVENTUALLY(driver.textOf("announcement") == "Export cancelled");

        startGroundExport(driver, "Export Mesh", "small", [](QDialog&) {});
        EVENTUALLY(driver.textOf("announcement").startsWith("Saved small.glb"));
        QFile::remove(driver.pathOf("small.glb"));
        QCOMPARE(QDir(driver.pathOf("")).entryList(), before);
    }

    void enginesScaleAndDrapeAreRememberedForTheFile()
    {
        Driver driver;
        QImage levels(33, 33, QImage::Format_Grayscale16);
        levels.fill(40000U);
        QVERIFY(levels.save(driver.pathOf("island.png")) && levels.save(driver.pathOf("other.png")));
        const auto openFile = [&](const QString& name, const Flags& flags = {}) {
            driver.loader.open(toPath(driver.pathOf(name)), flags);
            driver.waitUntilLoaded();
        };
        const auto width = [&] { return driver.document.terrain().surface->bounds().size().x; };

        openFile("island.png", {{"drape", driver.writePhoto("photo.png").toStdString()}});
        driver.reveal(driver.find<QComboBox>("engine-scale"));
        pickEntry(driver.window, "engine-scale", "Unreal");
        driver.waitUntilLoaded();
        driver.type("engine-scale-1", "250");
        EVENTUALLY(near(width(), 80.0));
        QVERIFY(near(driver.readout().groundZ, (40000 - 32768) / 128.0, 1e-3));

        openFile("other.png");
        QVERIFY(!driver.settings().import.engineScale && !driver.document.terrain().drape);
        openFile("island.png");
        QVERIFY(near(width(), 80.0) && driver.document.terrain().drape);

        QFile::remove(driver.pathOf("photo.png"));
        openFile("island.png");
        QVERIFY(near(width(), 80.0) && !driver.document.terrain().drape);
        openFile("island.png", {{"cell-size", "3"}});
        QVERIFY(near(width(), 96.0) && !driver.settings().import.engineScale);
    }

    void reachIsShadedAndFollowsTheWalkersRules()
    {
        Driver driver;
        driver.openRidge();
        const QColor bare = driver.mapColourAt({1100.0, 2100.0});
        driver.choose("Reach from Here");
        EVENTUALLY(reachShownAt(driver, {1100, 2100}) == Reach::reached);
        QCOMPARE(reachShownAt(driver, {1350, 2100}), Reach::unreached);
        EVENTUALLY(driver.mapColourAt({1100.0, 2100.0}) != bare);
        QVERIFY(driver.view.findChild<LegendCard*>()->labels().contains("Within reach"));

        driver.type("reach-max-slope", "80");
        EVENTUALLY(reachShownAt(driver, {1350, 2100}) == Reach::reached);

        driver.dialogs.chooseFile(driver.pathOf("reach"));
        driver.find<QAction>("Export Reach").trigger();
        EVENTUALLY(driver.textOf("announcement") == "Saved reach.tif");
        driver.find<QAction>("Clear Reach").trigger();
        EVENTUALLY(!driver.document.markup().viewshed);
    }

    void pitIsMarkedAndCanBeVisited()
    {
        Driver driver;
        const QByteArray ledge =
            "v 0 0 2\nv 10 0 2\nv 10 10 2\nv 0 10 2\nv 10 0 0\nv 30 0 0\nv 30 10 0\nv 10 10 0\nf 1 2 3 4\nf 5 6 7 8\n";
        driver.loader.open(toPath(driver.write("ledge.obj", ledge)), {{"at", "5,5"}});
        driver.waitUntilLoaded();
        driver.choose("Reach from Here");
        EVENTUALLY(reachShownAt(driver, {20, 5}) == Reach::unreached);

        driver.type("reach-drop-height", "3");
        EVENTUALLY(reachShownAt(driver, {20, 5}) == Reach::inPit);
        driver.find<QAction>("Next Pit").trigger();
        QCOMPARE(driver.textOf("reach-findings"), "Pit 1 of 1: 200 m².");
        QVERIFY(near(driver.readout().groundZ, 0.0));
    }

    void sunPathIsDrawnAndItsTimesFollowTheViewer()
    {
        // From 100 m west of the ridge, its crest is 25.8 degrees up, which the sun takes 103 minutes to climb.
        Driver driver;
        driver.openRidge({{"location", "0,0"}, {"time", "2020-03-20T12:00Z"}});
        driver.choose("Sun Path");
        EVENTUALLY(driver.textOf("sun-findings").startsWith("In sight 07:50 to 18:"));
        EVENTUALLY(driver.document.markup().sunDay != nullptr);
        QCOMPARE(countSunlitPixels(driver.view.screenshot()), 0);

        driver.find<QAction>("Go to First Sun").trigger();
        QVERIFY(near(driver.readout().attitude.heading, 90.0, 0.2) && near(driver.readout().attitude.pitch, 25.8, 0.1));
        QVERIFY(near(driver.document.snapshot().sun.elevation, 25.8, 0.1));
        const QImage picture = driver.view.screenshot();
        const int half = picture.height() / 2;
        QVERIFY(countSunlitPixels(picture.copy(0, 0, picture.width(), half)) > half);
        QCOMPARE(countSunlitPixels(picture.copy(0, half + half / 10, picture.width(), half)), 0);

        driver.document.goTo(Spot{{1390.0, 2200.0}, {}});
        EVENTUALLY(driver.textOf("sun-findings").startsWith("In sight 06:05 to 16:14"));
        driver.choose("Sun Path");
        EVENTUALLY(!driver.document.markup().sunDay);
    }

    void masksAreJoinedAsTheHeightmapsTilesAre_data()
    {
        QTest::addColumn<bool>("runsNorth");
        QTest::addColumn<bool>("isSplat");
        QTest::newRow("splat map, y south") << false << true;
        QTest::newRow("splat map, y north") << true << true;
        QTest::newRow("colour map, y north") << true << false;
    }

    void masksAreJoinedAsTheHeightmapsTilesAre()
    {
        QFETCH(const bool, runsNorth);
        QFETCH(const bool, isSplat);
        QImage heights(33, 33, QImage::Format_Grayscale16);
        QImage mask(33, 33, QImage::Format_RGB32);
        for (int row = 0; row < 33; ++row) {
            for (int column = 0; column < 33; ++column) {
                const auto level = static_cast<quint16>(20000 + 30 * row * row + 100 * column);
                heights.setPixelColor(column, row, QRgba64::fromRgba64(level, level, level, 65535));
                mask.setPixel(column, row, qRgb(7 * column, 7 * row, 0));
            }
        }

        Driver driver;
        QDir(driver.pathOf({})).mkdir("isle");
        for (const QPoint tile : {QPoint(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            const QString number = QString("_x%1_y%2.png").arg(tile.x()).arg(runsNorth ? 1 - tile.y() : tile.y());
            const QRect part(16 * tile, QSize(17, 17));
            QVERIFY(heights.copy(part).save(driver.pathOf("isle/height" + number)));
            QVERIFY(mask.copy(part).save(driver.pathOf("isle/splat" + number)));
        }
        driver.loader.open(toPath(driver.pathOf("isle")), {{"quality", "low"}});
        driver.waitUntilLoaded();

        const QString oneTile = driver.pathOf("isle/splat_x1_y0.png");
        if (isSplat) {
            driver.drop(oneTile);
        } else {
            driver.document.settingsModel().set("drape", oneTile.toStdString());
        }
        EVENTUALLY(isSplat ? !!driver.document.terrain().splat : !!driver.document.terrain().drape);

        const Terrain& terrain = driver.document.terrain();
        const Image& joined = isSplat ? terrain.splat->weights.image : terrain.drape->image;
        QCOMPARE(QSize(joined.width, joined.height), mask.size());
        for (int pixel = 0; pixel < 33 * 33; ++pixel) {
            const Rgba& colour = joined.pixels[static_cast<std::size_t>(pixel)];
            QCOMPARE(qRgb(colour.r, colour.g, colour.b), mask.pixel(pixel % 33, pixel / 33));
        }
    }
};

WINDOW_TEST_MAIN(GameEnginesTest)
#include "engines_test.moc"
