#include "core/simulation/settings_table.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

struct Outcome {
    int status = -1;
    QString output;
    QString errors;

    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
    [[nodiscard]] QStringList lines() const { return output.split('\n', Qt::SkipEmptyParts); }

    [[nodiscard]] double cell(qsizetype row, const QString& column) const
    {
        return lines().value(row).split(',').value(lines().value(0).split(',').indexOf(column)).toDouble();
    }
};

}  // namespace

/// Drives the built program, as a user's script would.
class CommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    void write(const QString& name, const QByteArray& content) const
    {
        QFile file(m_folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(content);
    }

    [[nodiscard]] Outcome run(const QString& arguments, const QByteArray& input = {}, bool hasDisplay = false) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", m_folder.filePath("config"));
        if (!hasDisplay) {
            environment.remove("DISPLAY");
            environment.remove("WAYLAND_DISPLAY");
        }

        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(PROGRAM, QProcess::splitCommand(arguments));
        process.write(input);
        process.closeWriteChannel();
        const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

private slots:
    void initTestCase()
    {
        // A ridge 100 m wide that runs north and south, 25 m high at x = 1050.
        write("ridge.obj",
              "v 1000 0 0\nv 1050 0 25\nv 1100 0 0\nv 1000 100 0\nv 1050 100 25\nv 1100 100 0\nf 1 2 5 4\nf 2 3 6 5\n");
        write("ahead.json", R"({"version": 1, "steps": [{"seconds": 1.05, "forward": 1}]})");
        write("over.csv", "x,y,z\n990,50,30\n1100,50,30\n");
        write("far.csv", "0,0\n10,10\n");
        write("ridge.fellwalk", R"({"version": 1, "terrain": {"file": "ridge.obj"},
            "settings": {"at": "1020,50", "heading": 90, "eye-height": 2, "size": "160x90"},
            "viewpoints": [{"name": "Gate", "at": "1010,50", "heading": 80, "lens": 35, "eye-height": 3},
                           {"name": "../Top", "at": "1050,50"}],
            "routes": [{"name": "Over", "tracks": [[[1010, 50], [1070, 50]]]}]})");
    }

    void helpNamesEveryCommandAndSetting()
    {
        const Outcome help = run("--help");
        QCOMPARE(help.status, 0);
        for (const char* command : {"info", "probe", "replay", "render", "film", "generate", "route", "viewshed"}) {
            QVERIFY2(help.output.contains(QString("fellwalk %1 ").arg(command)), command);
        }
        for (const Setting& setting : settingsTable()) {
            QVERIFY(help.output.contains("--" + QString::fromUtf8(setting.name) + " "));
        }
        QVERIFY(run("--version").output.startsWith("fellwalk 2."));
    }

    void faultHasItsStatusAndCause_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("info") << 2 << "give a terrain";
        QTest::newRow("info --floor --random 1") << 2 << "give one terrain";
        QTest::newRow("infi ridge.obj") << 2 << "\"infi\" is not a command";
        QTest::newRow("info --floor --fog 3") << 2 << "no flag called --fog";
        QTest::newRow("info --floor --fov 900") << 2 << "--fov";
        QTest::newRow("info --floor --fov") << 2 << "--fov needs a value";
        QTest::newRow("info --floor --flight") << 2 << "info does not take --flight";
        QTest::newRow("info --random -1") << 2 << "--random";
        QTest::newRow("replay --floor") << 2 << "needs --script";
        QTest::newRow("replay --floor --script ahead.json --fps 0") << 2 << "--fps";
        QTest::newRow("generate --random 1 -o a.doc") << 2 << "a.doc";
        QTest::newRow("info missing.tif") << 1 << "missing.tif: ";
        QTest::newRow("replay ridge.obj --script ahead.json --at 0,0") << 1 << "ridge.obj: There is no ground at 0,0";
        QTest::newRow("route ridge.obj --route far.csv") << 1 << "far.csv: the route lies wholly off";
        QTest::newRow("route ridge.fellwalk --flight") << 1 << "a flight needs a height";
        QTest::newRow("route ridge.fellwalk --follow 150") << 2 << "must be under --ceiling";
        QTest::newRow("route ridge.fellwalk --follow 5 --ceiling 6 --max-climb 5") << 1 << "No flight, climbing at 5";
        QTest::newRow("route ridge.fellwalk --heights sky") << 2 << "--heights cannot be";
        QTest::newRow("route ridge.fellwalk -o a.kml --format litchi") << 2 << "--format takes only";
        QTest::newRow("route ridge.obj --route over.csv -o over.csv") << 1 << "would overwrite";
        QTest::newRow("viewshed ridge.obj --at 1020,50 -o ./ridge.obj") << 1 << "would overwrite";
