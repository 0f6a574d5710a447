#include "core/io/grid/sample_rows.h"
#include "core/simulation/settings_text.h"
#include "tests/io/rasters.h"

#include <cmath>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

double words(int column, int row)
{
    return std::round(knolls(column, row) * 65535.0);
}

double bytes(int column, int row)
{
    return std::round(knolls(column, row) * 255.0);
}

double shares(int column, int row)
{
    return static_cast<float>(knolls(column, row));
}

double metres(int column, int row)
{
    return std::round(knolls(column, row) * 2000.0) - 400.0;
}

/// So that each sample's height is its value.
ImportChoices unscaled(double white)
{
    ImportChoices choices;
    choices.cellSize = glm::dvec2(1.0);
    choices.heightRange = {0.0, white};
    return choices;
}

Raster picture(const std::string& driver, const std::string& type, std::vector<Pixels> bands)
{
    Raster raster = Raster::picture(driver, type, std::move(bands));
    raster.columns = 80;
    raster.rows = 60;
    return raster;
}

}  // namespace

class HeightmapTest : public QObject {
    Q_OBJECT

private slots:
    void noBitIsLost()
    {
        const Folder folder;
        for (const auto& [driver, name] : {std::pair("PNG", "map.png"), {"GTiff", "map.tif"}, {"PNM", "map.pgm"}}) {
            QCOMPARE(worstError(load(picture(driver, "UInt16", {words}).write(folder / name), unscaled(65535)), words),
                     0.0);
            QCOMPARE(worstError(load(picture(driver, "Byte", {bytes}).write(folder / name), unscaled(255)), bytes),
                     0.0);
        }

        const auto grey = picture("PNG", "UInt16", {words, words, words}).write(folder / "grey.png");
        QCOMPARE(worstError(load(grey, unscaled(65535)), words), 0.0);
        QCOMPARE(worstError(load(writeExr(folder / "map.exr", {80, 300}, {{"Y", shares}}), unscaled(1)), shares), 0.0);
        QVERIFY(worstError(load(picture("JPEG", "Byte", {bytes}).write(folder / "map.jpg"), unscaled(255)), bytes) < 8);
    }

    void theFirstRowIsTheNorthEdgeAndTheOriginTheSouthWestSample()
    {
        const Folder folder;
        ImportChoices choices;
        choices.cellSize = {2.0, 3.0};
        choices.heightRange = {-100.0, 410.0};
        const LoadedTerrain loaded = load(picture("PNG", "Byte", {bytes}).write(folder / "map.png"), choices);
        VERIFY_NEAR(heightAt(loaded, {10.0, 3.0}), 2.0 * bytes(5, 58) - 100.0, 1e-4);
        QVERIFY(loaded.report.assumptions.empty());
        QVERIFY(says(loaded.report.warnings, "height-range", "terraces 2 m"));
    }

    void aMapWithNoScaleLooksLikeALandscapeAndSaysSo()
    {
        const Folder folder;
        const Pixels faint = [](int column, int row) { return words(column, row) / 100.0; };
        for (const auto& path : {picture("PNG", "UInt16", {words}).write(folder / "full.png"),
                                 picture("PNG", "UInt16", {faint}).write(folder / "faint.png"),
                                 picture("GTiff", "Float32", {shares}).write(folder / "shares.tif")}) {
            const LoadedTerrain loaded = load(path);
            const Heightfield& grid = *loaded.terrain->grid();
            const double meanSlope = meanStep(grid.heights()) / grid.layout().cellSize().x;
            QVERIFY2(meanSlope > 0.1 && meanSlope < 0.5, qPrintable(shown(meanSlope)));
            QVERIFY(says(loaded.report.assumptions, "cell-size"));
            QVERIFY(says(loaded.report.assumptions, "height-range"));
            QVERIFY(loaded.report.warnings.empty());
        }
    }

    void floatsThatLookLikeMetresAreKept()
    {
        const Folder folder;
        const LoadedTerrain loaded = load(picture("GTiff", "Float32", {metres}).write(folder / "map.tif"));
        QCOMPARE(worstError(loaded, metres), 0.0);
        QVERIFY(says(loaded.report.assumptions, "height-unit"));
    }

    void whiteIsNoVoidButTransparentIs()
    {
        const Folder folder;
        const Pixels spike = [](int column, int row) { return column == 3 && row == 3 ? 65535.0 : slope(column, row); };
        const Pixels alpha = [](int column, int /*row*/) { return column == 0 ? 0.0 : 65535.0; };
        const LoadedTerrain loaded =
            load(picture("PNG", "UInt16", {spike, alpha}).write(folder / "map.png"), unscaled(65535));
        QCOMPARE(
            worstError(loaded, [&](int column, int row) { return column == 0 ? std::nan("") : spike(column, row); }),
            0.0);
    }

    void aPaletteIsLookedUp()
    {
        const Folder folder;
        Raster raster = picture("PNG", "Byte", {[](int column, int row) { return 255.0 - bytes(column, row); }});
        for (int index = 0; index < 256; ++index) {
            raster.palette.emplace_back(glm::ivec3(255 - index), 255);
        }
        QCOMPARE(worstError(load(raster.write(folder / "map.png"), unscaled(255)), bytes), 0.0);
    }

