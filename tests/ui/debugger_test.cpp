#include "tests/ui/driver.h"
#include "ui/map/bilinear_layer.h"
#include "ui/map/motion_layers.h"
#include "ui/widgets/display_text.h"

#include <QPainter>
#include <QToolBar>

#include <numbers>

using namespace fellwalk;

namespace {

QString captionOf(Driver& driver, const CornerNames& names = {})
{
    QPainter unused;
    const Progress unwatched;
    const Document& document = driver.document;
    QStringList lines;
    for (const CaptionLine& line :
         motionCaption({unused, driver.map.extent(), document.snapshot(), document.markup(), unwatched, names})) {
        lines << line.text;
    }
    return lines.join('\n');
}

/// Five faces round a vertex, so that no three names can be fixed for all of them at once.
QByteArray pentagon()
{
    QByteArray text = "v 0 0 0\n";
    for (int corner = 0; corner < 5; ++corner) {
        const double angle = 0.4 * std::numbers::pi * corner;
        text += QString("v %1 %2 1\n").arg(30 * std::cos(angle)).arg(30 * std::sin(angle)).toUtf8();
    }
    return text + "f 1 2 3\nf 3 4 1\nf 5 1 4\nf 1 5 6\nf 2 1 6\n";
}

}  // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { Driver::prepareApplication(); }

private slots:
    void toolbarWatchesTheWalkAndFitsALaptop()
    {
        Driver driver;
        driver.openRidge();
        auto& toolbar = driver.find<QToolBar>("toolbar");
        QCOMPARE_LT(toolbar.sizeHint().width(), 1200);
        driver.click(*toolbar.widgetForAction(&driver.find<QAction>("Watch the Walk")), {8, 8});
        QVERIFY(driver.window.views().isMapMain() && driver.settings().map.triangle);
    }

    void bilinearShowsFourSamplesAndThreeLerps()
    {
        Driver driver;
        const QString grid = driver.write(
            "cell.asc", "ncols 3\nnrows 2\nxllcenter 1000\nyllcenter 2000\ncellsize 10\n14 22 20\n10 12 15\n");
        driver.loader.open(toPath(grid), {{"at", "1002.5,2006"}, {"quality", "low"}});
        driver.waitUntilLoaded();
        driver.tap(Qt::Key_H);
        QVERIFY(!captionOf(driver).contains("lerp"));

        driver.document.settingsModel().set("interpolation", "bilinear");
        QVERIFY2(captionOf(driver).contains("lerp(10.00, 12.00, 0.250) = 10.50 m\n"
                                            "lerp(14.00, 22.00, 0.250) = 16.00 m\n"
                                            "lerp(10.50, 16.00, 0.600) = 13.80 m\n"),
                 qPrintable(captionOf(driver)));
        QVERIFY(near(driver.readout().z, 13.8 + 1.7));

        QCOMPARE(driver.mapColourAt({1007.0, 2000.0}), toQt(diagram::terms[0]));
        QCOMPARE(driver.mapColourAt({1007.0, 2010.0}), toQt(diagram::terms[1]));
        QCOMPARE(driver.mapColourAt({1002.5, 2003.0}), toQt(diagram::terms[2]));
        for (const MapPoint sample : {MapPoint{1000, 2000}, {1010, 2000}, {1000, 2010}, {1010, 2010}}) {
            QCOMPARE(driver.mapColourAt(sample), toQt(diagram::outline));
        }
    }

    void verticesKeepTheirNamesAcrossFaces()
    {
        Driver driver;
        driver.loader.open(toPath(driver.write("pentagon.obj", pentagon())),
                           {{"up", "z"}, {"at", "2,0.1"}, {"heading", "0"}, {"map-half-edges", "on"}});
        driver.waitUntilLoaded();
        const Snapshot& snapshot = driver.document.snapshot();
        CornerNames names;
        names.follow(snapshot);
        const auto nameOfHub = [&] {
            const auto& corners = snapshot.footing.triangle.corners;
            return names.of(static_cast<int>(std::ranges::min_element(corners, {}, &glm::dvec3::z) - corners.begin()));
        };
        const int hub = nameOfHub();

        // Round and round the hub, over one face or several between two looks.
        const QRegularExpression crossing("Left by (.)→(.) of face \\d\nIts twin is \\2→\\1 of face \\d");
        for (int look = 0; look < 12; ++look) {
            driver.document.viewer().advance(1.2 + look % 3, {.forward = 1.0, .yaw = -72.0});
            names.follow(snapshot);
            QCOMPARE(nameOfHub(), hub);
            QVERIFY(names.of(0) + names.of(1) + names.of(2) == 3 && names.of(0) != names.of(1));
            QVERIFY2(captionOf(driver, names).contains(crossing), qPrintable(captionOf(driver, names)));
            QCOMPARE(std::ranges::count(names.ofLastCrossed(), hub), 1);
        }
    }

    void wholeTriangleStaysInViewStepByStep()
    {
        Driver driver;
        driver.openRidge({{"at", "1102,2103"}, {"heading", "10"}});
        driver.tap(Qt::Key_H);
        driver.tap(Qt::Key_P);
        const QRect clear = driver.map.rect().adjusted(40, 40, -40, -40);
        for (int step = 0; step < 6; ++step) {
            driver.tap(Qt::Key_B);
            for (const glm::dvec3& corner : driver.document.snapshot().footing.triangle.corners) {
                EVENTUALLY(clear.contains(driver.map.extent().toPixel(plan(corner)).toPoint()));
            }
        }
        QCOMPARE_GT(driver.readout().point.y, 2125.0);
    }

    void sceneOfAWatchedWalkOpensOnItsTriangle()
    {
        Driver driver;
        driver.openRidge();
        driver.tap(Qt::Key_H);
        driver.choose("Bilinear");
        driver.document.saveScene(toPath(driver.pathOf("lesson.fellwalk")));
        driver.tap(Qt::Key_M);

        driver.loader.open(toPath(driver.pathOf("lesson.fellwalk")));
        driver.waitUntilLoaded();
        QVERIFY(driver.window.views().isMapMain());
        QVERIFY(captionOf(driver).contains("lerp") && !captionOf(driver).contains("Zoom in"));
    }
};

QTEST_MAIN(DebuggerTest)
#include "debugger_test.moc"
