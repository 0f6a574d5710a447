#include "core/io/geo/projection.h"
#include "core/io/neighbours.h"
#include "tests/io/tiles.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// With small voids all over, some of them across any seam.
double pitted(int column, int row)
{
    const bool isInside = column > 3 && row > 3 && column < 430 && row < 390;
    return isInside && column % 37 < 9 && row % 41 < 6 ? -9999.0 : rugged(column, row);
}

/// Too large for one megabyte.
Raster survey()
{
    return {.type = "Int16", .columns = 440, .rows = 400, .bands = {pitted}, .nodata = -9999.0};
}

/// From 0 to `length`, in steps of any size from one sample up.
std::vector<int> randomCuts(int length, std::mt19937& random)
{
    std::vector<int> cuts{0, 1};
    while (cuts.back() < length) {
        cuts.push_back(std::min(length, cuts.back() + 40 + static_cast<int>(random() % 200)));
    }
    return cuts;
}

void writeInSomeFormat(Raster tile, const Folder& folder, const std::string& name, std::mt19937& random)
{
    switch (random() % 5) {
    case 0:
        folder.write(name + ".asc", asciiGridOf(tile));
        folder.write(name + ".prj", prjOf(tile.crs));
        return;
    case 1:
        addToZip(folder / (name + ".zip"), "inner/tile.tif", contentOf(tile.write(folder / "scratch.tif")));
        return;
    case 2:
        writeGz(folder / (name + ".tif.gz"), contentOf(tile.write(folder / "scratch.tif")));
        return;
    case 3:
        tile.type = "Float32";
        break;
    default:
        break;
    }
    tile.write(folder / (name + ".tif"));
}

/// Three by three tiles of 20 by 20 samples, called "0.tif" to "8.tif" from the north-west.
Raster writeNine(const std::filesystem::path& folder, int missing = -1)
{
    Raster whole{.columns = 60, .rows = 60, .bands = {rugged}};
    for (int index = 0; index < 9; ++index) {
        if (index != missing) {
            cutting(whole, 20 * glm::ivec2(index % 3, index / 3), {20, 20})
                .write(madeFolder(folder) / (std::to_string(index) + ".tif"));
        }
    }
    return whole;
}

Raster level(double height, const glm::dvec2& corner, double cell, int side)
{
    return {.columns = side,
            .rows = side,
            .bands = {[height](int /*column*/, int /*row*/) { return height; }},
            .transform = {{corner.x - cell / 2.0, cell, 0.0, corner.y + (side - 0.5) * cell, 0.0, -cell}}};
}

/// A plane, which interpolation reproduces.
double ramp(const MapPoint& point)
{
    return 300.0 + 0.05 * (point.x - utmCorner.x) + 0.02 * (point.y - utmCorner.y);
}

Raster withRamp(Raster raster)
{
    raster.bands = {[raster](int column, int row) { return ramp(raster.centreOf(column, row)); }};
    return raster;
}

const glm::dvec2 corner(utmCorner.x, utmCorner.y);

}  // namespace

class MosaicTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_cache;

