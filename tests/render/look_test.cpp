#include "core/terrain/splat.h"
#include "core/world/shapes.h"
#include "render/atmosphere.h"
#include "render/frame/background_renderer.h"
#include "render/noise.h"
#include "render/offscreen.h"
#include "render/scenery/scatter.h"
#include "tests/render/pictures.h"

#include <QTest>

#include <atomic>

using namespace fellwalk;

namespace {

/// Steps of 20 m out to space.
glm::dvec3 transmittanceByBruteForce(double altitude, double rise)
{
    constexpr double radius = 6360e3;
    constexpr double step = 20.0;
    glm::dvec3 depth(0.0);
    for (int index = 0; index < 60'000; ++index) {
        const double along = (index + 0.5) * step;
        const double height =
            std::hypot(along * std::sqrt(1.0 - rise * rise), radius + altitude + along * rise) - radius;
        depth += step * glm::dvec3(atmosphere::rayleighScattering) * std::exp(-height / 8000.0);
        depth += step * 1.1 * atmosphere::mieScattering * std::exp(-height / atmosphere::mieHeight);
        depth += step * glm::dvec3(1.3e-6, 2.1e-6, 0.07e-6) * std::max(1.0 - std::abs(height - 25e3) / 15e3, 0.0);
    }
    return glm::exp(-depth);
}

glm::vec3 atElevation(float degrees, float side = 1.0F)
{
    return {side * std::cos(glm::radians(degrees)), 0.0F, std::sin(glm::radians(degrees))};
}

/// Wooded slopes of 10 m cells, as part of a country that goes on for ever.
TerrainPointer countryFrom(const glm::ivec2& first, int samples)
{
    const TerrainPointer terrain =
        gridOf(glm::ivec2(samples), GridLayout::northUp({10.0, 10.0}), [&](int column, int row) {
            return 400.0 + 60.0 * std::sin((column + first.x) / 15.0) + 40.0 * std::cos((row + first.y) / 11.0);
        });
    terrain->frame.origin = {500000.0 + 10.0 * first.x, 5200000.0 + 10.0 * first.y};
    terrain->frame.centre = GeoPoint{47.0, 9.0};
    return terrain;
}

/// Those in a square of cells, with their feet in map coordinates.
std::vector<SceneryItem> itemsRound(const std::shared_ptr<const World>& world, SceneryKind kind, const MapPoint& place,
                                    double distance = 0.0)
{
    static const Image noise = noiseTile();
    const Scatter scatter(world, Palette(*world->terrain(), {}), noise, 0.3F, -infinity);
    const glm::i64vec2 middle = scatter.cellAt(kind, world->frame().toLocal(place));
    std::vector<SceneryItem> items;
    for (int index = 0; index < 9; ++index) {
        const glm::i64vec2 cell = middle + glm::i64vec2(index % 3 - 1, index / 3 - 1);
        std::ranges::copy(scatter.itemsIn(kind, cell, distance, Access::Exact), std::back_inserter(items));
    }
    return items;
}

Layer shapeAt(const Terrain& terrain, BuiltInShape shape, const MapPoint& place)
{
    Layer layer{{{}, {.at = {place}, .shape = shape}, {}}, nullptr};
    layer.content = placeCopies("shape", shapeModel(shape), layer.spec.placement, terrain, layer.remarks);
    return layer;
}

double brightness(const QImage& image, int x, int y, int reach = 3)
{
    return meanAround(image, x, y, reach).y;
}

}  // namespace

class LookTest : public QObject {
    Q_OBJECT

    QImage pictureOf(const TerrainPointer& terrain, const std::string& flags, std::vector<Layer> layers = {})
    {
        const Snapshot snapshot =
            Simulation(makeWorld(terrain, std::move(layers)), snapshotOf(terrain, flags).settings).snapshot();
        return m_renderer.draw(buildDetail(terrain), snapshot, {}).colour;
    }

