#include "core/analysis/route.h"
#include "core/analysis/sight_line.h"
#include "core/analysis/viewshed.h"
#include "core/lod/tile_selection.h"
#include "core/query/picking.h"
#include "core/query/sweep.h"
#include "core/streaming/tile_fetcher.h"
#include "core/support/parallel.h"
#include "core/world/world.h"
#include "tests/support/checks.h"
#include "tests/support/streamed.h"

#include <QSemaphore>

#include <map>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// Of 6 by 5 tiles, the last of them ragged, with spikes and holes, and turned on the map.
TerrainPtr rough()
{
    static const TerrainPtr terrain = [] {
        Random random(seed());
        const auto height = [&](int column, int row) {
            const double spike = random.chance(0.01) ? random.between(-40, 40) : 0;
            return random.chance(0.002) ? std::nan("") : 30 * std::sin(column / 37.0) * std::cos(row / 53.0) + spike;
        };
        return gridTerrain(642, 600, height, {{3, -7}, glm::dmat2(1.2, 0.5, -0.35, 0.84)});
    }();
    return terrain;
}

/// Level, but for a tower that every coarse tile misses.
TerrainPtr plainWithTower()
{
    static const TerrainPtr terrain =
        gridTerrain(2100, 1100, [](int column, int row) { return column == 1901 && row == 555 ? 300.0 : 0.0; });
    return terrain;
}

class MemoryStore final : public TileStore {
public:
    [[nodiscard]] std::optional<TileData> load(const TileKey& key) const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_tiles.contains(key) ? std::optional(m_tiles.at(key)) : std::nullopt;
    }

    void save(const TileKey& key, const TileData& data) const override
    {
        const std::scoped_lock lock(m_mutex);
        m_tiles[key] = data;
    }

private:
    mutable std::mutex m_mutex;
    mutable std::map<TileKey, TileData> m_tiles;
};

bool agreeOnQueries(const Surface& whole, const Surface& streamed, Random& random)
{
    const Box room{whole.bounds().low - 20.0, whole.bounds().high + 20.0};
    const Segment ray{random.in(room), random.in(room)};
    const auto hitOf = [&](const Surface& surface) {
        const RayHit hit = surface.raycast(ray).value_or(RayHit{{}, -1});
        return std::pair(hit.face, hit.fraction);
    };

    const Sphere sphere{random.in(room), random.between(0.1, 6)};
    const glm::dvec3 move = random.direction() * random.between(1, 300);
    const auto contactOf = [&](const Surface& surface) {
        const SphereHit hit = sweepSphere(surface, sphere, move).value_or(SphereHit{-1});
        return std::pair(hit.fraction, hit.point);
    };

    const auto topOf = [&](const Surface& surface) {
        const std::optional<SurfacePoint> top = surface.topAt(plan(ray.from));
        return top ? surface.height(*top, Interpolation::Bilinear) : infinity;
    };
    return hitOf(whole) == hitOf(streamed) && contactOf(whole) == contactOf(streamed) &&
           topOf(whole) == topOf(streamed);
}

View eastward(const glm::dvec3& eye)
{
    return {{eye, orientationOf({90, -5})}, 60, {320, 180}, 1};
}

constexpr GridTolerance coarse{0.01, 0.02};

}  // namespace

class StreamingTest : public QObject {
    Q_OBJECT

private slots:
    void raysSweepsAndHeightsAreThoseInMemoryOnAnyThread()
    {
        const auto streamed = streamedTerrain(*rough());
        std::atomic<int> agreed = 0;
        parallelFor(300, [&](std::size_t trial) {
            Random random(seed() * 1000 + trial);
            agreed += agreeOnQueries(*rough()->surface, *streamed->surface, random) ? 1 : 0;
        });
        QCOMPARE(agreed.load(), 300);
    }