    void encodedTilesAreRecognised()
    {
        const Folder folder;
        const Pixels truth = [](int column, int row) { return metres(column, row) + 0.5; };
        const auto mapbox = picture("PNG", "Byte", encodedBands(truth, 10'000.0, 10.0)).write(folder / "mapbox.png");
        const auto mapzen =
            picture("PNG", "Byte", encodedBands(truth, 32'768.0, 256.0)).write(folder / "10-500-512.png");

        for (const auto& [path, name] : {std::pair(mapbox, "Terrain-RGB"), {mapzen, "Terrarium"}}) {
            const LoadedTerrain loaded = load(path);
            QCOMPARE(worstError(loaded, truth), 0.0);
            QVERIFY(says(loaded.report.assumptions, "encoding", name));
            QVERIFY(loaded.report.warnings.empty());
        }

        // That tile is on the equator, and a 1,024th of it.
        VERIFY_NEAR(load(mapzen).terrain->grid()->layout().cellSize().x, 40'075'017.0 / 1024.0 / 80.0, 0.01);

        ImportChoices choices;
        choices.encoding = Encoding::Grey;
        QVERIFY(says(load(mapbox, choices).report.assumptions, "height-range"));
    }

    void aPhotoSaysThatItLooksLikeOne()
    {
        const Folder folder;
        const Pixels blue = [](int column, int row) { return 255.0 - bytes(column, row); };
        const LoadReport report = load(picture("JPEG", "Byte", {bytes, blue, blue}).write(folder / "photo.jpg")).report;
        QVERIFY(report.looksLikePhoto);
        QVERIFY(says(report.warnings, "drape", "photo"));
        QVERIFY(!load(picture("JPEG", "Byte", {bytes, bytes, bytes}).write(folder / "grey.jpg")).report.looksLikePhoto);
    }

    void anExrSaysWhichChannelItTook()
    {
        const Folder folder;
        const auto path =
            writeExr(folder / "map.exr", {20, 10}, {{"Layer.A", slope}, {"Layer.R", shares}, {"Layer.Z", slope}});
        const LoadedTerrain loaded = load(path, unscaled(1));
        QCOMPARE(worstError(loaded, shares), 0.0);
        QVERIFY(says(loaded.report.assumptions, "", "Layer.R"));
    }

    void aPgmIsReadInEitherForm()
    {
        const Folder folder;
        const Pixels pixels = [](int column, int row) { return 10 + column + 300 * row; };
        const std::string samples = packed({{3, 2}, SampleType::U16Be}, pixels);
        for (const std::string& content :
             {"P5 3 2 1023\n" + samples, "P5\r\n# Made by hand\r\n3 2\r\n1023\r\n" + samples,
              std::string("P2\n3 2 # size\n1023\n10 11\n12 310 311 312")}) {
            QCOMPARE(worstError(load(folder.write("map.pgm", content), unscaled(1023)), pixels), 0.0);
        }
    }

    void aRawMapsShapeIsWorkedOut_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("shape");
        for (const auto& [name, shape] : {std::pair("a.r16", "65x65:u16le"),
                                          {"b.R16", "65x65:u16be"},
                                          {"c.raw", "64x64:u16le"},
                                          {"d.raw", "64x64:u16be"},
                                          {"e.bin", "65x65:i16le"},
                                          {"f.raw", "65x65:i16be"},
                                          {"g.r32", "65x65:f32le"},
                                          {"h.r32", "65x65:f32be"},
                                          {"i.bin", "64x64:f32le"},
                                          {"j.raw", "64x64:f32be"},
                                          {"k.raw", "128x128:u8"},
                                          {"l 50x200.r16", "50x200:u16le"},
                                          {"m.raw", "1300x1300:u16be"}}) {
            QTest::newRow(name) << name << shape;
        }
    }

    void aRawMapsShapeIsWorkedOut()
    {
        QFETCH(QString, name);
        QFETCH(QString, shape);
        RawShape stored;
        QVERIFY(parse(shape.toStdString(), stored));
        const auto [pixels, white] = shape.contains("u16")   ? std::pair(&words, 65535.0)
                                     : shape.contains("i16") ? std::pair(&metres, 32767.0)
                                     : shape.contains("f32") ? std::pair(&shares, 1.0)
                                                             : std::pair(&bytes, 255.0);

        const Folder folder;
        const LoadedTerrain loaded = load(folder.write(name.toStdString(), packed(stored, pixels)), unscaled(white));
        QVERIFY(says(loaded.report.assumptions, "raw", shape.toStdString()));
        QCOMPARE(worstError(loaded, pixels), 0.0);
    }

    void aFlatRawMapOpensAndANoisyOneIsDoubted()
    {
        const Folder folder;
        const LoadedTerrain flat = load(folder.write("flat.raw", std::string(std::size_t{2} * 32 * 32, '\0')));
        QVERIFY(says(flat.report.assumptions, "raw", "32x32:u16le"));

        const Pixels noise = [](int column, int row) {
            return std::fmod(std::abs(std::sin(column * 12.9 + row * 78.2)) * 1e9, 65535.0);
        };
        const auto path = folder.write("noise.r16", packed({{33, 33}, SampleType::U16Le}, noise));
        QVERIFY(says(load(path).report.warnings, "raw", "noise"));
    }

    void anOblongRawMapIsSuggestedAndOpensOnceItsShapeIsGiven()
    {
        const Folder folder;
        for (const RawShape& shape :
             {RawShape{{150, 100}, SampleType::U16Be}, RawShape{{200, 50}, SampleType::U16Le}}) {
            VERIFY_REFUSED(folder.write("ridge.raw", packed(shape, words)), "--raw " + format(shape));

            ImportChoices choices = unscaled(65535);
            choices.raw = shape;
            const LoadedTerrain loaded = load(folder.write("ridge.anything", packed(shape, words)), choices);
            QCOMPARE(worstError(loaded, words), 0.0);
            QVERIFY(loaded.report.assumptions.empty());

            --choices.raw->size.height;
            VERIFY_REFUSED(folder / "ridge.raw", "but the file has", choices);
        }
    }
};

QTEST_GUILESS_MAIN(HeightmapTest)
#include "heightmap_test.moc"