    OffscreenRenderer m_renderer;
    const MapPoint m_place{500800.0, 5200800.0};

private slots:
    void sunlightAgreesWithBruteForce()
    {
        for (const double altitude : {2.0, 1500.0, 8000.0, 30e3}) {
            for (const double elevation : {1.0, 5.0, 30.0, 85.0}) {
                const double rise = std::sin(glm::radians(elevation));
                const glm::dvec3 light = atmosphere::sunlightAt(static_cast<float>(altitude), static_cast<float>(rise));
                QVERIFY(glm::distance(light, transmittanceByBruteForce(altitude, rise)) < 0.02);
            }
        }
        QCOMPARE(atmosphere::sunlightAt(0.0F, -0.02F), glm::vec3(0.0F));
        QVERIFY(atmosphere::sunlightAt(8000.0F, -0.02F).r > 0.05F);
    }

    void theSkyIsBlueByDayRedAtSunsetAndBlackHighUp()
    {
        const auto skyAt = [](float altitude, const glm::vec3& ray, float sun) {
            return atmosphere::scatteringAlong(altitude, ray, atElevation(sun)).light;
        };
        const glm::vec3 day = skyAt(0.0F, atElevation(50.0F, -1.0F), 45.0F);
        QVERIFY(day.b > 1.5F * day.g && day.g > 1.5F * day.r);
        QVERIFY(skyAt(0.0F, atElevation(1.0F, -1.0F), 45.0F).g > 3.0F * day.g);
        QVERIFY(skyAt(30e3F, atElevation(50.0F, -1.0F), 45.0F).b < 0.05F * day.b);

        const glm::vec3 sunset = skyAt(0.0F, atElevation(1.0F), 0.0F);
        QVERIFY(sunset.r > 3.0F * sunset.b);
    }

    void fiveThousandMetresIsNeverAMeadow()
    {
        std::vector<std::optional<GeoPoint>> places{std::nullopt};
        for (int latitude = -90; latitude <= 90; latitude += 3) {
            places.emplace_back(GeoPoint{1.0 * latitude, 0.0});
        }
        for (const std::optional<GeoPoint>& place : places) {
            for (const std::optional<Climate> climate :
                 {std::optional<Climate>(), {Climate::Temperate}, {Climate::Tropical}}) {
                const LandCover cover({.centre = place}, {4990.0, 8800.0}, climate);
                const glm::dvec3 colour = cover.colour(5000.0, 0.0);
                QVERIFY(colour.g < colour.b + 15.0);
                QCOMPARE(cover.woodland(5000.0, 15.0), 0.0);
            }
        }
    }

    void theClimateIsGuessedAndSaysSo()
    {
        const auto guessAt = [](double latitude, double highest) {
            return LandCover({.centre = GeoPoint{latitude, 0.0}}, {0.0, highest}, {}).climate();
        };
        QCOMPARE(guessAt(54.5, 950.0), Climate::Temperate);
        QCOMPARE(guessAt(46.8, 3100.0), Climate::Alpine);
        QCOMPARE(guessAt(-27.0, 900.0), Climate::Arid);
        QCOMPARE(guessAt(19.6, 4200.0), Climate::Tropical);
        QCOMPARE(LandCover({.planetRadius = 1737400.0}, {0.0, 1.0}, {}).climate(), Climate::Barren);

        Settings settings;
        QCOMPARE(Palette(*plain(), settings).legend().title, "Temperate (a guess)");
        settings.climate = Climate::Arid;
        QCOMPARE(Palette(*plain(), settings).legend().title, "Arid");
    }

