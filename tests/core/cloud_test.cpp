#include "core/cloud/ground_filter.h"
#include "core/cloud/node_selection.h"
#include "core/cloud/open_ground.h"
#include "core/cloud/plan_picture.h"
#include "core/cloud/point_clearance.h"
#include "tests/support/checks.h"
#include "tests/support/clouds.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

double topAt(const Terrain& terrain, const glm::dvec2& at)
{
    const std::optional<SurfacePoint> top = terrain.surface->topAt(at);
    return top ? terrain.surface->position(*top).z : -infinity;
}

std::size_t pointsIn(const std::vector<const CloudNode*>& nodes)
{
    std::size_t count = 0;
    for (const CloudNode* node : nodes) {
        count += node->points.size();
    }
    return count;
}

std::vector<std::tuple<float, float, float>> sortedPositions(std::span<const CloudPoint> points)
{
    std::vector<std::tuple<float, float, float>> positions;
    for (const CloudPoint& point : points) {
        positions.emplace_back(point.position.x, point.position.y, point.position.z);
    }
    std::ranges::sort(positions);
    return positions;
}

/// From the farm's corner, across it.
View viewOverFarm()
{
    return {{{0.0, 0.0, 60.0}, orientationOf({45.0, -10.0, 0.0})}, 60.0, {1280, 720}, 1.0};
}

}  // namespace

