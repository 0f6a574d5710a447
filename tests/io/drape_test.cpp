#include "core/io/base/size_limits.h"
#include "core/terrain/drape_source.h"
#include "tests/io/rasters.h"

#include <cmath>
#include <fstream>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// Red counts columns and green rows, so a colour says which pixel it came from.
Raster chart(double white = 255.0)
{
    const double step = white / 255.0 * 2.0;
    return {.type = white > 255.0 ? "UInt16" : "Byte",
            .columns = 120,
            .rows = 90,
            .bands = {[=](int column, int /*row*/) { return step * column; },
                      [=](int /*column*/, int row) { return step * row; },
                      [=](int /*column*/, int /*row*/) { return white; }},
            .transform = {{utmCorner.x, 1.0, 0.0, utmCorner.y, 0.0, -1.0}}};
}

LoadedTerrain draped(const std::filesystem::path& terrain, const std::filesystem::path& picture)
{
    ImportChoices choices;
    choices.drape = toUtf8(picture);
    return load(terrain, choices);
}

Rgba drapeAt(const LoadedTerrain& loaded, const MapPoint& point)
{
    const Drape& drape = *loaded.terrain->drape;
    const glm::dvec2 share = (loaded.terrain->frame.toLocal(point) - drape.low) / (drape.high - drape.low);
    const glm::ivec2 pixel(share.x * drape.image.width, (1.0 - share.y) * drape.image.height);
    const int index = pixel.y * drape.image.width + pixel.x;
    return drape.image.pixels.at(static_cast<std::size_t>(index));
}

glm::dvec2 chartPixelAt(const LoadedTerrain& loaded, const MapPoint& point)
{
    return glm::dvec2(drapeAt(loaded, point)) / 2.0;
}

/// The colour in the middle of a picture that is draped over the usual terrain.
glm::ivec4 middleOf(const Raster& picture, LoadReport* report = nullptr)
{
    const Folder folder;
    const LoadedTerrain loaded = draped(Raster{}.write(folder / "map.tif"), picture.write(folder / "photo.tif"));
    if (report != nullptr) {
        *report = loaded.report;
    }
    return drapeAt(loaded, Raster{}.centreOf(6, 4));
}

// A wave is 40° long, so half a turn of the globe reverses it. It changes by up to 19 in a degree.
constexpr double degreesPerRadianOfWave = 6.366198;

/// So many degrees from `west`, with a pixel to each. Red is a wave of the longitude.
Raster worldFrom(double west, int degrees = 360)
{
    const auto wave = [=](int column, int /*row*/) {
        return 128.0 + 120.0 * std::sin((west + column + 0.5) / degreesPerRadianOfWave);
    };
    return {.type = "Byte",
            .columns = degrees,
            .rows = 160,
            .bands = {wave, everywhere(0.0), everywhere(0.0)},
            .transform = {{west, 1.0, 0.0, 80.0, 0.0, -1.0}},
            .crs = "EPSG:4326"};
}

}  // namespace

class DrapeTest : public QObject {
    Q_OBJECT

private slots:
    void aDrapeIsPlacedByItsGeoreferencing()
    {
        const Folder folder;
        const auto terrain = Raster{}.write(folder / "map.tif");
        Raster shifted = chart();
        shifted.transform = {utmCorner.x - 30.0, 1.0, 0.0, utmCorner.y + 20.0, 0.0, -1.0};
        Raster turned = chart();
        turned.transform = {utmCorner.x, 0.8, 0.6, utmCorner.y - 40.0, 0.6, -0.8};
        Raster southUp = chart();
        southUp.transform = {utmCorner.x, 1.0, 0.0, utmCorner.y - 90.0, 0.0, 1.0};

        for (const auto& [picture, tolerance] :
             {std::pair(chart(), 0.0), {chart(65535.0), 0.0}, {shifted, 0.0}, {turned, 1.5}, {southUp, 1.5}}) {
            const LoadedTerrain loaded = draped(terrain, picture.write(folder / "photo.tif"));
            VERIFY_NEAR(chartPixelAt(loaded, picture.centreOf(70, 35)), {70.0, 35.0}, tolerance);
            QVERIFY(!says(loaded.report.assumptions, "drape"));
            QCOMPARE(loaded.report.files.back(), folder / "photo.tif");
        }
    }

