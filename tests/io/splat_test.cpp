#include "core/terrain/splat.h"
#include "tests/io/rasters.h"

#include <cmath>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

LoadedTerrain withSplat(const Folder& folder, const std::filesystem::path& picture, SplatChoices splat = {})
{
    ImportChoices choices;
    choices.splat = std::move(splat);
    choices.splat.image = toUtf8(picture);
    return load(Raster{}.write(folder / "map.tif"), choices);
}

}  // namespace

class SplatTest : public QObject {
    Q_OBJECT

private slots:
    void splatWeightsAreReadAsTheyAre_data()
    {
        QTest::addColumn<Raster>("picture");
        QTest::addColumn<QList<int>>("weights");
        QTest::addColumn<bool>("isFourthAssumed");
        const auto picture = Raster::picture;
        const auto painted = [](double value) { return [=](int column, int /*row*/) { return column * value; }; };

        QTest::newRow("alpha of zero keeps its colours")
            << picture("PNG", "Byte", {everywhere(10), everywhere(20), everywhere(30), painted(5)})
            << QList{10, 20, 30, 0} << false;
        QTest::newRow("opaque alpha") << picture("PNG", "Byte",
                                                 {everywhere(10), everywhere(20), everywhere(30), everywhere(255)})
                                      << QList{10, 20, 30, 195} << true;
        QTest::newRow("three that leave nothing")
            << picture("PNG", "Byte", {everywhere(200), everywhere(100), everywhere(0)}) << QList{200, 100, 0, 0}
            << true;
        QTest::newRow("16 bits, not stretched")
            << picture("PNG", "UInt16", {everywhere(257 * 3)}) << QList{3, 0, 0, 252} << true;
        QTest::newRow("grey with opaque alpha")
            << picture("PNG", "Byte", {everywhere(55), everywhere(255)}) << QList{55, 0, 0, 200} << true;
        QTest::newRow("floats out of range")
            << picture("GTiff", "Float32", {everywhere(0.2), everywhere(7), everywhere(-1), everywhere(std::nan(""))})
            << QList{51, 255, 0, 0} << true;

        Raster indexed = picture("PNG", "Byte", {everywhere(1)});
        indexed.palette = {{255, 0, 0, 255}, {0, 40, 200, 255}};
        QTest::newRow("palette") << indexed << QList{0, 40, 200, 15} << true;
    }

    void splatWeightsAreReadAsTheyAre()
    {
        QFETCH(Raster, picture);
        const Folder folder;
        const auto path = picture.write(folder / (picture.driver == "PNG" ? "masks.png" : "masks.tif"));
        const LoadedTerrain loaded = withSplat(folder, path);
        const Rgba first = loaded.terrain->splat->weights.image.pixels.front();
        QTEST((QList<int>{first.r, first.g, first.b, first.a}), "weights");
        QTEST(says(loaded.report.assumptions, "splat", "no fourth channel"), "isFourthAssumed");
    }

    void splatMapCoversTheTerrainWithAPixelOnEachSampleIfItCan()
    {
        const Folder folder;
        Raster masks = Raster::picture("PNG", "Byte", {slope});
        const LoadedTerrain onSamples = withSplat(folder, masks.write(folder / "masks.png"));
        const Box bounds = onSamples.terrain->surface->bounds();
        const Drape& weights = onSamples.terrain->splat->weights;
        VERIFY_NEAR(weights.low, plan(bounds.low) - 5.0, 1e-9);
        VERIFY_NEAR(weights.high, plan(bounds.high) + 5.0, 1e-9);
        QCOMPARE(weights.image.pixels.at(2 * 12 + 7).r, slope(7, 2));

        masks.columns = 5000;
        const LoadedTerrain stretched = withSplat(folder, masks.write(folder / "wide.png"));
        VERIFY_NEAR(stretched.terrain->splat->weights.low, plan(bounds.low), 1e-9);
        VERIFY_NEAR(stretched.terrain->splat->weights.high, plan(bounds.high), 1e-9);
        QCOMPARE(stretched.terrain->splat->weights.image.width, 4096);
    }

    void splatChannelsHaveTheirMaterialsAndTextures()
    {
        const Folder folder;
        const auto masks = Raster::picture("PNG", "Byte", {slope}).write(folder / "masks.png");
        const auto paving = Raster::picture("PNG", "Byte", {everywhere(9), everywhere(80), everywhere(200)})
                                .write(folder / "paving.png");
        SplatChoices choices;
        choices.green = GroundMaterial::Snow;
        choices.blueTexture = toUtf8(paving);
        choices.tileSize = 2.5;

        const LoadedTerrain loaded = withSplat(folder, masks, choices);
        const Splat& splat = *loaded.terrain->splat;
        QVERIFY(splat.channels[1].material == GroundMaterial::Snow && !splat.channels[1].texture);
        QVERIFY(splat.channels[2].texture.value().pixels.front() == Rgba(9, 80, 200, 255));
        QCOMPARE(splat.tileSize, 2.5);
        QVERIFY(std::ranges::count(loaded.report.files, masks) == 1 &&
                std::ranges::count(loaded.report.files, paving) == 1);

        choices.redTexture = toUtf8(folder / "gone.png");
        QVERIFY_THROWS_EXCEPTION(FileError, withSplat(folder, masks, choices));
        QVERIFY_THROWS_EXCEPTION(FileError, withSplat(folder, folder.write("cut.png", contentOf(masks).substr(0, 60))));
    }
};

QTEST_GUILESS_MAIN(SplatTest)
#include "splat_test.moc"