class CloudTest : public QObject {
    Q_OBJECT

private slots:
    void leavesHoldEachPointOnceEvenWhereManyAreTheSame()
    {
        std::vector<CloudPoint> points = Farm::points(100.0);
        points.insert(points.end(), 20'000, points.front());
        const PointCloud cloud(points);

        std::vector<CloudPoint> held;
        cloud.forEachRun(allPointGroups, cloud.bounds(),
                         [&](std::span<const CloudPoint> run) { held.insert(held.end(), run.begin(), run.end()); });
        QVERIFY(sortedPositions(held) == sortedPositions(points));
    }

    void everyLevelOfDetailHasAPointNearEachThatItStandsFor()
    {
        const std::vector<CloudPoint> points = Farm::points(100.0);
        const PointCloud cloud(points);
        VERIFY_NEAR(cloud.spacing(), std::sqrt(1.0 / 8.0), 0.08);

        int thinnedNodes = 0;
        double farthest = 0.0;
        cloud.descend(groupsOf({PointGroup::Ground}), [&](const CloudNode& node) {
            for (std::size_t index = 0; index < points.size(); index += 97) {
                const glm::dvec3 at = points[index].position;
                if (points[index].classification == point_class::ground && node.bounds.overlaps({at, at})) {
                    const auto distanceTo = [&](const CloudPoint& other) {
                        return glm::distance(at, {other.position});
                    };
                    farthest =
                        std::max(farthest, distanceTo(std::ranges::min(node.points, {}, distanceTo)) / node.spacing);
                }
            }
            thinnedNodes += node.children.empty() ? 0 : 1;
            return true;
        });
        QVERIFY(thinnedNodes > 10);
        QVERIFY2(farthest <= std::sqrt(3.0), qPrintable(shown(farthest)));
    }

    void pointsAndGroundKeepWithinTheirMemory()
    {
        std::vector<CloudPoint> points = Farm::points(200.0);
        points.shrink_to_fit();
        const std::shared_ptr<Terrain> terrain = terrainOfPoints(std::move(points));
        const PointCloud& cloud = *terrain->points->cloud()->points();
        QVERIFY(cloud.bytes() < 18 * cloud.count());
        QVERIFY(terrain->grid()->columns() * terrain->grid()->rows() < 0.55 * cloud.count());
    }

    void workOfAFrameFollowsTheBudgetAndNotTheCloud()
    {
        for (const double side : {100.0, 316.0}) {
            const PointCloud cloud(Farm::points(side));
            const std::vector nodes = selectNodes(cloud.roots(allPointGroups), viewOverFarm(), {1.0, 30'000});
            QVERIFY(pointsIn(nodes) <= 30'000 && pointsIn(nodes) > 25'000);
            QVERIFY(nodes.size() < 120);
            QVERIFY(nodes.front()->spacing < nodes.back()->spacing);
        }
    }

    void selectionLeavesOutNothingThatIsInSight()
    {
        const std::vector<CloudPoint> points = Farm::points(100.0);
        const PointCloud cloud(points);
        const View view = viewOverFarm();
        const std::vector nodes = selectNodes(cloud.roots(allPointGroups), view, {1.0, 10'000});
        for (const CloudPoint& point : points) {
            const Box at{point.position, point.position};
            QVERIFY(view.visibility(at) == Visibility::Outside ||
                    std::ranges::any_of(nodes, [&](const CloudNode* node) { return node->bounds.overlaps(at); }));
        }
    }

    void bareEarthFollowsASlopeAndIsClosedUnderBarnAndPond()
    {
        const std::shared_ptr<Terrain> terrain = terrainOfPoints(Farm::points());
        VERIFY_NEAR(terrain->grid()->layout().cellSize().x, 0.5, 0.06);
        forEachSample({124, 124}, [&](const glm::ivec2& step) {
            const glm::dvec2 at = 1.0 + 0.5 * glm::dvec2(step);
            VERIFY_NEAR(topAt(*terrain, at), Farm::ground(at), 0.05);
        });
    }

    void groundReachesUnderARoofInTheCorner()
    {
        const std::shared_ptr<Terrain> terrain = terrainOfPoints(Farm::points(24.0));
        VERIFY_NEAR(topAt(*terrain, {23.0, 23.0}), Farm::ground({23.0, 23.0}), 1.0);
    }

    void solidRoofsAndCrownsHaveNoPits()
    {
        const std::shared_ptr<Terrain> built = terrainOfPoints(Farm::points(), Solid::Buildings);
        const std::shared_ptr<Terrain> all = terrainOfPoints(Farm::points(), Solid::All);
        forEachSample({41, 41}, [&](const glm::ivec2& step) {
            const glm::dvec2 share = glm::dvec2(step - 20) / 20.0;
            VERIFY_NEAR(topAt(*built, Farm::barn + 5.0 * share), Farm::roofHeight, 1e-4);
            VERIFY_NEAR(topAt(*all, Farm::tree + share), Farm::treeTop, 0.8);
        });
        VERIFY_NEAR(topAt(*built, Farm::tree), Farm::ground(Farm::tree), 0.05);
        VERIFY_NEAR(topAt(*built, Farm::barn + glm::dvec2(7.5, 0.0)), Farm::ground({27.5, 20.0}), 0.05);
    }

    void startIsNeverInsideTheBarn()
    {
        const std::shared_ptr<Terrain> terrain = terrainOfPoints(Farm::points());
        const glm::dvec2 moved = glm::abs(openGroundNear(*terrain, Farm::barn) - Farm::barn);
        VERIFY_NEAR(std::max(moved.x, moved.y), Farm::barnHalfSide + 6.0, 1.0);
        VERIFY_NEAR(openGroundNear(*terrain, {50.0, 50.0}), {50.0, 50.0}, 0.0);
    }

    void solidRoofIsNotMadeUpThoughTheEarthUnderItIs()
    {
        const PointCloud cloud(Farm::points());
        const auto isBarnMadeUp = [&](Solid solid) {
            const CloudGround ground = makeGround(cloud, {&cloud.bounds(), 1}, solid);
            const glm::ivec2 barn(ground.grid.indexOf(glm::vec3(Farm::barn, 0.0)));
            return std::ranges::any_of(ground.madeUpRuns, [&](const SampleRun& run) {
                return run.row == barn.y && run.column <= barn.x && barn.x < run.column + run.length;
            });
        };
        QVERIFY(isBarnMadeUp(Solid::Ground));
        QVERIFY(!isBarnMadeUp(Solid::Buildings) && !isBarnMadeUp(Solid::All));
    }

    void strayPointCoarsensTheGroundAndDoesNotExhaustMemory()
    {
        std::vector<CloudPoint> points = Farm::points();
        points.push_back({{90'000.0F, 90'000.0F, 0.0F}});
        const PointCloud cloud(points);
        const CloudGround ground = makeGround(cloud, {&cloud.bounds(), 1}, Solid::Ground);
        QVERIFY(ground.isCoarsened && ground.grid.size.x <= 4002);
    }

    void filterFindsTheEarthWhateverFalseEchoesThereAre()
    {
        const std::vector<CloudPoint> truth = Farm::points();
        std::vector<CloudPoint> points = truth;
        points.push_back({{10.0F, 50.0F, 20.0F}});
        std::ranges::for_each(points, [](CloudPoint& point) { point.classification = point_class::unclassified; });

        classifyGround(points, std::array{std::span(points)});
        for (std::size_t index = 0; index < truth.size(); ++index) {
            QCOMPARE(points[index].classification == point_class::ground,
                     truth[index].classification == point_class::ground);
        }
        QCOMPARE(points.back().classification, point_class::unclassified);
    }

    void pictureFromAboveShowsTheHighestOfTheGroupsAskedFor()
    {
        const PointCloud cloud(Farm::points());
        const auto byClass = [](const CloudPoint& point) { return Rgba(point.classification, 0, 0, 255); };
        const PlanGrid grid = PlanGrid::over(cloud.bounds(), 1.0);
        const auto classAt = [&](const PointGroups& groups, const glm::dvec2& at) {
            return pictureFromAbove(cloud, groups, grid, byClass).colours[grid.nearest({at, 0.0})].r;
        };
        QCOMPARE(classAt(allPointGroups, Farm::barn), point_class::building);
        QCOMPARE(classAt(allPointGroups, Farm::tree), point_class::highVegetation);
        QCOMPARE(classAt(groupsOf({PointGroup::Ground}), Farm::barn), 0);
    }

    void clearanceOverPointsAgreesWithBruteForce()
    {
        const std::vector<CloudPoint> points = Farm::points();
        const auto clearanceAlong = [&](double north, Solid solid) {
            const World world(terrainOfPoints(points, solid));
            const Route flight{"", {{{{2.0, north}, 60.0}, {{62.0, north}, 75.0}}}, true};
            return clearanceOverPoints(world, measureRoute(*world.terrain(), flight, 0.0));
        };

        for (const double north : {15.0, 20.0, 23.0}) {
            double least = infinity;
            for (const CloudPoint& point : points) {
                if (point.classification != point_class::ground && std::abs(point.position.y - north) <= 2.0) {
                    const double nearFrom = point.position.x - std::sqrt(4.0 - std::pow(point.position.y - north, 2.0));
                    least = std::min(least, 60.0 + (nearFrom - 2.0) / 4.0 - point.position.z);
                }
            }
            VERIFY_NEAR(clearanceAlong(north, Solid::Ground).value().least, least, 1e-6);
        }
        QVERIFY(!clearanceAlong(55.0, Solid::Ground));
        QVERIFY(!clearanceAlong(20.0, Solid::All));
        VERIFY_NEAR(clearanceAlong(20.0, Solid::Buildings).value().distance, Farm::tree.x - 4.5, 1.0);
    }
};

QTEST_GUILESS_MAIN(CloudTest)
#include "cloud_test.moc"
