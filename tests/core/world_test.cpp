#include "core/analysis/route.h"
#include "core/analysis/viewshed.h"
#include "core/world/world.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

TerrainPtr field()
{
    return gridTerrain(41, 41, [](int, int) { return 10.0; });
}

/// 4 m by 2 m and 3 m high, with its origin in the middle of its floor.
std::shared_ptr<const Surface> shed()
{
    return meshTerrain(solid({{-2, -1, 0}, {2, 1, 3}}))->surface;
}

double topOf(const World& world, const glm::dvec2& point)
{
    return world.surface()->position(*world.surface()->topAt(point)).z;
}

}  // namespace

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void loneTerrainKeepsItsOwnSurface()
    {
        const TerrainPtr terrain = field();
        Layer hidden = solidLayer({{shed(), {{20, 20, 10}, 0, 1}}});
        hidden.spec.style.isVisible = false;
        QCOMPARE(World(terrain).surface(), terrain->surface);
        QCOMPARE(World(terrain, {hidden, Layer()}).surface(), terrain->surface);
    }

    void instanceIsScaledTurnedAndMoved()
    {
        const World world(field(), {solidLayer({{shed(), {{20, 20, 10}, 90, 2}}})});
        QCOMPARE(topOf(world, {20, 23.9}), 16.0);
        QCOMPARE(topOf(world, {21.9, 20}), 16.0);
        QCOMPARE(topOf(world, {22.1, 20}), 10.0);

        // Clockwise: what was east of the shape's origin is now south of it.
        VERIFY_NEAR(Similarity({}, 90, 1).apply(glm::dvec3(1, 0, 0)), glm::dvec3(0, -1, 0), 0.0);
    }

    void topIsTheHighestOfTheGroundAndAllTheLayers()
    {
        const World world(field(),
                          {solidLayer({{shed(), {{20, 20, 10}, 0, 1}}}), solidLayer({{shed(), {{20, 20, 0}, 0, 3}}})});
        QCOMPARE(topOf(world, {20, 20}), 13.0);
        QCOMPARE(topOf(world, {25, 20}), 10.0);
        QCOMPARE(world.surface()->bounds().high.z, 13.0);
    }

    void groundBesideALayerIsStillInterpolated()
    {
        const World world(gridTerrain(3, 3, [](int x, int y) { return 4.0 * x * y; }),
                          {solidLayer({{shed(), {{20, 20, 0}, 0, 1}}})});
        VERIFY_NEAR(world.surface()->height(*world.surface()->topAt({0.5, 0.5}), Interpolation::Bilinear), 1.0, 1e-9);
    }

    void longBoxFindsASolidThatIsTurned()
    {
        const World world(field(), {solidLayer({{shed(), {{20, 20, 10}, 90, 1}}})});
        int found = 0;
        world.surface()->forEachTriangle({{0, 19.9, 11}, {19.5, 20.1, 12}}, [&](FaceId, const Triangle&) { ++found; });
        QVERIFY(found >= 2);
    }

    void facesNameTheirLayer()
    {
        const World world(floorTerrain(), {Layer(), solidLayer({{shed(), {{-5000, -5000, 0}, 0, 1}}})});
        QCOMPARE(world.layerOf(world.surface()->topAt({-5000, -5000})->face), std::optional<std::size_t>(1));
        QCOMPARE(world.layerOf(world.surface()->topAt({-5010, -5000})->face), std::nullopt);
        QCOMPARE(world.layerOf(world.surface()->topAt({9e11, 9e11})->face), std::nullopt);
    }

    void solidLayerStopsTheWalkerAndBlocksSightAndFlights()
    {
        const auto world = makeWorld(field(), {solidLayer({{shed(), {{20, 20, 10}, 0, 1}}})});
        Simulation simulation(world, startAt(20, 5));
        VERIFY_NEAR(play(simulation, {ahead(10)}).back().eye.position.y, 18.8, 0.2);

        Viewshed viewshed = computeViewshed(*world, {.eye = {20, 5, 11.7}});
        QCOMPARE(viewshed.at({20, 30}), Sight::Hidden);
        QCOMPARE(viewshed.at({5, 30}), Sight::Seen);

        const Route flight{"", {{{{20, 5}, 15.0}, {{20, 35}, 15.0}}}, true};
        VERIFY_NEAR(measureRoute(world->merged(), flight, 0).clearance->least, 2.0, 1e-9);
    }

    void viewerStaysPutWhenALayerIsAdded()
    {
        const TerrainPtr terrain = field();
        Simulation simulation(terrain, startAt(7.5, 9));
        simulation.reload(makeWorld(terrain, {solidLayer({{shed(), {{20, 20, 10}, 0, 1}}})}));
        VERIFY_NEAR(simulation.snapshot().eye.position, glm::dvec3(7.5, 9, 11.7), 1e-9);
        QCOMPARE(simulation.snapshot().world->layers().size(), 1U);
    }
};

QTEST_APPLESS_MAIN(WorldTest)
#include "world_test.moc"
