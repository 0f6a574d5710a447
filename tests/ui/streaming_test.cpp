#include "core/io/cache/tile_folder.h"
#include "tests/support/streamed.h"
#include "tests/support/terrains.h"
#include "tests/ui/driver.h"

#include <QLabel>
#include <QThread>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// Level at 100 m and 3 km across, with a ridge 40 m high along x = 2000.
TerrainPtr plain()
{
    static const TerrainPtr terrain = gridTerrain(
        1501, 1001, [](int column, int) { return column == 1000 ? 140.0 : 100.0; }, GridLayout::northUp({2, 2}));
    return terrain;
}

/// A disk that can be stalled, and that notes whether the GUI thread ever waited for it.
class Disk final : public HeightSource {
public:
    [[nodiscard]] glm::ivec2 size() const override { return grid.size(); }

    [[nodiscard]] std::vector<float> read(const SampleWindow& window) const override
    {
        const bool isGuiThread = QThread::currentThread() == QCoreApplication::instance()->thread();
        guiReads += isGuiThread ? 1 : 0;
        while (isStalled && !isGuiThread) {
            QThread::msleep(5);
        }
        return grid.read(window);
    }

    GridSource grid{*plain()};
    std::atomic<bool> isStalled = false;
    mutable std::atomic<int> guiReads = 0;
};

/// At (200, 1000), facing east.
void open(Driver& driver, const std::shared_ptr<Disk>& disk)
{
    PreparedScene prepared;
    prepared.scene.settings = startAt(200, 1000, 90);
    prepared.scene.settings.quality = Quality::Low;
    prepared.scene.settings.walkSpeed = 300;
    prepared.world = makeWorld(streamedTerrain(*plain(), disk, {}, 100'000'000));
    prepared.detail = buildDetail(prepared.world->terrain());
    Simulation simulation(prepared.world, prepared.scene.settings);
    std::ignore = simulation.snapshot();

    // So far it has done what the loader does on a thread of its own.
    disk->guiReads = 0;
    driver.document.adopt(prepared, simulation, SaveState::Saved);
}

}  // namespace

class StreamingWindowTest : public QObject {
    Q_OBJECT

private slots:
    void viewshedThatLosesItsRangeIsWithdrawnAndNamesTheControl()
    {
        Driver driver;
        open(driver, std::make_shared<Disk>());
        driver.document.settingsModel().set("range", "100");
        driver.choose("Viewshed from Here");
        EVENTUALLY(driver.document.markup().viewshed != nullptr);

        driver.document.settingsModel().set("range", "none");
        EVENTUALLY(driver.textOf("viewshed-findings").contains("needs a range"));
        QVERIFY(!driver.textOf("viewshed-findings").contains("--"));
        EVENTUALLY(driver.document.markup().viewshed == nullptr);
    }

    void viewerPausesForAStalledDiskAndTheWindowDoesNot()
    {
        Driver driver;
        const auto disk = std::make_shared<Disk>();
        disk->isStalled = true;
        const auto restart = qScopeGuard([&] { disk->isStalled = false; });
        open(driver, disk);

        driver.document.goTo(Spot{{2600, 400}, {}});
        driver.hover(driver.view, driver.view.rect().center());
        driver.hover(driver.map, driver.map.rect().center());
        const int frames = driver.frames;
        driver.tap(Qt::Key_T);
        EVENTUALLY(driver.frames > frames);
        QCOMPARE(driver.readout().point, (MapPoint{200, 1000}));

        disk->isStalled = false;
        EVENTUALLY(near(driver.readout().point.x, 2600));
        driver.holdUntil(Qt::Key_A, [&] { return driver.readout().point.y > 1200; });
        EVENTUALLY(driver.map.isSharp());
        QCOMPARE(driver.mapColourAt({2900, 100}).alpha(), 255);
        QCOMPARE(disk->guiReads.load(), 0);
    }

    void routeAndSightLineAreMeasuredInTheBackground()
    {
        Driver driver;
        const auto disk = std::make_shared<Disk>();
        open(driver, disk);
        driver.document.annotationModel().edit("Add Route", [](SceneAnnotations& annotations) {
            annotations.routes.push_back({"Over", {{{{100, 500}, 150.0}, {{2900, 700}, 150.0}}}, true});
        });
        EVENTUALLY(
            driver.find<QLabel>("route-figures").text().replace(QChar::Nbsp, ' ').contains("Least clearance 10 m"));

        EVENTUALLY(driver.map.isSharp());
        driver.choose("Measure");
        driver.click(driver.map, driver.onMap({500, 1500}));
        driver.click(driver.map, driver.onMap({2700, 1500}));
        EVENTUALLY(driver.textOf("measure-findings").contains("Out of sight"));
        QCOMPARE(disk->guiReads.load(), 0);
    }

    void damagedTileIsNamedAndIsNoGround()
    {
        Driver driver;
        const auto disk = std::make_shared<Disk>();
        disk->grid.damaged = {450, 490};
        open(driver, disk);
        driver.holdUntil(Qt::Key_W, [&] { return near(driver.readout().point.x, 768, 0.01); });
        EVENTUALLY(driver.viewport.notice().contains("north.tif"));
    }

    void cacheCanBeCleared()
    {
        Driver driver;
        qputenv("XDG_CACHE_HOME", driver.pathOf("cache").toUtf8());
        const auto store = tileStoreFor({}, "");
        store->save({4, 0, 0}, {{2, 2}, {1, 2, 3, 4}, TileSurvey()});
        QVERIFY(store->load({4, 0, 0}));
        driver.choose("Clear the Tile Cache");
        EVENTUALLY(!store->load({4, 0, 0}));
    }
};

WINDOW_TEST_MAIN(StreamingWindowTest)
#include "streaming_test.moc"
