#include "core/lod/grid_selection.h"
#include "core/lod/mesh_simplification.h"
#include "core/lod/terrain_detail.h"
#include "core/query/picking.h"
#include "tests/lod/terrains.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

using namespace fellwalk;

namespace {

enum class Shape { Square, Oblong, Tiny, Turned, Holed, Spiked };

constexpr double noGround = std::numeric_limits<double>::quiet_NaN();

std::shared_ptr<Terrain> gridShaped(Shape shape)
{
    const GridLayout metres = GridLayout::northUp({1.0, 1.0});
    std::shared_ptr<Terrain> hills = hillsOf({513, 513}, metres);
    const auto height = [&](int column, int row) { return hills->grid()->heights().at(column, row); };
    switch (shape) {
    case Shape::Square:
        break;
    case Shape::Oblong:
        return hillsOf({301, 130}, GridLayout::northUp({1.0, 2.5}));
    case Shape::Tiny:
        return hillsOf({2, 3}, GridLayout::northUp({30.0, 30.0}));
    case Shape::Turned:
        return hillsOf({200, 333}, {{50.0, -20.0}, {0.8, 0.6, -1.5, 1.4}});
    case Shape::Holed:
        return gridOf({400, 400}, metres, [&](int column, int row) {
            const bool isVoid = std::hypot(column - 260, row - 240) < 40 || column + row < 90;
            return isVoid ? noGround : height(column, row);
        });
    case Shape::Spiked:
        return gridOf({513, 513}, metres,
                      [](int column, int row) { return column % 97 == 45 && row % 89 == 51 ? 9 : 0; });
    }
    return hills;
}

View viewOver(const Terrain& terrain, double above, double pitch, double exaggeration = 1.0)
{
    const Surface& surface = *terrain.surface;
    glm::dvec3 eye = surface.position(*surface.topAt(plan(surface.bounds().centre()) - glm::dvec2(3.3, 7.1)));
    eye.z = eye.z * exaggeration + above;
    return {{eye, orientationOf({40.0, pitch})}, 60.0, {640, 360}, exaggeration};
}

/// The selected triangles, relative to the camera.
HalfEdgeMesh meshOf(const GridSelection& selection)
{
    const std::vector<std::uint32_t>& indices = selection.indices;
    std::vector<FaceIndices> faces;
    for (std::size_t index = 0; index < indices.size(); index += 3) {
        faces.push_back({indices[index], indices[index + 1], indices[index + 2]});
    }
    return {{selection.vertices.begin(), selection.vertices.end()}, faces};
}

HalfEdgeMesh meshOf(const Terrain& terrain, const MeshChunks& tree, const std::vector<const MeshChunk*>& chunks)
{
    std::vector<FaceIndices> faces;
    for (const MeshChunk* chunk : chunks) {
        const auto first = tree.faces.begin() + chunk->firstFace;
        faces.insert(faces.end(), first, first + chunk->faceCount);
    }
    return {{terrain.mesh()->vertices().begin(), terrain.mesh()->vertices().end()}, faces};
}

bool isInView(const View& view, const glm::dvec3& offset)
{
    const Pose& camera = view.camera();
    const glm::dvec2 sideways(glm::dot(offset, camera.right()), glm::dot(offset, camera.up()));
    return glm::all(glm::lessThan(glm::abs(sideways), view.halfExtent() * glm::dot(offset, camera.forward())));
}

bool isGroundAllRound(const Surface& surface, const glm::dvec2& point, double reach)
{
    return std::ranges::all_of(
        std::array<glm::dvec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
        [&](const glm::dvec2& corner) { return surface.topAt(point + reach * corner).has_value(); });
}

}  // namespace

class DetailTest : public QObject {
    Q_OBJECT

private slots:
    void everySampleInViewIsDrawnWithinTheTolerance_data()
    {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<double>("above");
        QTest::addColumn<double>("pitch");
        QTest::addColumn<double>("exaggeration");
        QTest::newRow("walking") << Shape::Square << 1.7 << -5.0 << 1.0;
        QTest::newRow("exaggerated") << Shape::Square << 60.0 << -30.0 << 4.0;
        QTest::newRow("from far above") << Shape::Square << 900.0 << -90.0 << 1.0;
        QTest::newRow("oblong") << Shape::Oblong << 30.0 << -20.0 << 1.0;
        QTest::newRow("turned and sheared") << Shape::Turned << 30.0 << -20.0 << 1.0;
        QTest::newRow("voids") << Shape::Holed << 150.0 << -60.0 << 1.0;
        QTest::newRow("spikes that no midpoint meets") << Shape::Spiked << 100.0 << -35.0 << 1.0;
    }