    void sceneryStandsOnTheGroundAndIsTheSameOnACrop()
    {
        const std::shared_ptr<const World> whole = makeWorld(countryFrom({0, 0}, 200));
        const std::shared_ptr<const World> crop = makeWorld(countryFrom({30, 24}, 110));
        for (const SceneryKind kind : sceneryKinds) {
            const std::vector<SceneryItem> items = itemsRound(whole, kind, m_place);
            const std::vector<SceneryItem> cropped = itemsRound(crop, kind, m_place);
            QVERIFY(items.size() > 30);
            QCOMPARE(cropped.size(), items.size());
            for (std::size_t index = 0; index < items.size(); ++index) {
                QVERIFY(glm::distance(cropped[index].foot + glm::dvec3(300.0, 240.0, 0.0), items[index].foot) < 1e-6);
                QCOMPARE(cropped[index].shape, items[index].shape);
                const Surface& ground = *whole->surface();
                QCOMPARE(items[index].foot.z, ground.position(ground.topAt(plan(items[index].foot)).value()).z);
            }
        }
    }

    void farSceneryIsPartOfTheNear()
    {
        const std::shared_ptr<const World> world = makeWorld(countryFrom({0, 0}, 200));
        std::vector<SceneryItem> near = itemsRound(world, SceneryKind::Tree, m_place);
        const std::vector<SceneryItem> far = itemsRound(world, SceneryKind::Tree, m_place, 2000.0);
        QVERIFY(!far.empty() && far.size() < near.size() / 2);
        std::erase_if(near, [](const SceneryItem& item) { return item.reach < 2000.0F; });
        QVERIFY(std::ranges::equal(near, far, {}, &SceneryItem::foot, &SceneryItem::foot));
    }

    void nothingIsInventedOnADrapeOrInAHouse()
    {
        const TerrainPointer terrain = countryFrom({0, 0}, 200);
        const glm::dvec3 tree = itemsRound(makeWorld(terrain), SceneryKind::Tree, m_place).at(0).foot;
        const auto hasTree = [&](const std::shared_ptr<const World>& world) {
            return std::ranges::count(itemsRound(world, SceneryKind::Tree, m_place), tree, &SceneryItem::foot) == 1;
        };
        QVERIFY(hasTree(makeWorld(terrain)));
        QVERIFY(
            !hasTree(makeWorld(terrain, {shapeAt(*terrain, BuiltInShape::House, terrain->frame.toMap(plan(tree)))})));

        terrain->drape = std::make_shared<Drape>(Drape{{1, 1, {Rgba(255)}}, plan(tree) - 1.0, plan(tree) + 1.0});
        QVERIFY(!hasTree(makeWorld(terrain)));
    }

    void onlyGrassGrowsOnADrapeAndOnlyWhereItIsCoarseAndGreen_data()
    {
        QTest::addColumn<QColor>("colour");
        QTest::addColumn<int>("pixels");
        QTest::addColumn<bool>("hasGrass");
        QTest::newRow("meadow") << QColor(90, 120, 70) << 200 << true;
        QTest::newRow("sharp meadow") << QColor(90, 120, 70) << 2500 << false;
        QTest::newRow("road") << QColor(120, 120, 120) << 200 << false;
        QTest::newRow("lake") << QColor(50, 110, 130) << 200 << false;
        QTest::newRow("sand") << QColor(200, 175, 130) << 200 << false;
    }

    void onlyGrassGrowsOnADrapeAndOnlyWhereItIsCoarseAndGreen()
    {
        QFETCH(QColor, colour);
        QFETCH(int, pixels);
        QFETCH(bool, hasGrass);
        const TerrainPointer terrain = countryFrom({0, 0}, 200);
        const Image image{pixels, 1, std::vector(pixels, Rgba(colour.red(), colour.green(), colour.blue(), 255))};
        terrain->drape = std::make_shared<Drape>(Drape{image, {0.0, 0.0}, {2000.0, 2000.0}});
        for (const SceneryKind kind : sceneryKinds) {
            QCOMPARE(!itemsRound(makeWorld(terrain), kind, m_place).empty(), hasGrass && kind == SceneryKind::Tuft);
        }
    }

