#include "tests/io/las_files.h"
#include "tests/ui/driver.h"
#include "ui/widgets/display_text.h"

#include <QLabel>

using namespace fellwalk;

namespace {

/// Level ground at 100 m, 40 m square, with a crown 20 m up that is 10 m square and centred on (1030, 2030).
QByteArray spinney()
{
    std::vector<testing::LasPoint> points;
    for (int row = 0; row <= 80; ++row) {
        for (int column = 0; column <= 80; ++column) {
            const glm::dvec2 at(1000.0 + column / 2.0, 2000.0 + row / 2.0);
            points.push_back({{at, 100.0}, 2});
            if (std::abs(at.x - 1030.0) <= 5.0 && std::abs(at.y - 2030.0) <= 5.0) {
                points.push_back({{at, 120.0}, 5});
            }
        }
    }
    return QByteArray::fromStdString(testing::lasBytes(points));
}

void openSpinney(Driver& driver)
{
    driver.loader.open(toPath(driver.write("spinney.las", spinney())), {{"quality", "low"}, {"at", "1010,2010"}});
    driver.waitUntilLoaded();
}

}  // namespace

class CloudWindowTest : public QObject {
    Q_OBJECT

private slots:
    void controlsOfACloudAreThereOnlyWithOneAndTheMapFollowsThem()
    {
        Driver driver;
        driver.openRidge();
        auto& vegetation = driver.find<QWidget>("vegetation-points");
        driver.reveal(vegetation);
        QVERIFY(!vegetation.isVisible());

        openSpinney(driver);
        QVERIFY(driver.textOf("terrain-summary").contains("7,002 points"));
        const QColor crown = driver.mapColourAt({1030.0, 2030.0});
        driver.click("vegetation-points");
        QVERIFY(!driver.settings().points.vegetation);
        QVERIFY(driver.mapColourAt({1030.0, 2030.0}) != crown);
    }

    void flightIsWarnedOfTreesUntilTheyAreSolid()
    {
        Driver driver;
        openSpinney(driver);
        driver.document.annotationModel().edit("Add a Flight", [](SceneAnnotations& annotations) {
            annotations.routes.push_back({"Over", {{{{1030.0, 2002.0}, 125.0}, {{1030.0, 2038.0}, 125.0}}}, true});
        });
        const auto figures = [&driver] {
            return driver.find<QLabel>("route-figures").text().replace(QChar::Nbsp, ' ');
        };
        EVENTUALLY(figures().contains("passes 5 m over them"));

        driver.document.settingsModel().set("solid", "all");
        EVENTUALLY(figures().contains("Least clearance 5 m"));
        QVERIFY(!figures().contains("not solid"));
        QVERIFY2(!figures().contains("·  \n") && !figures().contains("made-up"), qPrintable(figures()));
    }
};

WINDOW_TEST_MAIN(CloudWindowTest)
#include "cloud_test.moc"
