#include "core/io/base/size_limits.h"
#include "core/io/geo/dataset.h"
#include "core/io/mosaic/source_files.h"
#include "core/io/neighbours.h"
#include "tests/io/listener.h"
#include "tests/io/tiles.h"

#include <QtEndian>

#include <sqlite3.h>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

std::ptrdiff_t countEntries(const std::filesystem::path& folder)
{
    return std::distance(std::filesystem::recursive_directory_iterator(folder), {});
}

std::string rectangle(const char* name, const glm::ivec2& first, const glm::ivec2& size)
{
    return QString(R"(<%1 xOff="%2" yOff="%3" xSize="%4" ySize="%5"/>)")
        .arg(name)
        .arg(first.x)
        .arg(first.y)
        .arg(size.x)
        .arg(size.y)
        .toStdString();
}

std::string vrtSource(const std::string& file, const std::string& rest = {})
{
    return R"(<ComplexSource><SourceFilename relativeToVRT="1">)" + file + "</SourceFilename>" + rest +
           "</ComplexSource>";
}

/// Of 12 by 9 samples, where the usual raster is.
std::string vrtOf(const std::string& band, const std::string& attributes = {})
{
    return R"(<VRTDataset rasterXSize="12" rasterYSize="9"><SRS>EPSG:32632</SRS>)"
           R"(<GeoTransform>500000, 10, 0, 5200000, 0, -10</GeoTransform><VRTRasterBand band="1" )" +
           attributes + '>' + band + "</VRTRasterBand></VRTDataset>";
}

constexpr int webSide = 32;

/// Tile (x, y) of two by two, as a PNG.
std::string webTile(int x, int y, const Folder& folder)
{
    Raster whole = Raster::picture("PNG", "Byte", encodedBands(rugged, 32'768.0, 256.0));
    return contentOf(cutting(whole, glm::ivec2(x, y) * webSide, glm::ivec2(webSide)).write(folder / "scratch.png"));
}

bool runSql(const std::filesystem::path& file, const std::string& sql)
{
    sqlite3* database = nullptr;
    sqlite3_open(toUtf8(file).c_str(), &database);
    const int result = sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr);
    sqlite3_close(database);
    return result == SQLITE_OK;
}

}  // namespace

class PackagingTest : public QObject {
    Q_OBJECT

private slots:
    void tileThatIsMissingFromAGeoPackageIsAVoidAndATrueZeroIsNot()
    {
        const Pixels valley = [](int column, int row) { return std::abs(column - 40.0) + std::abs(row - 5.0); };
        const Pixels holed = [&](int column, int row) {
            return column >= 32 && row >= 16 && row < 32 ? std::nan("") : valley(column, row);
        };
        for (const char* type : {"Float32", "Int16"}) {
            const Folder folder;
            Raster raster{.driver = "GPKG", .type = type, .columns = 45, .rows = 40, .bands = {valley}};
            raster.options = {"BLOCKSIZE=16", "RASTER_TABLE=it's"};
            const std::filesystem::path path = raster.write(folder / "map.gpkg");
            QCOMPARE(worstError(load(path), valley), 0.0);
            QVERIFY(runSql(path, "DELETE FROM [it's] WHERE tile_column = 2 AND tile_row = 1"));
            QCOMPARE(worstError(load(path), holed), 0.0);
        }
    }

    void archivesOpenHoweverTheyAreNestedAndNothingIsUnpacked()
    {
        const Folder folder;
        const Raster raster{.type = "Int16", .bands = {rugged}};
        const LoadedTerrain plain = load(raster.write(folder / "map.tif"));
        Raster labelled = raster;
        labelled.driver = "EHdr";
        labelled.write(folder / "map.bil");
        const std::filesystem::path site = madeFolder(folder / "site");

        const auto gz = writeGz(site / "map.asc.gz", asciiGridOf(raster));
        folder.write("site/map.prj", prjOf(raster.crs));
        const auto inner = addToZip(folder / "inner.zip", "a/b/map.tif.gz",
                                    contentOf(writeGz(folder / "map.tif.gz", contentOf(folder / "map.tif"))));
        const auto nested = addToZip(site / "Höhe (1).ZIP", "tiles/inner.zip", contentOf(inner));
        for (const char* name : {"map.bil", "map.hdr", "map.prj"}) {
            addToZip(site / "bil.zip", name, contentOf(folder / name));
        }
        addToZip(site / "bil.zip", "__MACOSX/._map.bil", "resource fork");

        for (const auto& path : {gz, nested, site / "bil.zip"}) {
            const LoadedTerrain loaded = load(path);
            QCOMPARE(differenceBetween(loaded, plain), "");
            QVERIFY(loaded.terrain->frame.centre.has_value());
            QCOMPARE(loaded.report.files.front(), path);
        }
        QCOMPARE(countEntries(site), 4);
        VERIFY_FAULT(load(addToZip(folder / "deep.zip", "site.zip", contentOf(nested))), "nested 3 deep");
    }