    void woodsDoNotRepeatWithThePatterns()
    {
        const auto treesAt = [](double east) {
            const TerrainPointer terrain = countryFrom({0, 0}, 200);
            terrain->frame.origin.x += east;
            return itemsRound(makeWorld(terrain), SceneryKind::Tree, terrain->frame.toMap({1000.0, 1000.0})).size();
        };

        // The same hills, at whole periods of every other noise. Chance alone would move a count by a few percent.
        std::array<std::size_t, 6> counts{};
        for (std::size_t period = 0; period < counts.size(); ++period) {
            counts[period] = treesAt(9.0 * patternPeriod * static_cast<double>(period));
        }
        QVERIFY(std::ranges::max(counts) > std::ranges::min(counts) * 3 / 2);
    }

    void sceneryShowsButGivesWayToOverlaysAndIsInNoDepthImage()
    {
        const TerrainPointer terrain = countryFrom({0, 0}, 120);
        QVERIFY(changed(pictureOf(terrain, "pitch=-10"), pictureOf(terrain, "pitch=-10 scenery=off")) > 0.05);
        QCOMPARE(pictureOf(terrain, "pitch=-10 contours=on"), pictureOf(terrain, "pitch=-10 contours=on scenery=off"));

        const auto depthOf = [&](const std::string& flags) {
            std::vector<float> depth =
                m_renderer.draw(buildDetail(terrain), snapshotOf(terrain, flags), {}, Depth::Keep).depth;
            std::ranges::replace_if(depth, [](float metres) { return std::isnan(metres); }, -1.0F);
            return depth;
        };
        QVERIFY(depthOf("pitch=-10") == depthOf("pitch=-10 scenery=off"));
    }

    void aModelCastsItsShadowAndReceivesTheHills()
    {
        // The sun is 30 degrees up in the east, so the wall's shadow reaches 14 m west of the middle.
        const std::string view = fromAbove + "shading=clay sun-azimuth=90 sun-elevation=30";
        const TerrainPointer level = plain();
        const QImage open = pictureOf(level, view, {shapeAt(*level, BuiltInShape::House, {24.0, 32.0})});
        QVERIFY(brightness(open, 80, 80) < 0.8 * brightness(open, 80, 20));

        const TerrainPointer cliff = gridOf({65, 65}, {}, [](int column, int) { return column > 33 ? 30.0 : 0.0; });
        const QImage shaded = pictureOf(cliff, view, {shapeAt(*cliff, BuiltInShape::House, {24.0, 32.0})});
        QVERIFY(meanAround(shaded, 98, 80).x < 0.8 * meanAround(open, 98, 80).x);
    }

    // From so high, the cascades are too coarse to be given the ground.
    void aDistantModelIsShadedByAMeshsHills()
    {
        const auto cliffOf = [](double top) {
            return gridOf({65, 65}, GridLayout::northUp({40.0, 40.0}),
                          [=](int column, int) { return column > 45 ? top : 0.0; });
        };
        const auto roofOn = [&](const TerrainPointer& terrain) {
            const std::string view = "mode=fly at=1200,1200 above=900 pitch=-90 fov=2 shading=clay";
            const QImage image = pictureOf(terrain, view + " sun-azimuth=90 sun-elevation=30",
                                           {shapeAt(*terrain, BuiltInShape::House, {1200.0, 1200.0})});
            return brightness(image, width / 2 + 8, height / 2 + 8);
        };
        const double shaded = roofOn(cliffOf(600.0));
        const double sunlit = roofOn(meshOf(*cliffOf(1.0)));
        QVERIFY(sunlit > 1.1 * shaded);
        QVERIFY(std::abs(roofOn(meshOf(*cliffOf(600.0))) - shaded) < 0.1 * (sunlit - shaded));
    }

    void waterMirrorsTheLand()
    {
        // A red cliff stands 100 m beyond a lake, whose horizon is the picture's middle row.
        const TerrainPointer terrain =
            gridOf({65, 65}, GridLayout::northUp({4.0, 4.0}), [](int, int row) { return row > 40 ? 30.0 : -20.0; });
        const std::string view = "mode=fly at=128,60 above=23 water-level=0";
        const auto lakeBeside = [&](const Rgba& colour) {
            terrain->drape = std::make_shared<Drape>(Drape{{1, 1, {colour}}, {0.0, 158.0}, {256.0, 256.0}});
            return meanAround(pictureOf(terrain, view + " sun-azimuth=180 sun-elevation=30"), 120, 95, 4);
        };
        const glm::dvec3 red = lakeBeside({230, 0, 0, 255});
        const glm::dvec3 green = lakeBeside({0, 230, 0, 255});
        QVERIFY(red.r > green.r + 50.0 && green.g > red.g + 50.0);
    }