    void aDrapeInAnotherCrsIsReprojected()
    {
        // The equator meets the middle of UTM zone 32 at 9° east, where a degree is 111,275 m by 110,530 m on the grid.
        const Folder folder;
        const auto terrain = Raster{.transform = {{499'940.0, 10.0, 0.0, 45.0, 0.0, -10.0}}}.write(folder / "map.tif");
        Raster picture = chart();
        picture.driver = "PNG";
        picture.crs.clear();
        picture.transform.reset();
        folder.write("photo.pgw", "0.00001\n0\n0\n-0.00001\n8.9994\n0.00045\n");
        folder.write("photo.prj", prjOf("EPSG:4326"));

        const LoadedTerrain loaded = draped(terrain, picture.write(folder / "photo.png"));
        VERIFY_NEAR(chartPixelAt(loaded, {500'000.0, 0.0}), {60.0, 45.0}, 1.0);
        VERIFY_NEAR(chartPixelAt(loaded, {500'000.0 + 40 * 1.11275, 30 * 1.1053}), {100.0, 15.0}, 1.0);
    }

    void aPlainPictureIsStretchedAndSaysSo()
    {
        const Folder folder;
        const Raster terrain;
        Raster picture = Raster::picture("PNG", "Byte", chart().bands);
        const LoadedTerrain matched = draped(terrain.write(folder / "map.tif"), picture.write(folder / "photo.png"));
        VERIFY_NEAR(matched.terrain->drape->high - matched.terrain->drape->low, {120.0, 90.0}, 1e-9);
        VERIFY_NEAR(chartPixelAt(matched, terrain.centreOf(9, 2)), {9.0, 2.0}, 0.0);
        QVERIFY(says(matched.report.assumptions, "drape", "stretched"));

        picture.columns = maxPictureSide + 100;
        const LoadedTerrain wide = draped(folder / "map.tif", picture.write(folder / "photo.png"));
        VERIFY_NEAR(wide.terrain->drape->high - wide.terrain->drape->low, {110.0, 80.0}, 1e-9);
        QCOMPARE(wide.terrain->drape->image.width, maxPictureSide);
        QVERIFY(wide.terrain->drape->source);
    }

    void largeDrapeGivesAnyPartAtFullResolution()
    {
        const Folder folder;
        Raster picture = chart();
        picture.columns = 2400;
        picture.bands = {[](int column, int /*row*/) { return 255.0 * (column % 2); }};
        picture.transform = {{utmCorner.x, 0.05, 0.0, utmCorner.y, 0.0, -1.0}};
        const LoadedTerrain loaded = load(Raster{}.write(folder / "map.tif"),
                                          {.drape = toUtf8(picture.write(folder / "photo.tif")), .memory = 16});
        const Drape& whole = *loaded.terrain->drape;
        QCOMPARE(whole.image.width, 1024);

        const Drape part = whole.source->read({{20, 20, 0}, {40, 40, 0}}, 1024, {}).value();
        QVERIFY(std::abs((part.high.x - part.low.x) / part.image.width - 0.05) < 1e-9);
        QCOMPARE(std::abs(part.image.pixels[7].x - part.image.pixels[8].x), 255);

        std::filesystem::remove(folder / "photo.tif");
        QVERIFY_THROWS_EXCEPTION(FileError, std::ignore = whole.source->read({{20, 20, 0}, {40, 40, 0}}, 1024, {}));
    }

    void tilesMakeOneDrapeAndTheFinerShows()
    {
        const Folder folder;
        const auto tile = [&](const std::string& name, double west, double pixel, double shade) {
            const int side = static_cast<int>(60 / pixel);
            return Raster{.type = "Byte",
                          .columns = side,
                          .rows = 2 * side,
                          .bands = {everywhere(shade)},
                          .transform = {{utmCorner.x + west, pixel, 0.0, utmCorner.y, 0.0, -pixel}}}
                .write(folder / name);
        };
        std::filesystem::create_directory(folder / "photos");
        tile("photos/a.tif", 0, 1, 50);
        tile("photos/b.tif", 60, 1, 100);
        tile("photos/coarse.tif", 30, 5, 200);
        std::ofstream(folder / "photos/readme.txt") << "Flown in June.";

        const LoadedTerrain loaded = draped(Raster{}.write(folder / "map.tif"), folder / "photos");
        for (int metres = 6; metres < 114; ++metres) {
            const double east = metres + 0.25;
            QCOMPARE(glm::ivec4(drapeAt(loaded, {utmCorner.x + east, utmCorner.y - 40})),
                     glm::ivec4(glm::ivec3(east < 60 ? 50 : 100), 255));
        }
    }

    void whatAPictureLeavesOutIsTransparent()
    {
        const Folder folder;
        const auto terrain = Raster{}.write(folder / "map.tif");
        const Pixels eastHalf = [](int column, int /*row*/) { return column < 60 ? 0.0 : 255.0; };
        Raster masked = chart();
        masked.mask = eastHalf;
        Raster withAlpha = chart();
        withAlpha.bands.push_back(eastHalf);
        withAlpha.options = {"PHOTOMETRIC=RGB", "ALPHA=YES"};
        Raster withNodata = chart();
        withNodata.bands = {eastHalf};
        withNodata.nodata = 0.0;

        for (const auto& [picture, name] : {std::pair(masked, "a.tif"), {withAlpha, "b.tif"}, {withNodata, "c.tif"}}) {
            const LoadedTerrain loaded = draped(terrain, picture.write(folder / name));
            QCOMPARE(drapeAt(loaded, picture.centreOf(59, 40)).a, 0);
            QCOMPARE(drapeAt(loaded, picture.centreOf(60, 40)).a, 255);
        }
    }

    void controlPointsAndWorldFilesPlaceAnyDrape()
    {
        const Folder folder;
        const auto terrain = Raster{}.write(folder / "map.tif");
        Raster tied = chart();
        tied.transform.reset();
        tied.controlPoints = {{{30.0, 20.0}, utmCorner},
                              {{130.0, 20.0}, {utmCorner.x + 100.0, utmCorner.y}},
                              {{30.0, 70.0}, {utmCorner.x, utmCorner.y - 50.0}}};
        Raster plain = chart();
        plain.driver = "PNM";
        plain.transform.reset();
        plain.crs.clear();

        // An EXR holds linear light.
        std::vector<std::pair<std::string, Pixels>> channels;
        for (const char* name : {"R", "G", "B"}) {
            const Pixels band = chart().bands[channels.size()];
            channels.emplace_back(name, [=](int column, int row) { return std::pow(band(column, row) / 255.0, 2.2); });
        }
        for (const char* name : {"b.ppmw", "c.erw"}) {
            folder.write(name, "1 0 0 -1 499970.5 5200019.5");
        }

        for (const auto& path : {tied.write(folder / "a.tif"), plain.write(folder / "b.ppm"),
                                 writeExr(folder / "c.exr", {120, 90}, channels)}) {
            VERIFY_NEAR(chartPixelAt(draped(terrain, path), {utmCorner.x + 40.5, utmCorner.y - 15.5}), {70.0, 35.0},
                        0.0);
        }
    }

    void aDrapeFollowsTheGlobeRound_data()
    {
        QTest::addColumn<int>("pictureWest");
        QTest::addColumn<int>("pictureWidth");
        QTest::addColumn<int>("centre");
        for (const auto& [west, width, centre] : {std::tuple(-180, 360, 180),
                                                  {-180, 360, -180},
                                                  {-180, 360, 250},
                                                  {0, 360, 0},
                                                  {0, 360, -110},
                                                  {0, 360, 180},
                                                  {170, 20, -180},
                                                  {-190, 20, 180},
                                                  {-120, 20, 250}}) {
            QTest::addRow("%d wide from %d, over %d", width, west, centre) << west << width << centre;
        }
    }

    void aDrapeFollowsTheGlobeRound()
    {
        QFETCH(int, pictureWest);
        QFETCH(int, pictureWidth);
        QFETCH(int, centre);
        const Folder folder;
        const auto picture = worldFrom(pictureWest, pictureWidth).write(folder / "world.tif");

        const double step = 55'659.745;  // Half a degree of the equator.
        const std::string local = "+proj=tmerc +datum=WGS84 +lon_0=" + std::to_string(centre);
        for (const Raster& terrain :
             {Raster{.transform = {{centre - 3.0, 0.5, 0.0, 2.0, 0.0, -0.5}}, .crs = "EPSG:4326"},
              Raster{.transform = {{centre - 3.0, 0.5, 0.0, 2.0, 0.0, -0.5}}, .crs = "EPSG:4269"},
              Raster{.transform = {{(2 * centre - 6) * step, step, 0.0, 4 * step, 0.0, -step}}, .crs = "EPSG:3857"},
              Raster{.transform = {{-6 * step, step, 0.0, 4 * step, 0.0, -step}}, .crs = local}}) {
            const LoadedTerrain loaded = draped(terrain.write(folder / "map.tif"), picture);
            QVERIFY2(loaded.terrain->drape, terrain.crs.c_str());
            for (int column = 0; column < terrain.columns; ++column) {
                const double longitude = centre - 2.75 + 0.5 * column;
                const Rgba colour = drapeAt(loaded, terrain.centreOf(column, 4));
                QVERIFY2(colour.a == 255, terrain.crs.c_str());
                VERIFY_NEAR(static_cast<double>(colour.r), 128.0 + 120.0 * std::sin(longitude / degreesPerRadianOfWave),
                            19.0);
            }
        }
    }

    void aWorldMapTakesADrapeThatIsCutElsewhere()
    {
        const Folder folder;
        for (const char* crs : {"EPSG:4326", "EPSG:4269"}) {
            const Raster world{.transform = {{-180.0, 30.0, 0.0, 45.0, 0.0, -10.0}}, .crs = crs};
            const auto terrain = world.write(folder / "map.tif");
            for (const Raster& picture : {worldFrom(0.0), worldFrom(150.0, 60)}) {
                const LoadedTerrain loaded = draped(terrain, picture.write(folder / "world.tif"));
                for (const double longitude : {-160.5, 160.5}) {
                    VERIFY_NEAR(static_cast<double>(drapeAt(loaded, {longitude, 0.0}).r),
                                128.0 + 120.0 * std::sin(longitude / degreesPerRadianOfWave), 19.0);
                }
            }
        }
    }

    void markedBandsGiveTheColours()
    {
        Raster picture{.type = "Byte", .bands = {everywhere(10.0), everywhere(20.0), everywhere(30.0)}};
        picture.bandNames = {"blue", "Green", "RED"};
        QCOMPARE(middleOf(picture), glm::ivec4(30, 20, 10, 255));

        picture.bandNames.clear();
        picture.bands.push_back(everywhere(40.0));
        picture.bands.push_back(everywhere(50.0));
        picture.options = {"PHOTOMETRIC=MINISBLACK"};
        LoadReport report;
        QCOMPARE(middleOf(picture, &report), glm::ivec4(10, 20, 30, 255));
        QVERIFY(says(report.assumptions, "drape", "first three"));

        picture.colours = {"Undefined", "Blue", "Green", "Undefined", "Red"};
        QCOMPARE(middleOf(picture, &report), glm::ivec4(50, 30, 20, 255));
        QVERIFY(!says(report.assumptions, "drape"));
    }

    void glintsAndMarginsDoNotSetTheStretch()
    {
        Raster picture = chart();
        picture.type = "Float32";
        for (const double unit : {1000.0, 0.1}) {
            picture.bands.clear();
            for (const double level : {1.0, 3.0, 0.6}) {
                picture.bands.emplace_back([=](int column, int row) {
                    const double ground = row < 20 ? -9999.0 : level * unit;
                    return column == 50 ? 60.0 * unit : ground;
                });
            }
            QCOMPARE(middleOf(picture), glm::ivec4(85, 255, 51, 255));
        }
    }

    void aFourthBandThatVariesAndIsNowhereOpaqueIsData()
    {
        const Pixels infrared = [](int column, int /*row*/) { return 20.0 + column; };
        const Pixels feathered = [](int column, int /*row*/) {
            return std::min(255.0, 40.0 + 10.0 * std::floor(column / 10.0));
        };
        const Pixels overlay = [](int column, int /*row*/) { return column < 10 ? 0.0 : 128.0; };
        Raster picture = chart();
        picture.columns = 230;
        picture.bands = {everywhere(10.0), everywhere(20.0), everywhere(30.0), {}};
        picture.colours = {"Red", "Green", "Blue", "Alpha"};
        for (const auto& [fourth, alpha] : {std::pair(infrared, 255), {feathered, 100}, {overlay, 128}}) {
            picture.bands.back() = fourth;
            LoadReport report;
            QCOMPARE(middleOf(picture, &report), glm::ivec4(10, 20, 30, alpha));
            QCOMPARE(says(report.assumptions, "drape", "fourth band"), alpha == 255);
        }
    }

    void aDrapeThatCannotBeShownSaysWhy()
    {
        const Folder folder;
        const auto terrain = Raster{}.write(folder / "map.tif");
        Raster elsewhere = chart();
        elsewhere.crs = "EPSG:32633";
        const LoadedTerrain loaded = draped(terrain, elsewhere.write(folder / "photo.tif"));
        QVERIFY(!loaded.terrain->drape);
        QVERIFY(says(loaded.report.warnings, "drape", "off the terrain"));

        const std::string whole = contentOf(chart().write(folder / "photo.tif"));
        QVERIFY_THROWS_EXCEPTION(FileError,
                                 draped(terrain, folder.write("cut.tif", whole.substr(0, whole.size() / 2))));
        QVERIFY_THROWS_EXCEPTION(FileError, draped(terrain, folder / "gone.png"));

        try {
            draped(terrain, folder.write("roads.shp", "roads"));
            QFAIL("it was draped");
        } catch (const FileError& error) {
            QVERIFY2(QString(error.what()).contains("roads.shp: this is not a picture"), error.what());
        }
    }
};

QTEST_GUILESS_MAIN(DrapeTest)
#include "drape_test.moc"