    void aDamagedArchiveIsRefused()
    {
        const Folder folder;
        const std::string text = asciiGridOf({.columns = 200, .rows = 200, .bands = {rugged}});
        for (const auto& path : {writeGz(folder / "map.asc.gz", text), addToZip(folder / "map.zip", "map.asc", text)}) {
            const std::string whole = contentOf(path);
            std::string flipped = whole;
            flipped[whole.size() / 2] ^= 0x10;

            int copy = 0;
            for (const std::string& bytes : {flipped, whole.substr(0, whole.size() / 2), whole.substr(0, 10)}) {
                const std::string name = std::to_string(++copy) + toUtf8(path.filename());
                VERIFY_FAULT(load(folder.write(name, bytes)), QString::fromStdString(name));
            }
        }
    }

    void anArchiveThatUnpacksToTooMuchIsRefused()
    {
        const Folder folder;
        std::string zip = contentOf(addToZip(folder / "small.zip", "map.asc", std::string(1000, '0')));
        qToLittleEndian<quint32>(leastUnpackingLimit + 1, &zip[zip.rfind("PK\x01\x02") + 24]);
        VERIFY_REFUSED(folder.write("boast.zip", zip), "unpacks to more than the limit");

        // A gz of many parts states only the size of its last.
        constexpr std::size_t partBytes = 10'000'000;
        const std::string part = contentOf(writeGz(folder / "part.gz", std::string(partBytes, '0')));
        std::string parts;
        for (std::size_t total = 0; total <= leastUnpackingLimit; total += partBytes) {
            parts += part;
        }
        VERIFY_REFUSED(folder.write("map.asc.gz", parts), "unpacks to more than the limit");
    }

    void filesAreListedOnceAndInOrder()
    {
        const Folder folder;
        madeFolder(folder / "all/below");
        const std::vector files{folder.write("all/b", "."), folder.write("all/below/c", "."),
                                folder.write("all/a", ".")};
        std::filesystem::create_directory_symlink(folder / "all", folder / "all/below/loop");
        QCOMPARE(listSourceFiles(std::array{folder / "all", folder / "all/a"}), files);
    }

    void aVrtPlacesCutsAndScalesItsRasters()
    {
        const Folder folder;
        const Raster whole;
        cutting(whole, {0, 0}, {5, 9}).write(folder / "west.tif");
        folder.write("all.asc", asciiGridOf(whole));
        const std::string west = vrtSource("west.tif");
        const std::string east =
            vrtSource("all.asc", rectangle("SrcRect", {5, 0}, {7, 9}) + rectangle("DstRect", {5, 0}, {7, 9}));
        const LoadedTerrain loaded = load(folder.write("map.vrt", vrtOf(west + east)));
        QCOMPARE(differenceBetween(loaded, load(whole.write(folder / "whole.tif"))), "");
        QCOMPARE(loaded.report.fileCount, 2U);

        const std::string doubled =
            vrtSource("map.vrt", rectangle("SrcRect", {1, 2}, {6, 5}) + rectangle("DstRect", {0, 0}, {12, 10}) +
                                     "<ScaleRatio>2</ScaleRatio><ScaleOffset>1</ScaleOffset>");
        QCOMPARE(worstError(load(folder.write("outer.vrt", vrtOf(doubled))),
                            [](int column, int row) { return 2.0 * slope(1 + column / 2, 2 + row / 2) + 1.0; }),
                 0.0);
        VERIFY_FAULT(load(folder.write("self.vrt", vrtOf(vrtSource("self.vrt")))), "nested");
        VERIFY_FAULT(load(folder.write("lost.vrt", vrtOf(vrtSource("gone.tif")))), "gone.tif: there is no such file");
    }

