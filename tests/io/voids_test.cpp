#include "core/io/grid/void_rule.h"
#include "core/io/grid/voids.h"
#include "tests/io/rasters.h"

#include <cmath>
#include <map>
#include <random>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

using Region = std::function<bool(int column, int row)>;

const double none = std::nan("");
constexpr int side = 60;

Pixels rolling(double base)
{
    return [=](int column, int row) { return base + std::round(knolls(column, row) * 160.0) / 4.0; };
}

Pixels patched(const Pixels& ground, const Region& region, double value)
{
    return [=](int column, int row) { return region(column, row) ? value : ground(column, row); };
}

bool isInMargin(int column, int row)
{
    return column + row < 70;
}

bool isInMiddle(int column, int row)
{
    return std::abs(column - 30) < 6 && std::abs(row - 30) < 6;
}

bool isInMassif(int column, int row)
{
    return std::hypot(column - 8, row - 30) < 14.0;
}

LoadedTerrain loadGround(const Pixels& pixels, Voids voids = Voids::Keep)
{
    const Folder folder;
    return load(Raster{.columns = side, .rows = side, .bands = {pixels}}.write(folder / "map.tif"), withVoids(voids));
}

bool suggestsAll(const LoadedTerrain& loaded)
{
    return std::ranges::any_of(loaded.report.warnings, [](const Remark& remark) {
        return remark.setting == "voids" && remark.suggestion == "all";
    });
}

