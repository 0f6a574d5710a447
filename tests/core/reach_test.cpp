#include "core/analysis/reach.h"
#include "tests/support/checks.h"
#include "tests/support/streamed.h"

#include <deque>
#include <map>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

Sight stateAt(const Viewshed& map, const glm::dvec2& place)
{
    const glm::ivec2 sample = glm::round(map.layout.toIndex(place));
    return map.samples.at(static_cast<std::size_t>(sample.y) * map.columns + sample.x);
}

Reach reachOn(const TerrainPtr& terrain, const glm::dvec3& start, const Build& build = {})
{
    return computeReach(World(terrain), {start, build, 1.0, {}});
}

/// Where a real walker gets to by paces between the points of a fine lattice, for each of its points and each storey.
class PacedGround {
public:
    PacedGround(const Surface& surface, const SurfacePoint& start, const Build& build, const GridLayout& lattice)
        : m_surface(surface), m_lattice(lattice)
    {
        std::deque<Walker> waiting{Walker(surface, start, {}, build)};
        for (; !waiting.empty(); waiting.pop_front()) {
            const glm::ivec2 here = glm::round(lattice.toIndex(plan(feetOf(waiting.front()))));
            for (int way = 0; way < 9; ++way) {
                const Walker walker =
                    paced(waiting.front(), lattice.toLocal(here + glm::ivec2(way % 3 - 1, way / 3 - 1)));
                if (note(feetOf(walker))) {
                    waiting.push_back(walker);
                }
            }
        }
    }