private slots:
    void initTestCase() { qputenv("XDG_CACHE_HOME", m_cache.path().toUtf8()); }

    void aCutUpGridOpensAsTheWhole_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 4; ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }

    void aCutUpGridOpensAsTheWhole()
    {
        QFETCH(unsigned, seed);
        std::mt19937 random(seed);
        const Folder folder;
        const Raster raster = survey();
        const LoadedTerrain whole = load(raster.write(folder / "whole.tif"));
        QVERIFY(!whole.terrain->filledVoids.empty());

        madeFolder(folder / "tiles");
        const std::vector<int> xs = randomCuts(raster.columns, random);
        const std::vector<int> ys = randomCuts(raster.rows, random);
        for (std::size_t y = 0; y + 1 < ys.size(); ++y) {
            for (std::size_t x = 0; x + 1 < xs.size(); ++x) {
                const glm::ivec2 first(xs[x], ys[y]);
                const glm::ivec2 end = glm::min(glm::ivec2(xs[x + 1], ys[y + 1]) + static_cast<int>(seed % 3),
                                                glm::ivec2(raster.columns, raster.rows));
                writeInSomeFormat(cutting(raster, first, end - first), folder, "tiles/" + std::to_string(random()),
                                  random);
            }
        }

        const LoadedTerrain joined = load(folder / "tiles");
        QVERIFY(joined.terrain->grid() != nullptr);
        QCOMPARE(differenceBetween(joined, whole), "");
        QCOMPARE(joined.report.fileCount, (xs.size() - 1) * (ys.size() - 1));
        QCOMPARE(joined.report.missingSamples, whole.report.missingSamples);
        QVERIFY(joined.report.passedOver.empty());

        const LoadedTerrain streamed = load(folder / "tiles", withMemory(1));
        QVERIFY(streamed.terrain->tiles != nullptr);
        QCOMPARE(differenceBetween(streamed, whole), "");
    }

    void aMissingTileIsNeverFilled()
    {
        const Folder folder;
        const Raster whole = writeNine(folder / "tiles", 4);
        const Pixels withHole = [](int column, int row) {
            return column / 20 == 1 && row / 20 == 1 ? std::nan("") : rugged(column, row);
        };
        for (const Voids voids : {Voids::Fill, Voids::Keep, Voids::All}) {
            const LoadedTerrain loaded = load(folder / "tiles", withVoids(voids));
            QCOMPARE(worstError(loaded, withHole), 0.0);
            QVERIFY(!says(loaded.report.warnings, "voids"));
        }

        // Nor when it is small enough to be filled as it is read.
        const Raster wide{.columns = 500, .rows = 400, .bands = {rugged}};
        cutting(wide, {60, 0}, {440, 400}).write(folder / "tiles/wide.tif");
        const LoadedTerrain streamed = load(folder / "tiles", withMemory(1));
        QVERIFY(streamed.terrain->tiles != nullptr);
        QVERIFY(std::isnan(heightAt(streamed, whole.centreOf(30, 30))));
        QCOMPARE(heightAt(streamed, whole.centreOf(45, 30)), rugged(45, 30));
    }

    void aDamagedTileIsNamed()
    {
        const Folder folder;
        writeNine(folder / "tiles");
        const std::string tile = contentOf(folder / "tiles/5.tif");
        for (const std::size_t length : {tile.size() - 100, std::size_t{6}, std::size_t{0}}) {
            folder.write("tiles/5.tif", tile.substr(0, length));
            VERIFY_FAULT(load(folder / "tiles"), "5.tif: ");
        }

        folder.write("tiles/5.tif", tile);
        const std::string text = asciiGridOf(level(7.0, corner, 10.0, 30));
        folder.write("tiles/north.asc", text.substr(0, text.size() - 20));
        VERIFY_FAULT(load(folder / "tiles"), "north.asc: line");
    }

    void aFoldersOtherFilesArePassedOverAndNamed()
    {
        const Folder folder;
        const Raster whole = writeNine(folder / "tiles");
        const LoadedTerrain clean = load(folder / "tiles");

        Raster bytes = whole;
        bytes.type = "Byte";
        bytes.bands = {[](int column, int row) { return (column * 37 + row * row) % 256; }};
        bytes.write(folder / "tiles/shade.tif");
        bytes.bands = {bytes.bands.front(), knolls, [](int column, int /*row*/) { return column * 4; }};
        bytes.write(folder / "tiles/ortho.tif");
        Raster::picture("PNG", "Byte", {slope}).write(folder / "tiles/preview.png");
        folder.write("tiles/logo.jpg", "not a picture");
        folder.write("tiles/README.txt", "From the survey.\n");
        folder.write("tiles/._0.tif", "what a Mac leaves");

        const LoadedTerrain loaded = load(folder / "tiles");
        QCOMPARE(differenceBetween(loaded, clean), "");
        QCOMPARE(loaded.terrain->name, "tiles");
        QCOMPARE(loaded.report.fileCount, 9U);
        QCOMPARE(loaded.report.passedOver.size(), 5U);
        QVERIFY(says(loaded.report.assumptions, "",
                     R"("README.txt", "logo.jpg", "ortho.tif", "preview.png", "shade.tif")"));
    }

    void aFolderWithNoTilesOpensItsOneTerrainOrSaysWhyNot()
    {
        const Folder folder;
        VERIFY_REFUSED(madeFolder(folder / "site"), "no files");
        folder.write("site/README.txt", "Hello.\n");
        folder.write("site/index.pdf", "%PDF-");
        VERIFY_REFUSED(folder / "site", "no terrain among");

        Raster::picture("PNG", "Byte", {slope}).write(folder / "site/one.png");
        QCOMPARE(load(folder / "site").terrain->name, "one.png");
        Raster::picture("PNG", "Byte", {slope}).write(folder / "site/two.png");
        VERIFY_REFUSED(folder / "site", "do not say how they fit");

        folder.write("site/yard.obj", "v 0 0 7\nv 80 0 7\nv 80 60 7\nf 1 2 3\n");
        QCOMPARE(heightAt(load(folder / "site"), {60.0, 10.0}), 7.0);
    }

    void theLaterWinsButShowsTheEarlierThroughItsVoids()
    {
        const Folder folder;
        const auto low = level(100.0, corner, 10.0, 10).write(folder / "low.tif");
        Raster holed = level(120.0, corner + 50.0, 10.0, 10);
        holed.nodata = 0.0;
        holed.bands = {[](int column, int /*row*/) { return column < 2 ? 0.0 : 120.0; }};
        const auto high = holed.write(folder / "high.tif");

        const LoadedTerrain loaded = loadTerrain(low, {}, {}, {high});
        QCOMPARE(heightAt(loaded, {corner.x + 80.0, corner.y + 80.0}), 120.0);
        QCOMPARE(heightAt(loaded, {corner.x + 60.0, corner.y + 80.0}), 100.0);
        QCOMPARE(heightAt(loadTerrain(high, {}, {}, {low}), {corner.x + 80.0, corner.y + 80.0}), 100.0);
        QCOMPARE(loaded.terrain->name, "low.tif and 1 more");
        VERIFY_FAULT(std::ignore = loadTerrain(low, {}, {}, {folder / "gone.tif"}), "gone.tif: there is no such");
    }

    void tilesMayDifferInScaleAndUnit()
    {
        const Folder folder;
        Raster metres = level(100.0, corner, 10.0, 10);
        metres.unit = "m";
        Raster feet = level(2000.0, corner + glm::dvec2(100.0, 0.0), 10.0, 10);
        feet.type = "UInt16";
        feet.unit = "ft";
        feet.scale = 0.25;
        feet.offset = -100.0;

        const LoadedTerrain loaded =
            loadTerrain(metres.write(folder / "m.tif"), {}, {}, {feet.write(folder / "ft.tif")});
        QCOMPARE(heightAt(loaded, {corner.x + 50.0, corner.y + 50.0}), 100.0);
        VERIFY_NEAR(heightAt(loaded, {corner.x + 150.0, corner.y + 50.0}), 121.92, 1e-4);
    }

    void srtmTilesShareTheirEdgesAcrossTheDateLine()
    {
        const Folder folder;
        const RawShape shape{{121, 121}, SampleType::I16Be};
        addToZip(madeFolder(folder / "fiji") / "S17E179.hgt.zip", "S17E179.hgt", packed(shape, rugged));
        writeGz(folder / "fiji/S17W180.hgt.gz",
                packed(shape, [](int column, int row) { return rugged(column + 120, row); }));

        const LoadedTerrain loaded = load(folder / "fiji");
        QCOMPARE(loaded.terrain->grid()->columns(), 241);
        QCOMPARE(worstError(loaded, rugged), 0.0);
        QCOMPARE(loaded.terrain->frame.origin, (MapPoint{179.0, -17.0}));
    }

    void pointListsOnOneLatticeAreTilesToo()
    {
        const Folder folder;
        const Raster whole{.columns = 20, .rows = 10, .bands = {rugged}};
        std::array<std::string, 2> lists;
        for (int index = 0; index < 200; ++index) {
            const MapPoint point = whole.centreOf(index % 20, index / 20);
            lists.at(index % 20 / 10) += std::to_string(point.x) + ' ' + std::to_string(point.y) + ' ' +
                                         std::to_string(rugged(index % 20, index / 20)) + '\n';
        }
        madeFolder(folder / "lists");
        folder.write("lists/west.xyz", lists[0]);
        folder.write("lists/east.xyz", lists[1]);
        const LoadedTerrain loaded = load(folder / "lists");
        QCOMPARE(loaded.terrain->grid()->columns(), 20);
        QCOMPARE(worstError(loaded, rugged), 0.0);
        QCOMPARE(heightAt(loaded, whole.centreOf(12, 3)), rugged(12, 3));
    }

    void aFineSiteKeepsItsSamplesInACoarseRegion()
    {
        // The region is two tiles, and the site has a margin that it does not declare.
        const Folder folder;
        const Raster region = withRamp(level(0.0, corner, 50.0, 11));
        cutting(region, {0, 0}, {4, 11}).write(madeFolder(folder / "all") / "west.tif");
        cutting(region, {4, 0}, {7, 11}).write(folder / "all/east.tif");
        Raster site = level(0.0, corner + glm::dvec2(301.0, 200.0), 1.0, 40);
        site.bands = {[](int column, int row) { return column < 5 ? -10'000.0 : rugged(column * 9, row * 7); }};
        const LoadedTerrain alone = load(site.write(folder / "all/site.tif"));

        const LoadedTerrain loaded = load(folder / "all");
        QVERIFY(says(loaded.report.assumptions, "", "resampled"));
        QVERIFY(says(loaded.report.assumptions, "nodata", "-10000"));
        for (int step = 0; step < 30; ++step) {
            const MapPoint inSite{corner.x + 307.3 + step, corner.y + 201.6 + step};
            VERIFY_NEAR(heightAt(loaded, inSite), heightAt(alone, inSite), 1e-6);
            const MapPoint outside{corner.x + 10.1 * step + 10.0, corner.y + 220.0};
            VERIFY_NEAR(heightAt(loaded, outside), ramp(outside), 1e-4);
        }

        const LoadedTerrain streamed = load(folder / "all", withMemory(1));
        QVERIFY(streamed.terrain->tiles != nullptr);
        QCOMPARE(differenceBetween(streamed, loaded), "");
    }

    void aRegionInAnotherCrsIsReprojected()
    {
        const Folder folder;
        const auto site = level(50.0, corner, 4.0, 20).write(folder / "site.tif");
        const Projection projection(load(site).terrain->frame);
        const GeoPoint middle = projection.toGeo(utmCorner).value();

        Raster region = level(0.0, {middle.longitude - 0.01, middle.latitude - 0.01}, 0.001, 21);
        region.crs = "EPSG:4326";
        region.bands = {[&, region](int column, int row) {
            const MapPoint place = region.centreOf(column, row);
            return ramp(projection.toMap({place.y, place.x}).value());
        }};
        const auto around = region.write(folder / "region.tif");

        const LoadedTerrain loaded = loadTerrain(site, {}, {}, {around});
        QVERIFY(says(loaded.report.assumptions, "", "reprojected"));
        QCOMPARE(heightAt(loaded, {corner.x + 40.0, corner.y + 40.0}), 50.0);
        for (const MapPoint& point :
             {MapPoint{corner.x - 600.0, corner.y + 900.0}, {corner.x + 700.0, corner.y - 41.0}}) {
            VERIFY_NEAR(heightAt(loaded, point), ramp(point), 1e-3);
        }
        QCOMPARE(differenceBetween(loadTerrain(around, withMemory(1), {}, {site}), loaded), "");
    }

    void aCrsCanBeGivenOrCorrected()
    {
        const Folder folder;
        Raster raster = level(5.0, {400'000.0, 300'000.0}, 10.0, 10);
        ImportChoices choices;
        for (const char* crs : {"EPSG:27700", "27700", "OSGB36 / British National Grid"}) {
            choices.crs = crs;
            for (const auto& path :
                 {raster.write(folder / "wrong.tif"), folder.write("none.asc", asciiGridOf(raster))}) {
                VERIFY_NEAR(load(path, choices).terrain->frame.centre.value().longitude, -2.0, 0.01);
            }
        }
        for (const char* crs : {"EPSG:1", "foo", "/etc/hostname"}) {
            choices.crs = crs;
            VERIFY_REFUSED(folder / "none.asc", "no known CRS", choices);
        }

        // Among tiles that have one, it is for those that do not.
        choices.crs = "EPSG:32632";
        const LoadedTerrain given = loadTerrain(folder / "none.asc", choices, {}, {folder / "wrong.tif"});
        QVERIFY(!says(given.report.assumptions, "crs"));
        QVERIFY(
            says(loadTerrain(folder / "none.asc", {}, {}, {folder / "wrong.tif"}).report.assumptions, "crs", "1 file"));
    }

    void aMercatorFrameKnowsItsParallels()
    {
        const Folder folder;
        for (const char* crs : {"EPSG:3857", "EPSG:3395"}) {
            Raster raster = level(5.0, {1e6, 8e6}, 100.0, 11);
            raster.crs = crs;
            const Frame frame = load(raster.write(folder / "map.tif")).terrain->frame;
            const auto [equator, radius] = frame.mercator.value();
            VERIFY_NEAR(radius, 6'378'137.0, 0.01);
            VERIFY_NEAR(glm::degrees(std::atan(std::sinh((8'050'000.0 - equator) / radius))),
                        Projection(frame).toGeo({1e6, 8'050'000.0}).value().latitude, 1e-3);
        }
        QVERIFY(!load(Raster{}.write(folder / "utm.tif")).terrain->frame.mercator);
    }

    void neighboursAreTheTilesThatJoinOn()
    {
        const Folder folder;
        const Raster whole = writeNine(folder / "tiles", 4);
        cutting(whole, {0, 0}, {20, 20}).write(folder / "tiles/copy.tif");
        cutting(whole, {200, 0}, {20, 20}).write(folder / "tiles/far.tif");
        level(1.0, corner, 3.0, 20).write(folder / "tiles/finer.tif");
        folder.write("tiles/broken.tif", "II*");

        MoreFiles expected;
        for (const char* name : {"1", "2", "3", "5", "6", "7", "8"}) {
            expected.push_back(folder / ("tiles/" + std::string(name) + ".tif"));
        }
        QCOMPARE(findNeighbours(folder / "tiles/0.tif", {}), expected);
        QVERIFY(findNeighbours(folder / "tiles/far.tif", {}).empty());
    }
};

QTEST_GUILESS_MAIN(MosaicTest)
#include "mosaic_test.moc"