    void aVrtThatDoesMoreIsRefused()
    {
        const Listener listener;
        const Folder folder;
        Raster{}.write(folder / "map.tif");
        for (const std::string& name : std::vector<std::string>{listener.address(), "/vsicurl/" + listener.address(),
                                                                "/vsizip/a.zip/map.tif", "GTIFF_DIR:1:map.tif"}) {
            VERIFY_REFUSED(folder.write("map.vrt", vrtOf(vrtSource(name))), "not a local file");
        }

        const std::string source = vrtSource("map.tif");
        VERIFY_REFUSED(folder.write("map.vrt", vrtOf(source, R"(subClass="VRTDerivedRasterBand")")), "pixel function");
        VERIFY_REFUSED(folder.write("map.vrt", vrtOf("<PixelFunctionType>inv</PixelFunctionType>" + source)),
                       "pixel function");
        VERIFY_REFUSED(folder.write("map.vrt", vrtOf(source, R"(subClass="VRTRawRasterBand")")), "VRTRawRasterBand");
        VERIFY_REFUSED(folder.write("map.vrt", vrtOf(vrtSource("map.tif", "<LUT>0:1,9:2</LUT>"))), "LUT");
        VERIFY_REFUSED(folder.write("map.vrt", vrtOf(source).substr(0, 200)), "cut short");

        QByteArray fetching = QByteArray::fromStdString(vrtOf(source));
        fetching.replace("EPSG:32632", listener.address().c_str());
        QCOMPARE(worstError(load(folder.write("map.vrt", fetching.toStdString())), slope), 0.0);
        QVERIFY(!listener.wasCalled());
    }

    void anEnginesTilesAreJoinedByTheirEdges_data()
    {
        QTest::addColumn<bool>("runsNorth");
        QTest::addColumn<int>("shared");
        QTest::addColumn<bool>("isRaw");
        for (int kind = 0; kind < 8; ++kind) {
            QTest::addRow("%d", kind) << (kind % 2 == 1) << kind / 2 % 2 << (kind >= 4);
        }
    }

    void anEnginesTilesAreJoinedByTheirEdges()
    {
        QFETCH(bool, runsNorth);
        QFETCH(int, shared);
        QFETCH(bool, isRaw);

        // An odd side that is not shared, and an even one that is, so that the size tells nothing.
        constexpr int step = 33;
        const Folder folder;
        Raster whole =
            Raster::picture("PNG", "UInt16", {[](int column, int row) { return 40.0 * rugged(column, row); }});
        whole.columns = 3 * step + shared;
        whole.rows = 2 * step + shared;
        madeFolder(folder / "isle");
        for (int index = 0; index < 6; ++index) {
            const Raster tile = cutting(whole, glm::ivec2(index % 3, index / 3) * step, glm::ivec2(step + shared));
            const std::string number =
                "_X" + std::to_string(index % 3) + "_Y" + std::to_string(runsNorth ? 1 - index / 3 : index / 3);
            isRaw ? folder.write("isle/isle" + number + ".r16", packed({{tile.columns, tile.rows}}, tile.bands.front()))
                  : tile.write(folder / ("isle/isle" + number + ".png"));
            Raster::picture("PNG", "Byte", {slope}).write(folder / ("isle/grass" + number + ".png"));
        }

        const LoadedTerrain loaded = load(folder / "isle");
        QCOMPARE(differenceBetween(loaded, load(whole.write(folder / "whole.png"))), "");
        QCOMPARE(loaded.report.passedOver.size(), 6U);
        QCOMPARE(findNeighbours(folder / (isRaw ? "isle/isle_X0_Y0.r16" : "isle/isle_X0_Y0.png"), {}).size(), 5U);
    }

