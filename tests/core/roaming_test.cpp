#include "core/world/layered_surface.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"
#include "tests/support/streamed.h"

// Random journeys, with every tick judged by brute force. FELLWALK_STEPS sets the number of ticks for each terrain and
// mode, and FELLWALK_SEED the journeys.

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

constexpr int ticksPerJourney = 600;

int journeys()
{
    return std::max(qEnvironmentVariableIntValue("FELLWALK_STEPS"), 12000) / ticksPerJourney;
}

Settings anyStart(const Terrain& terrain, Mode mode, Random& random)
{
    const Surface& surface = *terrain.surface;
    const glm::dvec3 anywhere = random.in(surface.bounds());
    const glm::dvec2 point = random.chance(0.3) ? glm::round(plan(anywhere)) : plan(anywhere);
    const glm::dvec3 ground = surface.position(nearestGround(surface, point));

    Settings settings = startAt(ground.x, ground.y, 45 * std::round(random.between(0, 8)), mode);
    settings.placement.above = random.between(0, 3);
    settings.walkSpeed = std::pow(10, random.chance(0.5) ? random.between(0.5, 2) : random.between(-2, 5));
    settings.flySpeed = settings.walkSpeed;
    settings.maxSlope = random.chance(0.5) ? 75 : random.between(30, 89);
    settings.radius = random.chance(0.5) ? 0.5 : random.between(0.05, 2);
    settings.stepHeight = random.chance(0.7) ? 0.4 : random.between(0, 2);
    settings.eyeHeight = random.chance(0.7) ? 1.7 : random.between(0.2, 1.7);
    settings.dropHeight = random.chance(0.6) ? std::nullopt : std::optional(random.between(0, 8));
    return settings;
}

Input anyInput(Random& random)
{
    Input input{.forward = 1, .up = random.between(-1, 0.2)};
    if (random.chance(0.7)) {
        input.right = random.between(-1, 1);
        input.yaw = random.between(-400, 400);
        input.pitch = random.between(-100, 100);
        input.roll = random.between(-100, 100);
    }
    return input;
}

/// Whether any of many short moves gets anywhere.
bool hasWayOut(const Simulation& simulation, Random& random)
{
    const glm::dvec3 here = simulation.snapshot().eye.position;
    const double speed = simulation.snapshot().readout.setSpeed;
    for (int attempt = 0; attempt < 300; ++attempt) {
        const glm::dvec3 way = random.direction();
        Simulation trial = simulation;
        trial.advance(Simulation::tick, {.forward = way.y, .right = way.x, .up = way.z, .boost = 12 / speed});
        if (glm::distance(trial.snapshot().eye.position, here) > 0.03) {
            return true;
        }
    }
    return false;
}

/// The triangles over and under a part of the map, by brute force. Any other is too far away to judge a tick by.
class NearbyTriangles {
public:
    explicit NearbyTriangles(Soup all) : m_all(std::move(all)) {}

    const Soup& around(const Snapshot& before, const Snapshot& after)
    {
        const glm::dvec3 reach(glm::dvec2(after.settings.radius + 0.01), infinity);
        const glm::dvec3 low = glm::min(before.eye.position, after.eye.position) - reach;
        const glm::dvec3 high = glm::max(before.eye.position, after.eye.position) + reach;
        if (glm::min(low, m_column.low) != m_column.low || glm::max(high, m_column.high) != m_column.high) {
            constexpr double roomToMove = 1.5;
            m_column = {low - roomToMove, high + roomToMove};
            m_near.clear();
            std::ranges::copy_if(m_all, std::back_inserter(m_near),
                                 [&](const Triangle& triangle) { return triangle.bounds().overlaps(m_column); });
        }
        return m_near;
    }

private:
    Soup m_all;
    Soup m_near;
    Box m_column;
};