    void journeysAreThoseInMemoryToTheBit()
    {
        const auto streamed = streamedTerrain(*rough());
        Random random(seed());
        for (int journey = 0; journey < 8; ++journey) {
            const glm::dvec3 start =
                rough()->surface->position(nearestGround(*rough(), plan(random.in(rough()->surface->bounds()))));
            Settings settings =
                startAt(start.x, start.y, random.between(0, 360), journey % 2 == 0 ? Mode::Walk : Mode::Fly);
            settings.walkSpeed = 90;
            settings.flySpeed = 200;
            settings.maxSlope = 89;
            settings.radius = random.between(0.3, 5);

            Script script;
            for (int step = 0; step < 6; ++step) {
                script.push_back({0.7, {.forward = 1, .up = random.between(-1, 0.3), .yaw = random.between(-90, 90)}});
            }
            Simulation inMemory(rough(), settings);
            Simulation fromDisk(streamed, settings);
            QVERIFY(play(fromDisk, script, 10).back().eye.position == play(inMemory, script, 10).back().eye.position);
        }
    }

    void layersStandOnItAsOnTheOneInMemory()
    {
        Random random(seed());
        const auto barn = meshTerrain(solid({{-20, -8, -30}, {20, 8, 25}}))->surface;
        // At round coordinates, samples would lie exactly in its walls, and rounding would decide whether they are
        // seen.
        std::vector<Instance> barns{{barn, {{300.013, 440.017, 30}, 0, 1}}};
        for (int count = 0; count < 40; ++count) {
            barns.push_back({barn, {{plan(random.in(rough()->surface->bounds())), 0}, random.between(0, 360), 1}});
        }
        const auto whole = makeWorld(rough(), {solidLayer(barns)});
        const auto streamed = makeWorld(streamedTerrain(*rough()), {solidLayer(barns)});
        for (int trial = 0; trial < 60; ++trial) {
            QVERIFY(agreeOnQueries(*whole->surface(), *streamed->surface(), random));
        }

        const auto endOfWalk = [](const std::shared_ptr<const World>& world) {
            Settings settings = startAt(300, 440, 30);
            settings.walkSpeed = 30;
            Simulation simulation(world, settings);
            return play(simulation, {ahead(3)}, 10).back().eye.position;
        };
        QCOMPARE(endOfWalk(whole).z, 56.7);
        QVERIFY(endOfWalk(streamed) == endOfWalk(whole));

        const ViewshedRequest request{.eye = {300, 400, 60}, .range = 120};
        const auto seenIn = [&](const World& world) {
            return std::ranges::count(computeViewshed(world, request).samples, Sight::Seen);
        };
        QVERIFY(seenIn(*whole) < seenIn(World(rough())));
        QCOMPARE(seenIn(*streamed), seenIn(*whole));
    }

    void routesSightLinesAndViewshedsAreThoseInMemory()
    {
        const auto streamed = streamedTerrain(*rough());
        const Route flight{"", {{{{20, 30}, 70.0}, {{560, 700}, 40.0}}}, true};
        QCOMPARE(measureRoute(*streamed, flight, 0).clearance->least,
                 measureRoute(*rough(), flight, 0).clearance->least);

        const Segment ends{{20, 30, 50}, {560, 700, 0}};
        QVERIFY(sightLine(*rough(), ends, 2, 0, 0).blockedAt);
        QVERIFY(sightLine(*streamed, ends, 2, 0, 0).blockedAt == sightLine(*rough(), ends, 2, 0, 0).blockedAt);

        const ViewshedRequest request{.eye = {300, 400, 60}, .range = 120};
        const auto seenIn = [&](const Terrain& terrain) {
            return std::ranges::count(computeViewshed(terrain, request).samples, Sight::Seen);
        };
        QVERIFY(seenIn(*rough()) > 10'000);
        QCOMPARE(seenIn(*streamed), seenIn(*rough()));
        QVERIFY_THROWS_EXCEPTION(TooLargeError, std::ignore = computeViewshed(*streamed, {.eye = {300, 400, 60}}));
    }

    void memoryStaysWithinTheBudgetButForWhatIsHeld()
    {
        TileCache& cache = *(m_terrain = streamedTerrain(*plainWithTower()))->tiles;
        const TilePointer held = cache.load({0, 0, 0});
        for (const TileKey& key : cache.tiling().tilesUnder({{0, 0}, cache.tiling().size}, 0)) {
            std::ignore = cache.load(key);
            QVERIFY(cache.size() <= cache.capacity());
        }
        QCOMPARE(cache.find({0, 0, 0}), held);
        QVERIFY(!cache.find({0, 1, 0}));
    }

    void tileThatIsInUseStaysAndOneThatGoesLeavesNoTrace()
    {
        TileCache& cache = *(m_terrain = streamedTerrain(*plainWithTower()))->tiles;
        std::ignore = cache.load({0, 0, 0});
        for (const TileKey& key : cache.tiling().tilesUnder({{0, 0}, cache.tiling().size}, 0)) {
            std::ignore = cache.load(key);
            QVERIFY(cache.find({0, 0, 0}));
        }
        QVERIFY(cache.hasFiner({1, 0, 0}) && !cache.hasFiner({1, 1, 0}));
    }

    void damagedTileFailsAnAnswerAndStopsAWalkerWhoIsTold()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->damaged = {300, 60};
        const auto streamed = streamedTerrain(*plainWithTower(), source);
        Settings settings = startAt(200, 60, 90);
        settings.walkSpeed = 50;

        Simulation command(streamed, settings);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, play(command, {ahead(3)}));