    void webTilesLieInWebMercator()
    {
        const Folder folder;
        std::string sql = "CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data);";
        for (int index = 0; index < 4; ++index) {
            const std::string tile = webTile(index % 2, index / 2, folder);
            const std::string column = std::to_string(512 + index % 2);
            const std::string fromSouth = std::to_string(513 - index / 2);
            madeFolder(folder / ("xyz/10/" + column));
            madeFolder(folder / ("tms/10/" + column));
            folder.write("xyz/10/" + column + '/' + std::to_string(510 + index / 2) + ".png", tile);
            folder.write(("tms/10/" + column).append('/' + fromSouth + ".png"), tile);
            sql += QString("INSERT INTO tiles VALUES (10, %1, %2, x'%3');")
                       .arg(column.c_str(), fromSouth.c_str(), QByteArray::fromStdString(tile).toHex())
                       .toStdString();
        }
        madeFolder(folder / "xyz/9/256");
        folder.write("xyz/9/256/255.png", webTile(0, 0, folder));
        const std::filesystem::path database = madeFolder(folder / "one") / "map.mbtiles";
        QVERIFY(runSql(database, sql + "INSERT INTO tiles VALUES (9, 256, 256, x'00');"));

        // Their corner is where the equator meets Greenwich.
        const double cell = 40'075'016.686 / 1024 / webSide;
        for (const auto& path : {folder / "xyz", folder / "tms", database}) {
            const LoadedTerrain loaded = load(path);
            QCOMPARE(loaded.terrain->grid()->size(), glm::ivec2(2 * webSide));
            QCOMPARE(worstError(loaded, rugged), 0.0);
            VERIFY_NEAR(loaded.terrain->frame.origin.x, cell / 2.0, 1e-3);
            VERIFY_NEAR(loaded.terrain->frame.origin.y, cell / 2.0, 1e-3);
            QCOMPARE(loaded.report.fileCount, path == database ? 1U : 4U);
        }
        QCOMPARE(countEntries(folder / "one"), 1);
        QCOMPARE(findNeighbours(folder / "xyz/10/512/510.png", {}).size(), 3U);

        QVERIFY(
            runSql(database,
                   "UPDATE tiles SET tile_data = substr(tile_data, 1, 90) WHERE tile_row = 512 AND tile_column = 513"));
        VERIFY_FAULT(load(database), "map.mbtiles/10/513/511.png: ");
        VERIFY_REFUSED(folder.write("notes.mbtiles", "no database"), "no MBTiles file");
    }

    void netCdfAndGeoPackageKeepTheirUnits()
    {
        const Folder folder;
        const Pixels feet = [](int column, int row) { return 0.3048 * slope(column, row); };
        for (const auto& [name, driver] :
             {std::pair("map.nc", "netCDF"), {"map.grd", "netCDF"}, {"map.gpkg", "GPKG"}}) {
            Raster raster{.driver = driver, .unit = "ft", .metadata = {"units=ft"}};
            raster.options = {raster.driver == "GPKG" ? "UOM=ft" : "FORMAT=NC4"};
            const std::filesystem::path path = raster.write(folder / name);
            for (const auto& source : {path, addToZip(folder / (name + std::string(".zip")), name, contentOf(path))}) {
                const LoadedTerrain loaded = load(source);
                QVERIFY2(worstError(loaded, feet) < 1e-4, qPrintable(QString::fromStdString(toUtf8(source))));
                VERIFY_NEAR(heightAt(loaded, raster.centreOf(3, 4)), feet(3, 4), 1e-4);
            }
        }
    }

    void ofSeveralGridsTheHeightsAreTaken()
    {
        const Folder folder;
        Raster{.driver = "GPKG", .bands = {knolls}, .options = {"RASTER_TABLE=aspect"}}.write(folder / "map.gpkg");
        Raster{.driver = "GPKG", .options = {"RASTER_TABLE=elevation", "APPEND_SUBDATASET=YES"}}.write(folder /
                                                                                                       "map.gpkg");
        const LoadedTerrain tables = load(folder / "map.gpkg");
        QCOMPARE(worstError(tables, slope), 0.0);
        QVERIFY(says(tables.report.assumptions, "", R"(2 grids, "elevation")"));

        const LoadedTerrain variables =
            load(Raster{.driver = "netCDF", .bands = {slope, knolls}}.write(folder / "map.nc"));
        QCOMPARE(worstError(variables, slope), 0.0);
        QVERIFY(says(variables.report.assumptions, "", "2 grids"));
    }
};

QTEST_GUILESS_MAIN(PackagingTest)
#include "packaging_test.moc"