/// What is wrong with a tick, or nothing.
QString faultOfWalker(const Soup& soup, const Snapshot& before, const Snapshot& after)
{
    const glm::dvec3 feet = after.eye.position - glm::dvec3(0, 0, after.settings.eyeHeight);
    const double knee = std::min(after.settings.stepHeight, 0.95 * after.settings.eyeHeight) + 0.01;
    const double stride = after.readout.setSpeed * Simulation::tick;
    if (oracle::distance(soup, feet) > 1e-8) {
        return "its feet are off the ground";
    }
    if (oracle::crossing(soup, {feet + glm::dvec3(0, 0, knee), after.eye.position})) {
        return "something runs through its body";
    }

    // A step off a ledge goes at most a metre out, and then straight down.
    const double fall = before.eye.position.z - after.eye.position.z;
    const double drop = after.settings.dropHeight.value_or(0);
    const bool mayHaveDropped = drop > after.settings.stepHeight && (stride >= 0.1 || fall > knee - 0.02);
    if (glm::distance(plan(before.eye.position), plan(feet)) >
        2 * stride + 2 * knee - 0.01 + (mayHaveDropped ? 1 : 0)) {
        return "it leapt";
    }
    const double steepest = std::tan(glm::radians(after.settings.maxSlope));
    if (stride < 0.1 && slopeDegrees(before.footing.triangle) < after.settings.maxSlope &&
        fall > drop + 2 * knee + 2 * stride * steepest) {
        return "it fell too far";
    }
    if (slopeDegrees(after.footing.triangle) > after.settings.maxSlope + 1e-6 &&
        slopeDegrees(before.footing.triangle) < after.settings.maxSlope) {
        return "it walked on to a slope over the limit";
    }
    const glm::dvec3 overLanding(plan(feet), before.eye.position.z);
    const bool isClearOfLedge = mayHaveDropped && !oracle::crossing(soup, {before.eye.position, overLanding}) &&
                                !oracle::crossing(soup, {overLanding, after.eye.position});
    if (stride < 0.1 && !isClearOfLedge && oracle::crossing(soup, {before.eye.position, after.eye.position})) {
        return "its eye passed through something";
    }
    return {};
}

QString faultOfFlyer(const Soup& soup, const Snapshot& before, const Snapshot& after)
{
    const glm::dvec3 eye = after.eye.position;
    const std::vector<double> heights = oracle::heights(soup, plan(eye), 1e-6);
    const double stride = after.readout.setSpeed * Simulation::tick;
    if (oracle::distance(soup, eye) < after.settings.radius) {
        return "it touches something";
    }
    if (heights.empty() || heights.front() > eye.z) {
        return "there is no ground below it";
    }
    if (glm::distance(before.eye.position, eye) > stride + 0.81) {
        return "it leapt";
    }
    const bool wentStraight = after.log.contacts.empty() || stride < after.settings.radius;
    if (wentStraight && oracle::crossing(soup, {before.eye.position, eye})) {
        return "it passed through something";
    }
    return {};
}

/// The same ground and solids, with the grid streamed and moved to where four of its tiles meet.
std::shared_ptr<const World> streamedWorld(const Terrain& terrain)
{
    // Even, so that each cell keeps its diagonal.
    const glm::ivec2 shift(TileKey::cells - 14, TileKey::cells - 12);
    const HeightLattice& grid = *terrain.surface->lattice();
    const auto height = [&](int column, int row) {
        return column < shift.x || row < shift.y ? std::nanf("") : grid.sample(glm::ivec2(column, row) - shift);
    };
    const TerrainPtr moved = gridTerrain(grid.columns() + shift.x, grid.rows() + shift.y, height,
                                         {grid.layout().toLocal(-shift), grid.layout().steps});

    std::vector<Layer> layers;
    if (const auto* layered = dynamic_cast<const LayeredSurface*>(terrain.surface.get())) {
        for (const auto& part : layered->parts()) {
            layers.push_back(solidLayer({part->instances().begin(), part->instances().end()}));
        }
    }
    return makeWorld(streamedTerrain(*moved), layers);
}

void addWorlds()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<bool>("isStreamed");
    for (const std::string& name : sampleNames) {
        QTest::newRow(name.c_str()) << name.c_str() << false;
    }
    QTest::newRow("streamed") << "holed" << true;
    QTest::newRow("streamed and layered") << "layered" << true;
}