#ifdef Q_OS_LINUX
        QTest::newRow("render --floor -o a.png") << 1 << "cannot open a display";
#endif
    }

    void faultHasItsStatusAndCause()
    {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const Outcome outcome = run(QTest::currentDataTag());
        QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.output, "");
    }

    void pictureFaultHasItsStatusAndCause_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("render --floor -o a.png --size 32769x9") << 2 << "up to 32,768 pixels";
        QTest::newRow("render --floor -o a.png --lens 0") << 2 << "--lens";
        QTest::newRow("render --floor -o a.png --lens 50 --fov 40") << 2 << "--lens and --fov";
        QTest::newRow("render --floor -o a.png --panorama 361") << 2 << "--panorama";
        QTest::newRow("render ridge.fellwalk -o a.png --viewpoint Pub") << 1 << "It has \"Gate\", \"../Top\"";
        QTest::newRow("render ridge.fellwalk -o over.csv --viewpoint all") << 1 << "over.csv: a folder is needed";
        QTest::newRow("film --floor -o a.avi --tour") << 2 << "a.avi";
        QTest::newRow("film --floor -o frames") << 2 << "needs one of";
        QTest::newRow("film ridge.obj -o frames --tour") << 1 << "ridge.obj: A tour needs";
        QTest::newRow("film ridge.obj -o frames --route over.csv --walk-speed 0.001") << 1 << "100,000 frames";
    }

    void pictureFaultHasItsStatusAndCause()
    {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const Outcome outcome = run(QTest::currentDataTag(), {}, true);
        QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
        QCOMPARE(outcome.status, status);
        QVERIFY(!QFile::exists(m_folder.filePath("frames")));
    }

    void filmOfATourStartsOnItsFirstViewpoint()
    {
        QCOMPARE(run("render ridge.fellwalk --viewpoint all -o views", {}, true).status, 0);
        QCOMPARE(run("film ridge.fellwalk --tour --fps 1 --seconds 2 -o tour", {}, true).status, 0);
        QCOMPARE(QDir(m_folder.filePath("tour")).entryList(QDir::Files), QStringList({"00000.png", "00001.png"}));

        const QImage gate(m_folder.filePath("views/Gate.png"));
        QCOMPARE(gate.size(), QSize(160, 90));
        QCOMPARE(QImage(m_folder.filePath("tour/00000.png")), gate);
        QVERIFY(QFile::exists(m_folder.filePath("views/Top.png")));
    }

    void sphereCarriesItsMetadataInEachFormat()
    {
        for (const QString name : {"round.png", "round.jpg", "round.tif"}) {
            QCOMPARE(run("render ridge.fellwalk --panorama sphere --size 16x8 -o " + name, {}, true).status, 0);
            QFile file(m_folder.filePath(name));
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QByteArray bytes = file.readAll();
            QVERIFY(bytes.contains("ProjectionType>equirectangular<") && bytes.contains("FullPanoHeightPixels>8<"));
        }
    }

    void filmThatIsStoppedLeavesNothing()
    {
        const QTemporaryDir folder;
        const auto entries = [&] {
            return QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        };
        QProcess film;
        film.start(PROGRAM, {"film", m_folder.filePath("ridge.fellwalk"), "--tour", "--seconds=3000", "-o",
                             folder.filePath("a.mp4")});
        QTRY_VERIFY_WITH_TIMEOUT(!entries().isEmpty(), 60'000);
        film.terminate();
        QVERIFY(film.waitForFinished(60'000) && film.exitStatus() == QProcess::CrashExit);
        QCOMPARE(entries(), QStringList());
    }

    void infoDescribesAMeshAGridAndTheFloor()
    {
        const QJsonObject mesh = run("info ridge.obj --json").json();
        QCOMPARE(mesh["kind"], "mesh");
        QCOMPARE(mesh["triangles"], 4);
        QCOMPARE(mesh["up_axis"], "z");
        QCOMPARE(mesh["bounds"], QJsonArray({1000, 0, 1100, 100}));
        QCOMPARE(mesh["size_m"], QJsonArray({100, 100}));
        QCOMPARE(mesh["height_range_m"], QJsonArray({0, 25}));

        const QJsonObject grid = run("info --random 3 --detail=4 --cell-size 2,3 --json").json();
        QCOMPARE(grid["kind"], "grid");
        QVERIFY(grid["columns"] == 17 && grid["rows"] == 17 && grid["missing_samples"] == 0);
        QCOMPARE(grid["cell_size_m"], QJsonArray({2, 3}));

        // The worked example of NREL's solar position algorithm.
        const QJsonObject floor =
            run("info --floor --json --time 2003-10-17T19:30:30Z --location 39.742476,-105.1786").json();
        QCOMPARE(floor["kind"], "floor");
        VERIFY_NEAR(floor["sun"]["azimuth"].toDouble(), 194.34, 0.1);
        VERIFY_NEAR(floor["sun"]["elevation"].toDouble(), 39.89, 0.1);
    }

    void probeGivesHeightAndSlopeOrNan()
    {
        const Outcome probed = run("probe ridge.obj", "x,y\n1020 30\r\n\n# off the edge\n-5,0\n");
        QCOMPARE(probed.lines().size(), 3);
        VERIFY_NEAR(probed.cell(1, "z"), 10, 1e-9);
        VERIFY_NEAR(probed.cell(1, "slope_deg"), 26.565051, 1e-6);
        QCOMPARE(probed.lines()[2], "-5,0,nan,nan");

        const Outcome refused = run("probe ridge.obj", "1020 30\nnorth\n");
        QVERIFY(refused.status == 1 && refused.errors.contains("line 2"));
    }

    void replayStartsFromTheSceneAndFlagsBeatIt()
    {
        const Outcome trace = run("replay ridge.fellwalk --script ahead.json --fps 10 --walk-speed 20");
        QCOMPARE(trace.lines().value(0), "t,x,y,z,ground_z,heading,pitch,roll,up_x,up_y,up_z,tested");
        QCOMPARE(trace.lines().size(), 13);
        QCOMPARE(trace.cell(12, "t"), 1.05);
        VERIFY_NEAR(trace.cell(1, "z"), 12, 1e-9);
        VERIFY_NEAR(trace.cell(12, "x"), 1041, 1e-9);
        VERIFY_NEAR(trace.cell(12, "z"), 22.5, 1e-9);
    }

    void routeReportsTheRidgeAndWhatIsOffTheTerrain()
    {
        const Outcome flown = run("route ridge.obj --route over.csv --flight --json");
        const QJsonObject flight = flown.json();
        VERIFY_NEAR(flight["length_m"].toDouble(), 110, 1e-9);
        VERIFY_NEAR(flight["off_terrain_m"].toDouble(), 10, 1e-6);
        VERIFY_NEAR(flight["max_grade_percent"].toDouble(), 50, 1e-9);
        VERIFY_NEAR(flight["min_clearance_m"].toDouble(), 5, 1e-9);
        VERIFY_NEAR(flight["min_clearance_at"][0].toDouble(), 1050, 1e-9);
        QVERIFY(flown.errors.contains("10 m of the route lie off the terrain"));
        QVERIFY(flown.json().value("warnings")[0].toString().startsWith("10 m of the route lie off the terrain"));
        QVERIFY(flown.json().value("assumptions")[0].toString().startsWith("The heights are counted from the sea"));

        const QJsonObject saved = run("route ridge.fellwalk --json").json();
        VERIFY_NEAR(saved["climb_m"].toDouble(), 20, 1e-9);
        VERIFY_NEAR(saved["descent_m"].toDouble(), 10, 1e-9);
    }

    void routePlansWritesAndChecksAFlight()
    {
        const QJsonObject planned = run("route ridge.fellwalk --follow 5 --ceiling 8 -o planned.csv --json").json();
        QCOMPARE(planned["waypoints"].toInt(), 3);
        QCOMPARE(planned["under_margin"], QJsonValue(QJsonArray()));
        QVERIFY(planned["min_clearance_m"].toDouble() >= 5 && planned["max_clearance_m"].toDouble() <= 8);
        const QJsonObject read = run("route ridge.obj --route planned.csv --flight --json").json();
        VERIFY_NEAR(read["max_clearance_m"].toDouble(), planned["max_clearance_m"].toDouble(), 1e-9);

        // Level at 35 m, and seen from 5 m up at its start until it drops behind the ridge.
        write("level.csv", "x,y,z\n1000,50,35\n1100,50,35\n");
        const QJsonObject level =
            run("route ridge.obj --route level.csv --heights takeoff --ceiling 30 --at 1000,50 --eye-height 5 --json")
                .json();
        VERIFY_NEAR(level["over_ceiling"][0][1].toDouble(), 10, 1e-4);
        VERIFY_NEAR(level["out_of_sight"][0][0].toDouble(), 75, 0.02);
    }

    void flightOverACloudIsWarnedOfItsPoints()
    {
        write("tree.xyz", "1024 50 40\n1025 51 45\n1026 50 41\n");
        write("north.csv", "x,y,z\n1025,10,52\n1025,90,52\n");
        const QJsonObject flight = run("route ridge.obj --add tree.xyz --route north.csv --flight --json").json();
        VERIFY_NEAR(flight["min_clearance_m"].toDouble(), 39.5, 1e-9);
        QVERIFY(flight["warnings"][0].toString().contains("passes 7 m over them"));
    }

    void generatedTerrainOpensAsTheRandomOne()
    {
        QCOMPARE(run("generate --random 5 --detail 5 -o hills.tif").status, 0);
        const QByteArray points = "1234.5 678.9\n8192 8192\n";
        const Outcome original = run("probe --random 5 --detail 5", points);
        const Outcome saved = run("probe hills.tif", points);
        QVERIFY(original.cell(1, "z") != original.cell(2, "z"));
        VERIFY_NEAR(saved.cell(1, "z"), original.cell(1, "z"), 1e-6);
        VERIFY_NEAR(saved.cell(2, "z"), original.cell(2, "z"), 1e-6);
    }

    void viewshedEndsAtTheRidge()
    {
        QCOMPARE(run("viewshed ridge.obj --at 1020,50 -o seen.tif").status, 0);
        const Outcome seen = run("probe seen.tif --interpolation nearest", "1040 20\n1060 20\n");
        QCOMPARE(seen.lines().size(), 3);
        QVERIFY(seen.cell(1, "z") == 1 && seen.cell(2, "z") == 0);
    }

    void sceneDrawsThePictureOfItsFlags()
    {
        write("bare.fellwalk", R"({"version": 1, "terrain": {"file": "ridge.obj"},
            "settings": {"at": "1020,50", "heading": 90, "eye-height": 2, "size": "160x90"}})");
        QCOMPARE(run("render bare.fellwalk -o scene.png", {}, true).status, 0);
        QCOMPARE(run("render ridge.fellwalk -o route.png", {}, true).status, 0);
        QCOMPARE(run("render ridge.obj --at 1020,50 --heading 90 --eye-height 2 --size 160x90 -o flags.png", {}, true)
                     .status,
                 0);

        const QImage picture(m_folder.filePath("scene.png"));
        QCOMPARE(picture.size(), QSize(160, 90));
        QCOMPARE(picture, QImage(m_folder.filePath("flags.png")));
        QVERIFY(picture != QImage(m_folder.filePath("route.png")));
    }

    void windowPlaysAScriptTracesItAndQuits()
    {
        QCOMPARE(run("ridge.fellwalk --script ahead.json --quit --trace trace.csv", {}, true).status, 0);
        QFile file(m_folder.filePath("trace.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const Outcome trace{0, file.readAll(), {}};
        VERIFY_NEAR(trace.cell(trace.lines().size() - 1, "x"), 1020 + 1.05 * 2.5, 1e-6);
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