    void aWirelineHasOnlyItsSkylines()
    {
        // The crest is 8 m high and 31 m away, which is 28 rows above the horizon of an eye at 1.7 m.
        const QImage image = pictureOf(wall(), "at=0,32 heading=90 shading=wireline");
        for (int row = 0; row < height; ++row) {
            const double grey = colourAt(image, 120, row).y;
            QVERIFY(std::abs(row - 52) <= 2 || grey > 245.0);
        }
        QVERIFY(std::min({colourAt(image, 120, 51).y, colourAt(image, 120, 52).y, colourAt(image, 120, 53).y}) < 100.0);
    }

    void aBuildingIsClayAndHillsAreNot()
    {
        const TerrainPointer terrain = plain();
        const Layer house = shapeAt(*terrain, BuiltInShape::House, {32.0, 32.0});
        QCOMPARE(Palette(*terrainOn(house.content->solids()->instances()[0].shape), {}).shading(), Shading::Clay);
        QCOMPARE(Palette(*meshOf(*hills()), {}).shading(), Shading::Natural);
        QCOMPARE(Palette(*meshOf(*terrain), {}).shading(), Shading::Natural);
    }

    void aSplatMapChoosesTheMaterialsInBothTiers()
    {
        // Turf and snow in the north, and the user's own blue in the south.
        const Rgba blue(0, 0, 230, 255);
        const Image weights{2, 2, {{255, 0, 0, 0}, {0, 0, 0, 255}, {0, 255, 0, 0}, {0, 255, 0, 0}}};
        Splat splat{{weights, {0.0, 0.0}, {64.0, 64.0}}, {}, 4.0};
        splat.channels[1].texture = Image{1, 1, {blue}};
        splat.channels[3].material = GroundMaterial::Snow;
        const TerrainPointer terrain = plain();
        terrain->splat = std::make_shared<Splat>(splat);

        for (const char* quality : {"quality=medium", "quality=auto"}) {
            const QImage image = pictureOf(terrain, fromAbove + quality);
            QVERIFY(isHue(meanAround(image, 65, 25), {90, 115, 55, 255}));
            QVERIFY(meanAround(image, 175, 25).z > 190.0);
            QVERIFY(isHue(meanAround(image, 120, 140), blue));

            const QImage alone = pictureOf(terrain, fromAbove + quality + " splat-show=green");
            QVERIFY(brightness(alone, 120, 140) > 200.0 && brightness(alone, 175, 25) < 50.0);
        }
    }

    void aBackgroundPictureIsTheOneThatRenderDraws()
    {
        const Snapshot snapshot = snapshotOf(hills(), "pitch=-10");
        const std::shared_ptr<TerrainDetail> detail = buildDetail(snapshot.terrain);
        std::vector<QImage> pictures;
        std::atomic<int> count = 0;

        BackgroundRenderer background;
        background.start({detail,
                          snapshotOf(std::const_pointer_cast<Terrain>(snapshot.terrain), "pitch=40"),
                          {},
                          {width, height},
                          1.0,
                          [](const QImage&) {}});
        background.start({detail, snapshot, {}, {width, height}, 1.0, [&](const QImage& image) {
                              pictures.push_back(image);
                              ++count;
                          }});
        QTRY_COMPARE_WITH_TIMEOUT(count.load(), 2, 600'000);
        QCOMPARE(changed(pictures[0], m_renderer.draw(detail, snapshot, {}).colour), 0.0);
    }
};

QTEST_MAIN(LookTest)
#include "look_test.moc"