    /// Whether it came within a distance of a place on the map.
    [[nodiscard]] bool cameNear(const glm::dvec2& place, double distance) const
    {
        const glm::ivec2 point = glm::round(m_lattice.toIndex(place));
        const auto points = static_cast<int>(std::lround(distance / m_lattice.cellSize().y));
        const auto isNear = [&](const auto& feet) { return glm::distance(plan(feet.second), place) < distance; };
        for (int column = point.x - points; column <= point.x + points; ++column) {
            if (std::any_of(m_feet.lower_bound({column, point.y - points}),
                            m_feet.upper_bound({column, point.y + points}), isNear)) {
                return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] glm::dvec3 feetOf(const Walker& walker) const { return m_surface.position(walker.footing()); }

    [[nodiscard]] Walker paced(Walker walker, const glm::dvec2& to) const
    {
        const glm::dvec2 way = to - plan(feetOf(walker));
        MotionLog log;
        walker.look(glm::degrees(std::atan2(way.x, way.y)) - walker.attitude().heading, 0.0);
        walker.advance(m_surface, {.forward = 1.0}, glm::length(way), 1.0, log);
        return walker;
    }

    /// Whether no one has stood there, or just there if that is on a point of the lattice.
    bool note(const glm::dvec3& feet)
    {
        const glm::ivec2 point = glm::round(m_lattice.toIndex(plan(feet)));
        const auto isOnPoint = [&](const glm::dvec3& at) {
            return glm::distance(plan(at), m_lattice.toLocal(point)) < 1e-6;
        };
        const auto [first, last] = m_feet.equal_range({point.x, point.y});
        const bool isNew = std::none_of(first, last, [&](const auto& known) {
            return std::abs(known.second.z - feet.z) < 0.3 && isOnPoint(known.second) == isOnPoint(feet);
        });
        if (isNew) {
            m_feet.emplace(std::pair(point.x, point.y), feet);
        }
        return isNew;
    }

    const Surface& m_surface;
    GridLayout m_lattice;
    std::multimap<std::pair<int, int>, glm::dvec3> m_feet;
};

/// A floor of two triangles, parted by a wall with a door in it.
Soup twoRooms(double doorWidth, double wallHeight = 3.0)
{
    return slab(0, 60, 0, 60, 0) + wall({30, 0}, {30, 41.3}, 0, wallHeight) +
           wall({30, 41.3 + doorWidth}, {30, 60}, 0, wallHeight);
}

/// Level at 10, with a square pit that is 3 deep, and another with a ramp out of it.
TerrainPtr quarry()
{
    return gridTerrain(
        41, 21,
        [](int column, int row) {
            if (row < 5 || row > 15) {
                return 10.0;
            }
            return column >= 5 && column <= 12
                       ? 7.0
                       : (column >= 20 ? std::min(10.0, 7.0 + std::max(column - 26, 0) * 0.3) : 10.0);
        },
        GridLayout::northUp({0.5, 0.5}));
}

}  // namespace

class ReachTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheWalkerItself_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("slope");
        QTest::addColumn<double>("drop");
        for (const std::string& name : sampleNames) {
            QTest::newRow((name + " gentle").c_str()) << QString::fromStdString(name) << 40.0 << 0.0;
            QTest::newRow((name + " dropping").c_str()) << QString::fromStdString(name) << 30.0 << 2.5;
        }
    }

    void agreesWithTheWalkerItself()
    {
        QFETCH(double, slope);
        QFETCH(double, drop);
        const TerrainPtr terrain = fetchSampleTerrain();
        const Surface& surface = *terrain->surface;
        const Build build{.maxSlope = slope, .dropHeight = drop};

        Random random(seed());
        std::optional<SurfacePoint> start;
        while (!start || !Body(build).canStandOn(surface.triangle(start->face))) {
            start = surface.groundBelow(random.in(surface.bounds()));
        }
        const Viewshed map = reachOn(terrain, surface.position(*start), build).map;

        // The paces land on a grid's every sample, and on some of a mesh's.
        const int stride = static_cast<int>(std::ceil(0.4 / map.layout.cellSize().x));
        const GridLayout paces{map.layout.origin, map.layout.steps * (stride > 1 ? stride : 0.25)};
        const PacedGround paced(surface, *start, build, paces);

        int walked = 0;
        int missed = 0;
        int invented = 0;
        for (glm::ivec2 sample(0); sample.y < map.rows; sample.y += stride) {
            for (sample.x = 0; sample.x < map.columns; sample.x += stride) {
                const glm::dvec2 place = map.layout.toLocal(sample);
                const bool isMarked = stateAt(map, place) == Reach::reached || stateAt(map, place) == Reach::inPit;
                const bool wasStoodOn = paced.cameNear(place, 1e-6);
                walked += wasStoodOn ? 1 : 0;
                missed += wasStoodOn && !isMarked ? 1 : 0;
                invented += isMarked && !wasStoodOn && !paced.cameNear(place, 0.6) ? 1 : 0;
            }
        }
        QVERIFY(walked > 0);
        QCOMPARE(missed, 0);
        QCOMPARE(invented, 0);
    }

    void aDoorLetsOneThroughOnlyIfTheHeadFits()
    {
        Random random(seed());
        for (int turn = 0; turn < 6; ++turn) {
            const double width = random.between(0.6, 0.8);
            const glm::dvec2 foot(random.between(3, 7), 0);
            const glm::dvec2 head(random.between(3, 7), 10);
            const glm::dvec2 post = glm::mix(foot, head, random.between(0.1, 0.8));
            const Soup rooms = slab(0, 10, 0, 10, 0) + wall(foot, post, 0, 3) +
                               wall(post + width * glm::normalize(head - foot), head, 0, 3);
            QCOMPARE(stateAt(reachOn(meshTerrain(rooms), {1, 1, 0}).map, {9, 9}), Reach::reached);
        }
        QCOMPARE(stateAt(reachOn(meshTerrain(twoRooms(0.7)), {5, 5, 0}).map, {55, 5}), Reach::reached);

        const Reach shut = reachOn(meshTerrain(twoRooms(0.4)), {5, 5, 0});
        QCOMPARE(stateAt(shut.map, {29.5, 20}), Reach::reached);
        QCOMPARE(stateAt(shut.map, {30.2, 20}), Reach::unreached);
        QCOMPARE(stateAt(shut.map, {55, 5}), Reach::unreached);
        VERIFY_NEAR(shut.area, 1800.0, 30.0);
    }

    void aKerbIsSteppedOverAndAFenceIsNot()
    {
        QCOMPARE(stateAt(reachOn(meshTerrain(twoRooms(0.0, 0.35)), {5, 5, 0}).map, {55, 5}), Reach::reached);
        QCOMPARE(stateAt(reachOn(meshTerrain(twoRooms(0.0, 0.45)), {5, 5, 0}).map, {55, 5}), Reach::unreached);
    }

    void aPlankFarNarrowerThanTheCellsBridgesAGorge()
    {
        const TerrainPtr gorge = gridTerrain(
            9, 5, [](int column, int /*row*/) { return column == 4 ? -200.0 : 0.0; }, GridLayout::northUp({30, 30}));
        const Layer plank = solidLayer({{meshTerrain(slab(85, 155, 47.1, 47.5, 0.2))->surface, {}}});
        const ReachRequest request{{10, 10, 0}, {}, 1.0, {}};
        QCOMPARE(stateAt(computeReach(World(gorge), request).map, {210, 60}), Reach::unreached);

        const Viewshed bridged = computeReach(World(gorge, {plank}), request).map;
        QCOMPARE(stateAt(bridged, {210, 60}), Reach::reached);
        QCOMPARE(stateAt(bridged, {120, 60}), Reach::unreached);
    }

    void aPitIsMarkedUnlessARampLeadsOut()
    {
        const Reach reach = reachOn(quarry(), {1, 1, 10}, {.maxSlope = 45.0, .dropHeight = 4.0});
        QCOMPARE(stateAt(reach.map, {4.5, 5}), Reach::inPit);
        QCOMPARE(stateAt(reach.map, {11.5, 5}), Reach::reached);
        QCOMPARE(reach.pits.size(), 1U);
        VERIFY_NEAR(reach.pits[0].area, 3.5 * 5.0, 0.1);
        VERIFY_NEAR(reach.pits[0].entrance.z, 7.0, 1e-9);

        const Reach careful = reachOn(quarry(), {1, 1, 10}, {.maxSlope = 45.0, .dropHeight = 2.5});
        QCOMPARE(stateAt(careful.map, {4.5, 5}), Reach::unreached);
        QVERIFY(careful.pits.empty());
    }

    void exaggerationSteepensTheGroundAsItDoesForTheWalker()
    {
        const World ramp(gridTerrain(21, 5, [](int column, int /*row*/) { return 0.5 * std::max(column - 10, 0); }));
        ReachRequest request{{2, 2, 0}, {.maxSlope = 40.0}, 1.0, {}};
        QCOMPARE(stateAt(computeReach(ramp, request).map, {18, 2}), Reach::reached);
        request.exaggeration = 2.0;
        QCOMPARE(stateAt(computeReach(ramp, request).map, {18, 2}), Reach::unreached);
    }

    void oneWhoStartsOnACliffGetsOffEitherEnd()
    {
        const TerrainPtr steps = gridTerrain(
            21, 5, [](int column, int /*row*/) { return 9.0 * std::clamp(column - 4, 0, 3) + (column > 14 ? 30 : 0); });
        const Viewshed map = reachOn(steps, {5.5, 2, 100}).map;
        QCOMPARE(stateAt(map, {1, 2}), Reach::reached);
        QCOMPARE(stateAt(map, {12, 2}), Reach::reached);
        QCOMPARE(stateAt(map, {18, 2}), Reach::unreached);
    }

    void eachStoreyHasItsOwnMap()
    {
        const World world(meshTerrain(slab(0, 20, 0, 20, 0) + slab(5, 10, 5, 10, 4)));
        const Reach reach = computeReach(world, {{1, 1, 0}, {}, 1.0, {}});
        QCOMPARE(stateAt(reach.map, {7, 7}), Reach::reached);
        QCOMPARE(stateAt(reachBelow(reach, world, 2.0), {7, 7}), Reach::reached);
        QCOMPARE(stateAt(reachBelow(reach, world, 6.0), {7, 7}), Reach::unreached);
        QCOMPARE(stateAt(reachBelow(reach, world, 6.0), {15, 15}), Reach::reached);
    }

    void aTerrainOnDiskNeedsARangeAndGivesTheSameMap()
    {
        const TerrainPtr terrain = gridTerrain(300, 280, hills);
        const World streamed(streamedTerrain(*terrain));
        ReachRequest request{{150.2, 140.3, 10}, {.maxSlope = 40.0}, 1.0, {}};
        try {
            std::ignore = computeReach(streamed, request);
            QFAIL("It was not refused");
        } catch (const TooLargeError& refusal) {
            QVERIFY(QString(refusal.what()).contains("--range") && !QString(refusal.what()).contains("viewshed"));
        }

        request.range = 40.0;
        const Viewshed whole = computeReach(World(terrain), request).map;
        const Viewshed part = computeReach(streamed, request).map;
        QVERIFY(part.columns < 90 && std::ranges::count(part.samples, Reach::reached) > 20);
        QCOMPARE(std::ranges::count(part.samples, Reach::reached), std::ranges::count(whole.samples, Reach::reached));
        for (int index = 0; index < part.columns * part.rows; ++index) {
            const glm::dvec2 place = part.layout.toLocal({index % part.columns, index / part.columns});
            QCOMPARE(stateAt(part, place), stateAt(whole, place));
        }
    }

    void itCanBeCancelled()
    {
        const Progress cancelled{{}, [] { return true; }};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 std::ignore = computeReach(World(quarry()), {{1, 1, 10}, {}, 1.0, {}}, cancelled));
    }
};

QTEST_APPLESS_MAIN(ReachTest)
#include "reach_test.moc"
