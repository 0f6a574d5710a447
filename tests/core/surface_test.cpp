#include "core/query/picking.h"
#include "core/query/sweep.h"
#include "core/query/trace.h"
#include "core/terrain/diamond_square.h"
#include "core/terrain/exaggerated_surface.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

Box widened(const Box& box)
{
    return {box.low - 3.0, box.high + 3.0};
}

}  // namespace

class SurfaceTest : public QObject {
    Q_OBJECT

private slots:
    void twinsRunTheOtherWay_data() { addSampleTerrains(); }
    void twinsRunTheOtherWay()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Surface& surface = *terrain->surface;
        std::vector<FaceId> faces;
        surface.forEachTriangle(surface.bounds(), [&](FaceId face, const Triangle&) { faces.push_back(face); });
        QCOMPARE(faces.size(), trianglesOf(surface).size());

        std::size_t paired = 0;
        for (const FaceId face : faces) {
            for (int side = 0; side < 3; ++side) {
                if (const std::optional<EdgeId> twin = surface.across({face, side})) {
                    ++paired;
                    QVERIFY(surface.across(*twin) == EdgeId({face, side}));
                    QVERIFY(surface.triangle(twin->face)[twin->side] == surface.triangle(face)[side + 1]);
                    QVERIFY(surface.triangle(twin->face)[twin->side + 1] == surface.triangle(face)[side]);
                }
            }
        }
        QVERIFY(paired > faces.size());
    }

    void groundBelowAgreesWithBruteForce_data() { addSampleTerrains(); }
    void groundBelowAgreesWithBruteForce()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const Surface& surface = *terrain->surface;
        const Soup soup = trianglesOf(surface);
        Random random(seed());
        for (int trial = 0; trial < 2000; ++trial) {
            const glm::dvec3 point = random.in(widened(surface.bounds()));
            std::vector<double> below = oracle::heights(soup, plan(point));
            std::erase_if(below, [&](double z) { return z > point.z; });

            const std::optional<SurfacePoint> ground = surface.groundBelow(point);
            QCOMPARE(ground.has_value(), !below.empty());
            if (ground) {
                VERIFY_NEAR(surface.position(*ground), glm::dvec3(plan(point), below.back()), 1e-8);
            }
        }
    }

    void everyVertexHasGround_data() { addSampleTerrains(); }
    void everyVertexHasGround()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        for (const Triangle& triangle : trianglesOf(*terrain->surface)) {
            for (const glm::dvec3& corner : triangle.corners) {
                QVERIFY(std::abs(triangle.planArea()) < 1e-9 || terrain->surface->topAt(plan(corner)));
            }
        }
    }

    void raysAndSweepsAgreeWithBruteForce_data() { addSampleTerrains(); }
    void raysAndSweepsAgreeWithBruteForce()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        const std::shared_ptr<const Surface> surface = exaggerated(terrain->surface, 1.5);
        Soup soup = trianglesOf(*terrain->surface);
        for (Triangle& triangle : soup) {
            for (glm::dvec3& corner : triangle.corners) {
                corner.z *= 1.5;
            }
        }

        Random random(seed());
        for (int trial = 0; trial < 600; ++trial) {
            Segment path{random.in(widened(surface->bounds())), random.in(widened(surface->bounds()))};
            if (trial % 4 == 0) {
                path.to[trial % 3] = path.from[trial % 3];
            }
            const std::optional<RayHit> hit = surface->raycast(path);
            VERIFY_NEAR(hit ? hit->fraction : 2, oracle::crossing(soup, path).value_or(2), 1e-8);

            const double clearance = oracle::distance(soup, path.from);
            const double safe = safeClearance(*surface, path.from, 50);
            QVERIFY(safe <= std::max(clearance + 1e-9, 1e-4) && safe > clearance / 8);
            QCOMPARE(closestPoint(*surface, {path.from, 1}).has_value(), clearance < 1);

            const Sphere sphere{path.from, clearance / 2};
            double first = 2;
            for (const Triangle& triangle : soup) {
                first = std::min(first, sweepSphere(triangle, sphere, path.span()).value_or(SphereHit{2}).fraction);
            }
            VERIFY_NEAR(sweepSphere(*surface, sphere, path.span()).value_or(SphereHit{2}).fraction, first, 1e-6);
        }
    }

    void traceEndsWhereBruteForceSays()
    {
        // Whole-number ends send it through vertices and along edges. The tiles of heights meet at 256.
        const TerrainPtr grid = gridTerrain(300, 9, hills);
        const Soup soup = trianglesOf(*grid->surface);
        Random random(seed());
        for (const TerrainPtr& terrain : {grid, meshTerrain(soup)}) {
            Tracer tracer(*terrain->surface, *terrain->surface->topAt({250, 4}));
            for (int trial = 0; trial < 2000; ++trial) {
                const glm::dvec2 anywhere = plan(random.in({{245, 0, 0}, {265, 8, 0}}));
                const glm::dvec2 to = random.chance(0.4) ? anywhere : glm::round(anywhere);
                const double fromY = tracer.leg().end().y;

                if (tracer.walkTo(to)) {
                    VERIFY_NEAR(tracer.leg().end(), glm::dvec3(to, oracle::heights(soup, to).back()), 1e-9);
                } else {
                    QVERIFY(to.y == 0 || to.y == 8 || fromY == 0 || fromY == 8);
                }
            }
        }
    }

    void traceStopsAtTheRim()
    {
        const TerrainPtr terrain = gridTerrain(9, 9, hills);
        Tracer tracer(*terrain->surface, *terrain->surface->topAt({4, 4.5}));
        QVERIFY(!tracer.walkTo({12, 6.5}));
        QVERIFY(!terrain->surface->across({tracer.leg().face, *tracer.leg().exitSide}));
        VERIFY_NEAR(plan(tracer.leg().end()), glm::dvec2(8, 5.5), 1e-12);
    }

    void meshCountsItsFlawsAndWeldsItsSeams()
    {
        const glm::dvec3 a(0, 0, 0);
        const glm::dvec3 b(1, 0, 0);
        const auto flawsOf = [](const Soup& soup) { return meshTerrain(soup)->mesh()->flaws(); };

        QCOMPARE(flawsOf(solid({{0, 0, 0}, {1, 1, 1}})).boundaryEdges, 0U);
        QCOMPARE(flawsOf({{{a, b, {0, 1, 0}}}, {{b, -a, {0, -1, 0}}}}).boundaryEdges, 4U);
        QCOMPARE(flawsOf({{{a, b, {0, 1, 0}}}, {{a, b, {0, -1, 0}}}}).misWoundEdges, 1U);
        QCOMPARE(flawsOf({{{a, b, {0, 1, 0}}}, {{b, a, {0, -1, 0}}}, {{b, a, {0, 0, 1}}}}).nonManifoldEdges, 1U);

        const MeshFlaws withSliver = flawsOf({{{a, b, {0, 1, 0}}}, {{b, a, {0, -1, 0}}}, {{a, a, b}}});
        QCOMPARE(withSliver.zeroAreaFaces, 1U);
        QCOMPARE(withSliver.nonManifoldEdges, 0U);
    }

    void hierarchyCopesWithHeapsAndFarOutliers()
    {
        Soup soup(3000, slab(0, 1, 0, 1, 0)[0]);
        soup = soup + trianglesOf(*gridTerrain(40, 40, hills, GridLayout::northUp({0.01, 0.01}))->surface);
        for (int power = 1; power < 24; ++power) {
            soup = soup + slab(std::ldexp(1, power), std::ldexp(1, power) + 1, 0, 1, power);
        }

        const TerrainPtr terrain = meshTerrain(soup);
        std::size_t count = 0;
        terrain->surface->forEachTriangle(terrain->surface->bounds(), [&](FaceId, const Triangle&) { ++count; });
        QCOMPARE(count, soup.size());
        QCOMPARE(terrain->surface->position(*terrain->surface->topAt({(1 << 23) + 0.5, 0.5})).z, 23.0);
    }

    void bilinearMatchesTheWorkedExample()
    {
        const TerrainPtr terrain = gridTerrain(40, 40, [](int column, int row) {
            return row == 33 ? (column == 18 ? 75 : 97) : (column == 18 ? 94 : 62);
        });
        const SurfacePoint point = *terrain->surface->topAt({18.7, 33.2});
        VERIFY_NEAR(terrain->grid()->height(point, Interpolation::Bilinear), 86.64, 1e-9);
        VERIFY_NEAR(terrain->grid()->height(point, Interpolation::Nearest), 97.0, 1e-9);
        VERIFY_NEAR(terrain->grid()->height(point, Interpolation::Triangle), 75 + 0.7 * 22 + 0.2 * 19, 1e-9);
    }

    void floorIsHitOnBothSidesOfTheOrigin()
    {
        const Floor floor;
        for (const double x : {-5e6, -0.5, 0.0, 3e9}) {
            VERIFY_NEAR(floor.position(*pick(floor, {x, -x, 3}, glm::normalize(glm::dvec3(-4000, 0, -3)))),
                        glm::dvec3(x - 4000, -x, 0), 1e-2);
            Tracer tracer(floor, *floor.topAt({x, 7}));
            QVERIFY(tracer.walkTo({x - 5000, -2993}));
            VERIFY_NEAR(tracer.leg().end(), glm::dvec3(x - 5000, -2993, 0), 1e-5);
        }
        QVERIFY(!pick(floor, {0, 0, 3}, {1, 0, 0}));
    }

    void randomTerrainIsRepeatableAndMoreDetailRefinesIt()
    {
        const auto bumpiness = [](double roughness) {
            const HeightTiles heights = diamondSquare({.seed = 5, .detail = 6, .roughness = roughness});
            double sum = 0;
            for (int column = 1; column < 64; ++column) {
                sum += std::abs(heights.at(column - 1, 9) - 2 * heights.at(column, 9) + heights.at(column + 1, 9));
            }
            return sum;
        };
        QVERIFY(bumpiness(0.7) > 3 * bumpiness(0.4));

        const HeightTiles coarse = diamondSquare({.seed = 5, .detail = 5});
        const HeightTiles fine = diamondSquare({.seed = 5, .detail = 7});
        const HeightTiles other = diamondSquare({.seed = 6, .detail = 5});
        QCOMPARE(fine.columns(), 129);
        for (int sample = 0; sample < 33 * 33; ++sample) {
            QVERIFY(coarse.at(sample % 33, sample / 33) == fine.at(sample % 33 * 4, sample / 33 * 4));
            QVERIFY(coarse.at(sample % 33, sample / 33) != other.at(sample % 33, sample / 33));
        }
    }
};

QTEST_APPLESS_MAIN(SurfaceTest)
#include "surface_test.moc"