void roam(Mode mode, QString (*faultOf)(const Soup&, const Snapshot&, const Snapshot&))
{
    QFETCH(QString, name);
    QFETCH(bool, isStreamed);
    double travelled = 0;
    for (int journey = 0; journey < journeys(); ++journey) {
        Random random(seed() * 1000003 + journey);
        const TerrainPtr terrain = sampleTerrain(name.toStdString(), seed() + journey);
        NearbyTriangles nearby(trianglesOf(*terrain->surface));
        Simulation simulation(isStreamed ? streamedWorld(*terrain) : makeWorld(terrain),
                              anyStart(*terrain, mode, random));

        Input input;
        Snapshot before = simulation.snapshot();
        for (int tick = 0; tick < ticksPerJourney; ++tick) {
            input = tick % 40 == 0 ? anyInput(random) : input;
            simulation.advance(Simulation::tick, input);
            const Snapshot after = simulation.snapshot();

            const bool isStuck = tick % 20 == 0 && !hasWayOut(simulation, random);
            const QString fault = isStuck ? "it is stuck" : faultOf(nearby.around(before, after), before, after);
            QVERIFY2(fault.isEmpty(),
                     qPrintable(QString("Journey %1, tick %2, from %3 to %4: %5")
                                    .arg(journey)
                                    .arg(tick)
                                    .arg(shown(before.eye.position), shown(after.eye.position), fault)));
            travelled += glm::distance(before.eye.position, after.eye.position);
            before = after;
        }
    }
    QVERIFY(travelled > 10.0 * journeys());
}

Script anyScript(Random& random)
{
    Script script;
    for (int step = 0; step < 12; ++step) {
        script.push_back({random.between(0.05, 0.9), anyInput(random)});
    }
    return script;
}

glm::dvec3 endOf(const TerrainPtr& terrain, const Settings& settings, const Script& script, double fps)
{
    Simulation simulation(terrain, settings);
    return play(simulation, script, fps).back().eye.position;
}

}  // namespace

class RoamingTest : public QObject {
    Q_OBJECT

private slots:
    void walkerIsNeverThroughOffOrStuck_data() { addWorlds(); }
    void walkerIsNeverThroughOffOrStuck() { roam(Mode::Walk, faultOfWalker); }

    void flyerIsNeverThroughOffOrStuck_data() { addWorlds(); }
    void flyerIsNeverThroughOffOrStuck() { roam(Mode::Fly, faultOfFlyer); }

    void scriptEndsInOnePlaceAtAnyFrameRate_data() { addSampleTerrains(); }
    void scriptEndsInOnePlaceAtAnyFrameRate()
    {
        const TerrainPtr terrain = fetchSampleTerrain();
        Random random(seed());
        for (int trial = 0; trial < 8; ++trial) {
            const Settings settings = anyStart(*terrain, trial % 2 == 0 ? Mode::Walk : Mode::Fly, random);
            const Script script = anyScript(random);
            const glm::dvec3 at60 = endOf(terrain, settings, script, 60);
            VERIFY_NEAR(endOf(terrain, settings, script, 10), at60, 1e-6);
            VERIFY_NEAR(endOf(terrain, settings, script, 144), at60, 1e-6);
        }
    }

    void gridAndItsTrianglesAsAMeshGiveOneWalk()
    {
        Random random(seed());
        for (const char* name : {"hills", "spiky", "holed", "rotated"}) {
            const TerrainPtr grid = sampleTerrain(name, seed());
            const TerrainPtr mesh = meshTerrain(trianglesOf(*grid->surface));
            for (int trial = 0; trial < 8; ++trial) {
                const glm::dvec3 start =
                    grid->surface->position(nearestGround(*grid->surface, plan(random.in(grid->surface->bounds()))));
                Settings settings = startAt(start.x, start.y, random.between(0, 360));
                settings.walkSpeed = 8;
                const Script script = anyScript(random);
                VERIFY_NEAR(endOf(mesh, settings, script, 10), endOf(grid, settings, script, 10), 1e-6);
            }
        }
    }
};

QTEST_APPLESS_MAIN(RoamingTest)
#include "roaming_test.moc"