    void everySampleInViewIsDrawnWithinTheTolerance()
    {
        QFETCH(Shape, shape);
        QFETCH(double, above);
        QFETCH(double, pitch);
        QFETCH(double, exaggeration);
        constexpr double angle = 0.006;
        const std::shared_ptr<Terrain> terrain = gridShaped(shape);
        const Heightfield& grid = *terrain->grid();
        const View view = viewOver(*terrain, above, pitch, exaggeration);
        const HalfEdgeMesh drawn = meshOf(selectTriangles(grid, GridErrors(grid), view, {angle, 0.01}));

        std::size_t checked = 0;
        std::size_t missing = 0;
        double worst = 0.0;
        forEachSample(grid, [&](const glm::ivec2&, const glm::dvec3& point) {
            const glm::dvec3 offset = view.offsetTo(point);
            const double allowed = angle * glm::length(offset);
            if (!isInView(view, offset)) {
                return;
            }
            if (const std::optional<SurfacePoint> top = drawn.topAt(plan(offset))) {
                worst = std::max(worst, std::abs(drawn.position(*top).z - offset.z) / allowed);
                ++checked;
            } else if (isGroundAllRound(grid, plan(point), 2.0 * allowed + 2.0)) {
                ++missing;
            }
        });
        QVERIFY(checked > 2000);
        QCOMPARE(missing, 0U);
        QVERIFY2(worst <= 1.0, qPrintable(QString::number(worst)));
        QVERIFY2(drawn.faces().size() < checked, "it has under half of the triangles that are in view");
    }

    void selectedTrianglesMeetEdgeToEdgeWithinTheirTiles_data()
    {
        QTest::addColumn<Shape>("shape");
        QTest::newRow("square") << Shape::Square;
        QTest::newRow("oblong") << Shape::Oblong;
        QTest::newRow("tiny") << Shape::Tiny;
        QTest::newRow("turned and sheared") << Shape::Turned;
        QTest::newRow("voids") << Shape::Holed;
        QTest::newRow("spikes") << Shape::Spiked;
    }

    void selectedTrianglesMeetEdgeToEdgeWithinTheirTiles()
    {
        QFETCH(Shape, shape);
        const std::shared_ptr<Terrain> terrain = gridShaped(shape);
        const Heightfield& grid = *terrain->grid();
        const View view(viewOver(*terrain, 12.0, -90.0).camera(), 179.0, {360, 360}, 1.0);
        const GridSelection selection = selectTriangles(grid, GridErrors(grid), view, {0.01, 0.05});

        const auto sampleAt = [&](std::size_t index) {
            const glm::dvec3 point = glm::dvec3(selection.vertices[selection.indices[index]]) + view.camera().position;
            return glm::ivec2(glm::round(grid.layout().toIndex(plan(point))));
        };
        std::set<std::pair<int, int>> used;
        for (std::size_t index = 0; index < selection.indices.size(); ++index) {
            used.emplace(sampleAt(index).x, sampleAt(index).y);
        }
        QVERIFY(used.size() >= 6);

        for (const GridBatch& batch : selection.batches) {
            for (std::size_t index = batch.firstIndex; index < batch.firstIndex + batch.indexCount; ++index) {
                const glm::ivec2 inTile = sampleAt(index) - glm::ivec2(batch.tile.column, batch.tile.row);
                QVERIFY(glm::clamp(inTile, 0, (GridTile::texelsAcross - 1) * batch.tile.step) == inTile);

                const glm::ivec2 sum = sampleAt(index) + sampleAt(index - index % 3 + (index + 1) % 3);
                QVERIFY2(((sum.x | sum.y) & 1) != 0 || !used.contains({sum.x / 2, sum.y / 2}),
                         "a vertex lies on a side");
            }
        }
    }