        std::vector<std::string> notices;
        streamed->tiles->setFaultListener([&](const std::string& message) { notices.push_back(message); });
        Simulation window(streamed, settings);
        VERIFY_NEAR(play(window, {ahead(3)}).back().eye.position.x, 256.0, 1e-6);
        QCOMPARE(notices, std::vector<std::string>{"north.tif: it is damaged."});

        // It is never taken for clear.
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 std::ignore = sightLine(*streamed, {{200, 60, 0}, {500, 60, 0}}, 9, 9, 0));
    }

    void damagedTileIsReadOnceAndReportedOnce()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->damaged = {300, 60};
        const auto streamed = streamedTerrain(*plainWithTower(), source);
        std::vector<std::string> notices;
        streamed->tiles->setFaultListener([&](const std::string& message) { notices.push_back(message); });

        const int readsBefore = source->reads;
        for (int attempt = 0; attempt < 3; ++attempt) {
            QVERIFY(streamed->tiles->loadOrVoid(TileKey::holding(*source->damaged)));
        }
        QCOMPARE(source->reads - readsBefore, 1);
        QCOMPARE(notices, std::vector<std::string>{"north.tif: it is damaged."});
    }

    void previewNeverReadsAndIsExactWhereTheTilesAreIn()
    {
        const auto source = std::make_shared<GridSource>(*rough());
        source->hasOverviews = true;
        const auto streamed = streamedTerrain(*rough(), source);
        const auto preview = streamedGrid(streamed->tiles, Access::Preview);
        const auto hitBy = [](const Surface& surface) {
            return surface.position(pick(surface, {100, 200, 400}, glm::normalize(glm::dvec3(1, 1, -3))).value());
        };

        const glm::dvec3 truth = hitBy(*rough()->surface);
        VERIFY_NEAR(hitBy(*preview), truth, 45.0);
        QCOMPARE(source->reads.load(), 0);
        VERIFY_NEAR(hitBy(*streamed->surface), truth, 1e-9);
        QVERIFY(hitBy(*preview) == hitBy(*streamed->surface));
    }

    void previewMeetsATowerOnceItsTileIsIn()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->hasOverviews = true;
        const auto streamed = streamedTerrain(*plainWithTower(), source);
        const auto preview = streamedGrid(streamed->tiles, Access::Preview);
        const Segment level{{1000, 555, 150}, {2050, 555, 150}};
        QVERIFY(!preview->raycast(level));

        std::ignore = streamed->tiles->load(TileKey::holding({1901, 555}));
        VERIFY_NEAR(level.at(preview->raycast(level).value().fraction).x, 1900.5, 1e-6);
    }

    void coarseTilesHoldEveryNthSampleAndTheTrueRange()
    {
        TileCache& cache = *(m_terrain = streamedTerrain(*rough()))->tiles;
        const HeightLattice& grid = *rough()->surface->lattice();
        for (const TileKey& key : {TileKey{1, 2, 2}, TileKey{2, 1, 0}, cache.tiling().root()}) {
            const TilePointer tile = cache.load(key);
            for (int index = 0; index < tile->grid.columns() * tile->grid.rows(); ++index) {
                const glm::ivec2 sample(index % tile->grid.columns(), index / tile->grid.columns());
                QCOMPARE(tile->grid.sample(sample),
                         grid.sample(glm::min(key.corner() + (sample << key.level), grid.size() - 1)));
            }
        }
        QCOMPARE(cache.load(cache.tiling().root())->survey->range.high, rough()->surface->bounds().high.z);
    }

    void surveyIsKeptAndBringsOutATowerThatOverviewsMiss()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->hasOverviews = true;
        const auto store = std::make_shared<MemoryStore>();
        const auto highestDrawn = [&] {
            const auto streamed = streamedTerrain(*plainWithTower(), source, store);
            double highest = -infinity;
            for (const ShownTile& shown : loadTiles(*streamed->tiles, eastward({10, 555, 50}), coarse).shown) {
                highest = std::max(highest, shown.tile->grid.bounds().high.z);
            }
            return highest;
        };
        QCOMPARE(highestDrawn(), 0.0);

        const auto first = streamedTerrain(*plainWithTower(), source, store);
        std::ignore = first->tiles->reader().survey(first->tiles->tiling().root(), {});
        QCOMPARE(highestDrawn(), 300.0);

        source->reads = 0;
        QCOMPARE(streamedTerrain(*plainWithTower(), source, store)->surface->bounds().high.z, 300.0);
        QCOMPARE(source->reads.load(), 0);
    }

    void surveyFindsAPitAndTakesTheOverviewsPlace()
    {
        const TerrainPtr pitted = gridTerrain(257, 257, [](int x, int y) { return x == 9 && y == 9 ? -300.0 : 0.0; });
        const auto source = std::make_shared<GridSource>(*pitted);
        source->hasOverviews = true;
        TileCache& cache = *(m_terrain = streamedTerrain(*pitted, source))->tiles;
        const TileKey root = cache.tiling().root();
        QVERIFY(!cache.find(root)->survey);
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = cache.reader().survey(root, {[] { return true; }, {}, {}}));

        cache.insert(root, cache.reader().survey(root, {}));
        QCOMPARE(cache.find(root)->survey.value().missedHeight, 300.0F);
    }

    void storeKeepsNoHoleAndGivesNoTileOfAnotherSize()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->damaged = {300, 60};
        const auto store = std::make_shared<MemoryStore>();
        const TileReader& reader = (m_terrain = streamedTerrain(*plainWithTower(), source, store))->tiles->reader();
        const TileKey key{4, 0, 0};
        QVERIFY(!reader.survey(key, {{}, {}, [](const std::exception_ptr&) {}}).survey);
        QVERIFY(!store->load(key));

        store->save(key, {{2, 2}, {0, 0, 0, 0}, TileSurvey()});
        QVERIFY(!reader.readQuickly(key));
    }

    void fetcherFillsAViewWithoutOverviewsOnTheLeastBudget()
    {
        const auto source = std::make_shared<GridSource>(*plainWithTower());
        source->damaged = {1500, 600};
        TileCache& cache = *(m_terrain = streamedTerrain(*plainWithTower(), source))->tiles;
        std::atomic<int> notices = 0;
        cache.setFaultListener([&](const std::string&) { ++notices; });

        QSemaphore arrivals;
        TileFetcher fetcher(m_terrain->tiles, [&] { arrivals.release(); });
        TileSelection selection = selectTiles(cache, eastward({10, 555, 50}), coarse);
        QVERIFY(selection.shown.empty());
        for (int frame = 0; !selection.isComplete; ++frame) {
            QVERIFY(frame < 1000);
            fetcher.request(TileFetcher::Client::View, selection.wishes());
            QVERIFY(fetcher.progress() == 1.0 || arrivals.tryAcquire(1, 120'000));
            selection = selectTiles(cache, eastward({10, 555, 50}), coarse);
        }
        QCOMPARE(selection.shown.size(), selection.needed.size());
        QVERIFY(selection.shown.front().tile->key.level < selection.shown.back().tile->key.level);
        QCOMPARE(notices.load(), 1);
    }

private:
    std::shared_ptr<Terrain> m_terrain;
};

QTEST_APPLESS_MAIN(StreamingTest)
#include "streaming_test.moc"
