#include "core/io/media/file_names.h"
#include "tests/support/streamed.h"
#include "tests/support/terrains.h"
#include "tests/ui/driver.h"
#include "ui/document/preferences.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QScopeGuard>
#include <QSpinBox>

using namespace fellwalk;

namespace {

/// Controls by name, each with what to type or choose. A tick is clicked.
using Entries = QList<std::pair<QString, QString>>;

const Entries tiny{{"export-width", "96"}, {"export-height", "54"}};
const QString framesFormat = "A folder of PNG frames";

void enter(QWidget& control, const QString& text)
{
    QVERIFY2(control.isEnabled(), qPrintable(control.objectName()));
    if (qobject_cast<QCheckBox*>(&control) != nullptr) {
        QTest::keyClick(&control, Qt::Key_Space);
    } else if (auto* list = qobject_cast<QComboBox*>(&control)) {
        QTest::keyClick(list, Qt::Key_Home);
        for (int step = 0; step < list->count() && list->currentText() != text; ++step) {
            QTest::keyClick(list, Qt::Key_Down);
        }
        QCOMPARE(list->currentText(), text);
    } else {
        QTest::keyClick(&control, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&control, text);
        if (auto* number = qobject_cast<QAbstractSpinBox*>(&control)) {
            number->interpretText();
        }
    }
}

void fillIn(Driver& driver, const Entries& entries, const QString& button = "Export…")
{
    driver.dialogs.expect([entries, button](QDialog& dialog) {
        for (const auto& [name, text] : entries) {
            enter(*dialog.findChild<QWidget*>(name), text);
        }
        for (QPushButton* candidate : dialog.findChildren<QPushButton*>()) {
            if (candidate->text().remove('&') == button) {
                QTest::mouseClick(candidate, Qt::LeftButton);
            }
        }
    });
}

bool isExporting(Driver& driver)
{
    return driver.find<QWidget>("cancel-exporting").isVisible();
}

void exportTo(Driver& driver, const QString& entry, const QString& name)
{
    driver.dialogs.chooseFile(driver.pathOf(name));
    driver.choose(entry);
    EVENTUALLY(!isExporting(driver));
}

/// Hidden ones too.
QStringList filesIn(Driver& driver, const QString& folder = {})
{
    return QDir(driver.pathOf(folder)).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
}

void addViewpoints(Driver& driver, const std::vector<std::string>& names)
{
    driver.document.annotationModel().edit("Add", [&](SceneAnnotations& annotations) {
        for (const std::string& name : names) {
            const double x = 1100.0 + 240.0 * static_cast<double>(annotations.viewpoints.size() % 2);
            annotations.viewpoints.push_back({name, Mode::Walk, {Spot{{x, 2200.0}, {}}, {}, 90.0}});
        }
    });
}

QString probed(const QString& film)
{
    QProcess probe;
    probe.start("ffprobe", QString("-v error -count_frames -of csv=p=0 -show_entries "
                                   "stream=codec_name,width,height,nb_read_frames")
                                   .split(' ')
                               << film);
    probe.waitForFinished(patience);
    return probe.readAllStandardOutput().trimmed();
}

/// Until what it returns goes, programs are looked for in the driver's folder alone.
[[nodiscard]] auto searchOnlyIn(Driver& driver)
{
    const QByteArray usual = qgetenv("PATH");
    qputenv("PATH", driver.pathOf({}).toUtf8());
    return qScopeGuard([usual] { qputenv("PATH", usual); });
}

}  // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    void namesAreSafeAndDiffer()
    {
        const std::vector<std::string> titles{"../Tower", "tower", "Tower 2",   "a/b\\c:d\n",         "..",
                                              "nul",      "-rf",   "Pic d’Añá", std::string(300, 'x')};
        const std::vector<std::filesystem::path> names{"Tower.png",   "tower 2.png",     "Tower 2 2.png",
                                                       "a-b-c-d.png", "Unnamed.png",     "_nul.png",
                                                       "rf.png",      u8"Pic d’Añá.png", std::string(60, 'x') + ".png"};
        QCOMPARE(safeFileNames(titles, ".png"), names);
    }

    void pictureIsSavedWithoutTouchingTheView()
    {
        Driver driver;
        driver.openRidge({{"heading", "90"}});
        const Settings before = driver.settings();

        fillIn(driver, {{"export-width", "2100"},
                        {"export-height", "40"},
                        {"export-lens-tick", ""},
                        {"export-lens", "35"},
                        {"export-wireline", ""},
                        {"export-caption", ""}});
        exportTo(driver, "Export Picture", "wide.png");
        QCOMPARE(driver.textOf("announcement"), "Saved wide.png");
        const QImage picture(driver.pathOf("wide.png"));
        QCOMPARE(picture.size(), QSize(2100, 40));
        QCOMPARE(picture.pixelColor(0, 39), QColor(Qt::white));
        QVERIFY(driver.settings() == before);

        fillIn(driver, {{"export-projection", "Spherical panorama"}, {"export-width", "64"}});
        exportTo(driver, "Export Picture", "round.jpg");
        QCOMPARE(QImage(driver.pathOf("round.jpg")).size(), QSize(64, 32));
        QVERIFY(driver.read("round.jpg").contains("<GPano:PoseHeadingDegrees>90<"));
    }

    void pictureOfATerrainOnDiskWaitsForItsGround()
    {
        // A wall 700 m off is far too thin for the coarse tiles to have.
        const auto terrain =
            testing::gridTerrain(1001, 201, [](int column, int) { return column == 701 ? 90.0 : 0.0; });
        Driver driver;
        for (const bool isOnDisk : {false, true}) {
            PreparedScene prepared;
            prepared.scene.settings = testing::startAt(1, 100, 90);
            prepared.scene.settings.quality = Quality::Low;
            prepared.world = makeWorld(isOnDisk ? testing::streamedTerrain(*terrain) : terrain);
            prepared.detail = buildDetail(prepared.world->terrain());
            driver.document.adopt(prepared, {prepared.world, prepared.scene.settings}, SaveState::Saved);
            fillIn(driver, isOnDisk ? Entries() : tiny + Entries{{"export-lens-tick", ""}, {"export-lens", "100"}});
            exportTo(driver, "Export Picture", isOnDisk ? "disk.png" : "memory.png");
        }

        // In both, the wall hides the sky in the middle and not at the side.
        for (const QString name : {"disk.png", "memory.png"}) {
            const QImage picture(driver.pathOf(name));
            QVERIFY2(picture.pixelColor(48, 10).blue() + 20 < picture.pixelColor(0, 10).blue(), qPrintable(name));
        }
    }

    void viewpointKeepsItsEyeLensAndTimeAndIsNamedOnTheMap()
    {
        Driver driver;
        driver.openRidge({{"eye-height", "4"}, {"fov", "30"}});
        driver.choose("Add Viewpoint");
        QCOMPARE(driver.document.markup().markers.at(0).name, "Viewpoint 1");
        driver.document.settingsModel().set("eye-height", "2");
        driver.document.settingsModel().set("fov", "70");
        driver.choose("Next Viewpoint");
        QVERIFY(near(driver.readout().z, 104.0) && driver.settings().fov == 30.0);

        fillIn(driver,
               {{"viewpoint-eye-height", "9"},
                {"viewpoint-lens-tick", ""},
                {"viewpoint-lens", "85"},
                {"viewpoint-time", "2024-06-21T18:30Z"}},
               "OK");
        driver.choose("Edit Viewpoint");
        QVERIFY(near(driver.readout().z, 109.0) &&
                near(lensOfFov(driver.settings().fov, driver.settings().size), 85.0));
        QCOMPARE(formatInstant(driver.document.snapshot().sun.instant), "2024-06-21T18:30:00Z");

        driver.document.saveScene(driver.pathOf("site.fellwalk").toStdString());
        QCOMPARE(readScene(driver.pathOf("site.fellwalk").toStdString()).viewpoints,
                 driver.document.annotations().viewpoints);
    }

    void allViewpointsGoIntoOneFolder()
    {
        Driver driver;
        driver.openRidge();
        QVERIFY(!driver.find<QAction>("Export All Viewpoints").isEnabled());
        addViewpoints(driver, {"Gate", "../Tower"});
        QVERIFY(QDir(driver.pathOf({})).mkdir("views"));

        fillIn(driver, tiny);
        exportTo(driver, "Export All Viewpoints", "views");
        QCOMPARE(filesIn(driver, "views"), QStringList({"Gate.png", "Tower.png"}));
        QVERIFY(QImage(driver.pathOf("views/Gate.png")) != QImage(driver.pathOf("views/Tower.png")));

        driver.write("views/Gate.png", "mine");
        fillIn(driver, {});
        driver.dialogs.chooseFile(driver.pathOf("views"));
        driver.dialogs.clickButton("Cancel");
        driver.choose("Export All Viewpoints");
        QVERIFY(!isExporting(driver) && driver.read("views/Gate.png") == "mine");
    }

    void eachKindOfFilmIsWritten()
    {
        Driver driver;
        driver.openRidge();
        addViewpoints(driver, {"West", "East"});
        driver.document.annotationModel().edit("Add", [](SceneAnnotations& annotations) {
            annotations.routes.push_back({"Path", {{{{1100.0, 2100.0}, {}}, {{1105.0, 2100.0}, {}}}}});
        });

        fillIn(driver, tiny + Entries{{"film-source", "Route: Path"}, {"film-rate", "2"}, {"export-width", "95"}});
        exportTo(driver, "Export Film", "route.mp4");
        QCOMPARE(probed(driver.pathOf("route.mp4")), "h264,96,54,4");

        fillIn(driver, {{"film-source", "A tour of the viewpoints"},
                        {"film-seconds-tick", ""},
                        {"film-seconds", "1.5"},
                        {"film-format", "WebM"}});
        exportTo(driver, "Export Film", "tour.webm");
        QCOMPARE(probed(driver.pathOf("tour.webm")), "vp9,96,54,3");

        QVERIFY(QDir(driver.pathOf({})).mkdir("frames"));
        fillIn(driver, {{"film-source", "Your trail"}, {"film-format", framesFormat}});
        exportTo(driver, "Export Film", "frames");
        QVERIFY(driver.viewport.notice().contains("no trail yet"));
        driver.document.viewer().advance(1.0, {.forward = 1.0});
        fillIn(driver, {});
        exportTo(driver, "Export Film", "frames");
        QCOMPARE(filesIn(driver, "frames"), QStringList({"00000.png", "00001.png", "00002.png"}));

        // A shorter film leaves none of the longer one's frames.
        fillIn(driver, {{"film-source", "A script file"}, {"film-seconds-tick", ""}});
        driver.dialogs.chooseFile(driver.write("turn.json", R"({"version": 1, "steps": [{"seconds": 1, "yaw": 90}]})"));
        driver.dialogs.chooseFile(driver.pathOf("frames"));
        driver.dialogs.clickButton("Replace");
        driver.choose("Export Film");
        EVENTUALLY(!isExporting(driver));
        QCOMPARE(filesIn(driver, "frames"), QStringList({"00000.png", "00001.png"}));
    }

    void previewMovesTheViewAndLeavesTheViewer()
    {
        Driver driver;
        driver.openRidge();
        addViewpoints(driver, {"West", "East"});
        const Settings before = driver.settings();

        fillIn(driver, {{"film-seconds-tick", ""}, {"film-seconds", "3000"}}, "Preview");
        driver.choose("Export Film");
        EVENTUALLY(near(driver.readout().point.x, 1100.0));
        QVERIFY(driver.textOf("condition").startsWith("Previewing"));
        driver.tap(Qt::Key_Escape);
        QVERIFY(near(driver.readout().point.x, 1200.0) && driver.settings() == before);

        bool isBack = false;
        fillIn(driver, {{"film-seconds", "0.2"}}, "Preview");
        driver.dialogs.expect([&](QDialog& dialog) {
            isBack = dialog.windowTitle() == "Export Film";
            dialog.reject();
        });
        driver.choose("Export Film");
        EVENTUALLY(isBack);
        QVERIFY(near(driver.readout().point.x, 1200.0));
    }

    void cancelLeavesTheOldFileAndNothingElse_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("stage");
        QTest::newRow("old.mp4") << "Export Film" << "Frame";
        QTest::newRow("old.png") << "Export Picture" << "Drawing";
    }

    void cancelLeavesTheOldFileAndNothingElse()
    {
        QFETCH(QString, entry);
        QFETCH(QString, stage);
        Driver driver;
        driver.openRidge();
        addViewpoints(driver, {"West", "East"});
        const QString old = driver.write(QTest::currentDataTag(), "old");
        const QStringList before = filesIn(driver);

        fillIn(driver, entry == "Export Film" ? tiny + Entries{{"film-seconds-tick", ""}, {"film-seconds", "3000"}}
                                              : Entries{{"export-width", "32768"}, {"export-height", "32768"}});
        driver.dialogs.chooseFile(old);
        driver.choose(entry);
        EVENTUALLY(driver.textOf("stage-of-exporting").startsWith(stage));
        QVERIFY(!driver.find<QAction>("Export Heightmap").isEnabled());

        driver.dialogs.clickButton("Cancel");
        QVERIFY(!driver.window.close());
        driver.click("cancel-exporting");
        EVENTUALLY(filesIn(driver) == before);
        QVERIFY(driver.read(QTest::currentDataTag()) == "old" && driver.viewport.notice().isEmpty());
    }

    void missingOrFailingFfmpegIsExplained()
    {
        Driver driver;
        driver.openRidge();
        addViewpoints(driver, {"West", "East"});
        const auto restorePath = searchOnlyIn(driver);

        driver.dialogs.expect([](QDialog& dialog) {
            QVERIFY(dialog.findChild<QLabel*>("film-no-ffmpeg")->isVisible());
            QCOMPARE(dialog.findChild<QComboBox*>("film-format")->currentText(), framesFormat);
            dialog.reject();
        });
        driver.choose("Export Film");

        const QString failing = driver.write("ffmpeg", "#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n");
        QVERIFY(QFile::setPermissions(failing, QFile::ReadOwner | QFile::ExeOwner));
        const QStringList before = filesIn(driver);
        fillIn(driver, tiny + Entries{{"film-format", "MP4"}});
        exportTo(driver, "Export Film", "tour.mp4");
        QVERIFY2(
            driver.viewport.notice().contains("tour.mp4: ffmpeg could not write the film (No space left on device)"),
            qPrintable(driver.viewport.notice()));
        QCOMPARE(filesIn(driver), before);
    }

    void viewsLeaveOutAnAnalysisUnlessItIsAskedFor()
    {
        Driver driver;
        driver.openRidge();
        addViewpoints(driver, {"Gate"});
        const auto exported = [&](const QString& folder, const Entries& entries) {
            QDir(driver.pathOf({})).mkdir(folder);
            fillIn(driver, tiny + entries);
            exportTo(driver, "Export All Viewpoints", folder);
            return QImage(driver.pathOf(folder + "/Gate.png"));
        };
        const QImage plain = exported("before", {});
        QVERIFY(!plain.isNull());
        QCOMPARE(QDir(lastFolder()), QDir(driver.pathOf("before")));

        driver.choose("Viewshed from Here");
        EVENTUALLY(driver.document.markup().viewshed != nullptr);
        QCOMPARE(exported("without", {}), plain);
        const QImage coloured = exported("with", {{"export-analysis", ""}});
        QVERIFY(!coloured.isNull() && coloured != plain);
    }

    void longHikeIsOfferedAsAShortFilm()
    {
        Driver driver;
        driver.openRidge({{"walk-speed", "0.2"}});
        driver.document.annotationModel().edit("Add", [](SceneAnnotations& annotations) {
            annotations.routes.push_back({"Stroll", {{{{1010.0, 2010.0}, {}}, {{1020.0, 2010.0}, {}}}}, false});
            annotations.routes.push_back({"Hike", {{{{1010.0, 2010.0}, {}}, {{1010.0, 2390.0}, {}}}}, false});
        });
        driver.dialogs.expect([](QDialog& dialog) {
            const auto* isTimed = dialog.findChild<QCheckBox*>("film-seconds-tick");
            QVERIFY(!isTimed->isChecked());
            enter(*dialog.findChild<QWidget*>("film-source"), "Route: Hike");
            QVERIFY(isTimed->isChecked());
            QCOMPARE(dialog.findChild<QDoubleSpinBox*>("film-seconds")->value(), 60.0);
            dialog.reject();
        });
        driver.choose("Export Film");
    }
};

WINDOW_TEST_MAIN(PicturesTest)
#include "pictures_test.moc"