    void aCoarseSelectionStillReachesTheRim()
    {
        const std::shared_ptr<Terrain> terrain = gridShaped(Shape::Oblong);
        const Heightfield& grid = *terrain->grid();
        const View view = viewOver(*terrain, 900.0, -90.0);
        const HalfEdgeMesh drawn = meshOf(selectTriangles(grid, GridErrors(grid), view, {0.03, 0.01}));

        double area = 0.0;
        drawn.forEachTriangle(drawn.bounds(), [&](FaceId, const Triangle& triangle) {
            area += std::abs(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).z) / 2.0;
        });
        QVERIFY(drawn.faces().size() < 2000);
        QVERIFY2(std::abs(area - 300 * 129 * 2.5) < 0.1, qPrintable(QString::number(area)));
    }

    void groundNearTheEyeIsTheGridsOwn()
    {
        // Its bumps are too small for their errors to show.
        const auto terrain =
            gridOf({129, 129}, {}, [](int column, int row) { return 1e-3 * ((column * 7 + row * row) % 5); });
        const Heightfield& grid = *terrain->grid();
        const View view = viewOver(*terrain, 1.7, -60.0);
        const HalfEdgeMesh drawn = meshOf(selectTriangles(grid, GridErrors(grid), view, {0.01, 0.01}));

        for (int step = 0; step < 50; ++step) {
            const glm::dvec2 offset = glm::dvec2(0.6, 0.8) * (0.3 + 0.04 * step);
            const glm::dvec3 truth = grid.position(*grid.topAt(plan(view.camera().position) + offset));
            QVERIFY(std::abs(drawn.position(*drawn.topAt(offset)).z - view.offsetTo(truth).z) < 1e-6);
        }
    }

    void groundOutOfViewIsLeftOut()
    {
        const std::shared_ptr<Terrain> terrain = gridShaped(Shape::Square);
        const View view = viewOver(*terrain, 1.7, 0.0);
        const GridSelection selection =
            selectTriangles(*terrain->grid(), GridErrors(*terrain->grid()), view, {0.002, 0.01});
        const auto seen = std::ranges::count_if(
            selection.indices, [&](std::uint32_t index) { return isInView(view, selection.vertices[index]); });
        QVERIFY(static_cast<double>(seen) > 0.8 * static_cast<double>(selection.indices.size()));
    }

    void skippingHiddenGroundChangesNothingInSight()
    {
        for (const Shape shape : {Shape::Square, Shape::Turned, Shape::Spiked}) {
            const std::shared_ptr<Terrain> terrain = gridShaped(shape);
            const GridErrors errors(*terrain->grid());
            const View view = viewOver(*terrain, 1.7, -5.0);
            const HalfEdgeMesh all = meshOf(selectTriangles(*terrain->grid(), errors, view, {0.003, 0.01}));
            const HalfEdgeMesh kept = meshOf(selectTriangles(*terrain->grid(), errors, view, {0.003, 0.01, true}));
            QVERIFY(shape == Shape::Spiked || kept.faces().size() < all.faces().size() * 2 / 3);

            for (int pixel = 0; pixel < 200 * 200; ++pixel) {
                const glm::dvec2 place = glm::dvec2(pixel % 200, pixel / 200) / 100.0 - 0.995;
                const auto seen = [&](const Surface& drawn) {
                    const auto hit = pick(drawn, glm::dvec3(0.0), viewRay(view.camera(), 60.0, 16.0 / 9.0, place));
                    return hit ? glm::length(drawn.position(*hit)) : -1.0;
                };
                QVERIFY(std::abs(seen(kept) - seen(all)) < 1e-6);
            }
        }
    }

    void simplifiedChunksStayCloseAndClosed_data()
    {
        QTest::addColumn<Joining>("joining");
        QTest::newRow("indexed") << Joining::Indexed;
        QTest::newRow("soup") << Joining::Soup;
    }

    void simplifiedChunksStayCloseAndClosed()
    {
        QFETCH(Joining, joining);
        constexpr double angle = 0.006;
        const std::shared_ptr<Terrain> terrain = meshOf(*hillsOf({161, 161}, {}), joining);
        const MeshChunks tree = simplifiedChunks(*terrain);
        const View view = viewOver(*terrain, 200.0, -90.0);
        const HalfEdgeMesh drawn = meshOf(*terrain, tree, selectChunks(tree, view, angle));

        QVERIFY(drawn.faces().size() < terrain->mesh()->faces().size() / 2);
        QCOMPARE(drawn.flaws().boundaryEdges, 4 * 160U);
        for (const glm::dvec3& vertex : terrain->mesh()->vertices()) {
            const double error = std::abs(drawn.position(*drawn.topAt(plan(vertex))).z - vertex.z);
            QVERIFY(error < angle * glm::length(view.offsetTo(vertex)));
        }
    }

    void chunksChosenByPixelsStayWithinThemAndAreFewer()
    {
        constexpr double pixels = 2.0;
        const std::shared_ptr<Terrain> terrain = meshOf(*hillsOf({257, 257}, {}));
        const MeshChunks tree = simplifiedChunks(*terrain);
        const View view = viewOver(*terrain, 330.0, -80.0);
        const auto onPicture = [&](const glm::dvec3& point) {
            const glm::dvec3 offset = view.offsetTo(point);
            const Pose& camera = view.camera();
            return glm::dvec2(glm::dot(offset, camera.right()), glm::dot(offset, camera.up())) /
                   glm::dot(offset, camera.forward()) / view.pixelSize();
        };

        const HalfEdgeMesh drawn = meshOf(*terrain, tree, selectChunksWithin(tree, view, pixels));
        for (const glm::dvec3& vertex : terrain->mesh()->vertices()) {
            if (view.visibility({vertex, vertex}) != Visibility::Outside) {
                const glm::dvec3 shown = drawn.position(drawn.topAt(plan(vertex)).value());
                QVERIFY(glm::distance(onPicture(shown), onPicture(vertex)) < pixels);
            }
        }
        const HalfEdgeMesh byCorners = meshOf(*terrain, tree, selectChunks(tree, view, view.angleWithin(pixels)));
        QVERIFY(drawn.faces().size() < byCorners.faces().size());
    }

    void angleWithinABoxMovesNoPointOfItByMoreThanThePixels()
    {
        const View view({{}, orientationOf({0.0, 0.0})}, 70.0, {640, 360}, 1.0);
        const auto onPicture = [&](const glm::dvec3& point) {
            return glm::dvec2(point.x, point.z) / point.y / view.pixelSize();
        };

        std::mt19937 random(1);
        std::uniform_real_distribution<double> share(-1.0, 1.0);
        for (int trial = 0; trial < 2000; ++trial) {
            const glm::dvec3 point{view.halfExtent().x * share(random), 1.0, view.halfExtent().y * share(random)};
            const double angle = view.angleWithin(2.0, {point - 0.05, point + 0.05});
            const glm::dvec3 way = glm::normalize(glm::dvec3{share(random), share(random), share(random)});
            QVERIFY(glm::distance(onPicture(point + way * angle * glm::length(point)), onPicture(point)) < 2.02);
        }
        QVERIFY(view.angleWithin(2.0, {{-0.1, 9.0, -0.1}, {0.1, 10.0, 0.1}}) > 1.99 * view.pixelSize());
    }

    void chunksHoldEachFaceOnceUnderItsMaterial()
    {
        const std::shared_ptr<Terrain> terrain = meshOf(*hillsOf({65, 65}, {}));
        auto appearance = std::make_shared<MeshAppearance>();
        std::map<FaceIndices, std::uint16_t> unseen;
        for (const FaceIndices& face : terrain->mesh()->faces()) {
            appearance->faceMaterials.push_back(static_cast<std::uint16_t>(unseen.size() % 3));
            unseen[face] = appearance->faceMaterials.back();
        }
        terrain->appearance = appearance;

        const MeshChunks tree = cutIntoChunks(*terrain, Cut::Quick);
        for (const MeshChunk* chunk : selectChunks(tree, viewOver(*terrain, 200.0, -90.0), 1.0)) {
            for (const FaceIndices& face : std::span(tree.faces).subspan(chunk->firstFace, chunk->faceCount)) {
                QCOMPARE(unseen.at(face), chunk->material);
                unseen.erase(face);
            }
        }
        QVERIFY(unseen.empty());
    }

    void normalsAreSmoothOnHillsAndLeftOutOnACrease()
    {
        const auto roof = gridOf({9, 9}, {}, [](int column, int) { return -std::abs(column - 4); });
        for (const Joining joining : {Joining::Indexed, Joining::Soup, Joining::MisWound}) {
            for (const MeshVertex& vertex : meshVertices(*meshOf(*roof, joining))) {
                const glm::vec3 slanted = glm::normalize(glm::vec3(glm::sign(vertex.position.x), 0.0F, 1.0F));
                const glm::vec4 expected = vertex.position.x == 0.0F ? glm::vec4(0.0F) : glm::vec4(slanted, 1.0F);
                QVERIFY(glm::distance(glm::vec4(vertex.normal) / 32767.0F, expected) < 1e-3F);
            }
        }
    }

    void aMeshIsExactUntilItIsAskedToSimplify()
    {
        const std::shared_ptr<Terrain> terrain = meshOf(*hillsOf({65, 65}, {}));
        const std::shared_ptr<TerrainDetail> detail = buildDetail(terrain);
        QCOMPARE(detail->chunks()->chunks.front().faceCount, 2 * 64 * 64U);
        detail->simplify().get();
        QVERIFY(detail->chunks()->chunks.front().faceCount < 2000);
    }

    void buildingCanBeCancelled()
    {
        const Progress cancelled{{}, [] { return true; }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = buildDetail(gridShaped(Shape::Tiny), cancelled));
    }
};

QTEST_APPLESS_MAIN(DetailTest)
#include "detail_test.moc"