/// A point is outside a convex hull if all the points lie ahead of it in some direction. With small whole coordinates,
/// one such direction is small and whole too.
bool isInHull(const glm::ivec2& point, const std::vector<glm::ivec2>& points, int reach)
{
    for (int x = -reach; x <= reach; ++x) {
        for (int y = -reach; y <= reach; ++y) {
            const auto isAhead = [&](const glm::ivec2& to) { return x * (to.x - point.x) + y * (to.y - point.y) > 0; };
            if (std::ranges::all_of(points, isAhead)) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

class VoidsTest : public QObject {
    Q_OBJECT

private slots:
    void anyRepeatedValueFarFromTheGroundIsAVoid()
    {
        for (const double marker : {-10'000.0, -5555.5, -1000.0, -999.0, 999.0, 4242.0, 20'000.0, 1e6}) {
            for (const Region& region : {Region(isInMargin), Region(isInMiddle)}) {
                const LoadedTerrain loaded = loadGround(patched(rolling(10.0), region, marker));
                QCOMPARE(worstError(loaded, patched(rolling(10.0), region, none)), 0.0);
                QVERIFY(says(loaded.report.assumptions, "nodata", "marks a void"));
            }
        }
        for (const double marker : {0.0, -1.0, -99.0}) {
            const LoadedTerrain loaded = loadGround(patched(rolling(300.0), isInMargin, marker));
            QCOMPARE(worstError(loaded, patched(rolling(300.0), isInMargin, none)), 0.0);
        }
    }

    void severalMarkersAreAllFound()
    {
        const Region corner = [](int column, int row) { return column == 59 && row == 59; };
        const auto marked = [&](double first, double second, double third) {
            return patched(patched(patched(rolling(0.0), isInMargin, first), isInMiddle, second), corner, third);
        };
        for (const Pixels& pixels : {marked(-9999.0, -9998.0, -32768.0), marked(-10'000.0, 9999.0, 65535.0)}) {
            QCOMPARE(worstError(loadGround(pixels), marked(none, none, none)), 0.0);
        }
    }

    void levelGroundStaysGround()
    {
        const Pixels island = [](int column, int row) { return std::max(0.0, 4000.0 * knolls(column, row) - 2000.0); };
        const Pixels terraces = [](int column, int /*row*/) { return -1000.0 * std::floor(column / 10.0); };
        const Pixels step = [](int column, int /*row*/) { return column < 3 ? 9000.0 : 0.0; };
        const Region spire = [](int column, int row) { return column == 5 && row == 5; };
        const std::array grounds{island,
                                 terraces,
                                 step,
                                 patched(rolling(60.0), isInMargin, 0.0),       // A sea under cliffs.
                                 patched(rolling(2200.0), isInMiddle, 1883.0),  // A crater lake.
                                 patched(rolling(10.0), isInMiddle, -299.0),    // A quarry.
                                 patched(rolling(900.0), isInMiddle, 1300.0),   // A mesa.
                                 patched(rolling(10.0), spire, 828.0)};
        for (const Pixels& ground : grounds) {
            const LoadedTerrain loaded = loadGround(ground);
            QCOMPARE(loaded.report.missingSamples, 0U);
            QVERIFY(worstError(loaded, ground) < 1e-3);
        }
    }

    void aGapIsJudgedInMetres()
    {
        const Folder folder;
        const Pixels millimetres = [](int column, int row) { return 1000.0 * rolling(100.0)(column, row); };
        Raster raster{.type = "Int32", .columns = side, .rows = side, .scale = 0.001};
        for (const auto& [floor, voids] : {std::pair(40'000.0, 0U), {-9999.0, 121U}}) {
            raster.bands = {patched(millimetres, isInMiddle, floor)};
            QCOMPARE(load(raster.write(folder / "quarry.tif")).report.missingSamples, voids);
        }
    }

    void extremesOfPartsAgreeWithSorting()
    {
        std::mt19937 random(7);
        std::map<float, std::uint64_t> counts;
        Extremes whole;
        for (int part = 0; part < 20; ++part) {
            std::vector<float> values(200);
            for (float& value : values) {
                value = static_cast<float>(random() % 300);
                ++counts[value];
            }
            Extremes extremes;
            extremes.addRow(values, false);
            whole.add(extremes);
        }

        std::vector<std::pair<float, std::uint64_t>> sorted(counts.begin(), counts.end());
        sorted.erase(sorted.begin() + Extremes::depth, sorted.end() - Extremes::depth);
        QCOMPARE(whole.values().size(), sorted.size());
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            QCOMPARE(std::pair(whole.values()[index].value, whole.values()[index].count), sorted[index]);
        }
    }

    void blackAndNodataAreVoidsInEncodedHeights()
    {
        const Folder folder;
        const Pixels ground = [](int column, int row) { return 700.0 + slope(column, row) / 2.0; };
        for (const auto& [offset, scale] : {std::pair(10'000.0, 10.0), {32'768.0, 256.0}}) {
            for (const auto& [margin, nodata] : {std::pair(0.0, std::optional<double>()), {0.0, 0.0}, {77.0, 77.0}}) {
                Raster raster{.type = "Byte", .columns = side, .rows = side, .nodata = nodata};
                raster.bands = encodedBands(ground, offset, scale);
                for (Pixels& band : raster.bands) {
                    band = patched(band, isInMargin, margin);
                }
                QCOMPARE(worstError(load(raster.write(folder / "tile.tif")), patched(ground, isInMargin, none)), 0.0);
            }
        }
    }

    void encodedHeightsFollowTheirMarkedBands()
    {
        const Folder folder;
        Raster raster{
            .type = "Byte", .bands = encodedBands(slope, 10'000.0, 10.0), .colours = {"Blue", "Green", "Red"}};
        std::ranges::reverse(raster.bands);
        QCOMPARE(worstError(load(raster.write(folder / "tile.tif")), slope), 0.0);
    }

    void aTransparentColourIsAVoid()
    {
        const Folder folder;
        const Region edge = [](int column, int /*row*/) { return column < 2; };
        ImportChoices choices;
        choices.heightRange = {0.0, 255.0};

        // The transparent entry is white, and its index is the grey of some true ground.
        Raster indexed = Raster::picture(
            "PNG", "Byte", {patched([](int column, int row) { return slope(column, row) + 1.0; }, edge, 26.0)});
        for (int index = 0; index < 256; ++index) {
            indexed.palette.emplace_back(glm::ivec3(index == 26 ? 255 : std::max(index - 1, 0)), index == 26 ? 0 : 255);
        }
        QCOMPARE(worstError(load(indexed.write(folder / "indexed.png"), choices), patched(slope, edge, none)), 0.0);

        Raster keyed = Raster::picture("PNG", "Byte", std::vector(3, patched(slope, edge, 255.0)));
        keyed.nodata = 255.0;
        QCOMPARE(worstError(load(keyed.write(folder / "keyed.png"), choices), patched(slope, edge, none)), 0.0);
    }

    void allFillsAVoidThatTouchesTheBorderButNoMargin()
    {
        const Pixels plane = [](int column, int row) { return 500.0 + 2.0 * column + 3.0 * row; };
        const Region corner = [](int column, int row) { return column + row > 108; };
        const Pixels tile = patched(patched(plane, isInMassif, none), corner, none);

        QVERIFY(suggestsAll(loadGround(tile, Voids::Fill)));
        QVERIFY(!suggestsAll(loadGround(tile, Voids::Keep)));
        const LoadedTerrain filled = loadGround(tile, Voids::All);
        QVERIFY(!suggestsAll(filled));
        QVERIFY(says(filled.report.assumptions, "voids", "outline"));
        QVERIFY(worstError(filled, patched(plane, corner, none)) < 3.0);
    }

    void allIsNotSuggestedForAMargin()
    {
        const std::array<Region, 6> margins{
            isInMargin,
            isInMiddle,
            [](int column, int row) { return std::abs(column - 30) + std::abs(row - 30) > 40; },
            [](int column, int row) { return column < row * 7 % 4; },
            [](int column, int row) { return column < 28 && row < 28; },
            [](int column, int row) {
                return std::hypot(column - 30, row - 30) >
                       22.0 + 8.0 * std::sin(5.0 * std::atan2(row - 30, column - 30));
            }};
        for (const Region& margin : margins) {
            QVERIFY(!suggestsAll(loadGround(patched(rolling(0.0), margin, none), Voids::Fill)));
        }

        const Pixels coast = [](int column, int row) { return 3.0 * (std::hypot(column - 8, row - 30) - 14.0); };
        QVERIFY(!suggestsAll(loadGround(patched(coast, isInMassif, none), Voids::Fill)));
    }

    void theOutlineAgreesWithBruteForce()
    {
        constexpr int size = 9;
        std::mt19937 random(11);
        for (unsigned trial = 0; trial < 60; ++trial) {
            HeightTiles heights(size, size);
            std::vector<glm::ivec2> ground(1 + trial % 12);
            for (glm::ivec2& sample : ground) {
                sample.x = static_cast<int>(random() % size);
                sample.y = static_cast<int>(random() % size);
                heights.set(sample.x, sample.y, static_cast<float>(100 + random() % 50));
            }

            fillVoidsWithinOutline(heights, {});
            for (int index = 0; index < size * size; ++index) {
                const glm::ivec2 sample(index % size, index / size);
                const float height = heights.at(sample.x, sample.y);
                QCOMPARE(height > 99.0F && height < 150.0F, isInHull(sample, ground, 2 * size));
            }
        }
    }
};

QTEST_GUILESS_MAIN(VoidsTest)
#include "voids_test.moc"
