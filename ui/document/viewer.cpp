#include "ui/document/viewer.h"

#include "core/simulation/simulation.h"
#include "ui/widgets/local_time.h"

namespace fellwalk {
namespace {

// The sun moves a sixteenth of a degree in this time.
constexpr std::chrono::seconds sunInterval{15};

Snapshot snapshotOf(const Simulation& simulation, const Settings& settings)
{
    Snapshot snapshot = simulation.snapshot();
    snapshot.settings = settings;
    snapshot.settings.placement = simulation.placement();
    return snapshot;
}

}  // namespace

Viewer::Viewer(const Settings& settings, TileStream& stream) : m_stream(stream)
{
    m_snapshot.settings = settings;
    m_sunTimer.start(sunInterval);
    connect(&m_sunTimer, &QTimer::timeout, this, &Viewer::followClock);
    connect(&stream, &TileStream::arrived, this, &Viewer::takeArrivals);
}

Viewer::~Viewer() = default;

bool Viewer::isGroundReady(double seconds)
{
    const double reach = snapshot().readout.setSpeed * seconds + settings().radius;
    return !m_awaited && m_stream.fetchAround(plan(snapshot().eye.position), reach);
}

void Viewer::advance(double seconds, const Input& input)
{
    move([&](Simulation& simulation) { simulation.advance(seconds, input); });
}

void Viewer::play(ScriptPlayer& player, double time)
{
    move([&](Simulation& simulation) { player.playTo(time, simulation); });
}

void Viewer::look(double yaw, double pitch)
{
    move([&](Simulation& simulation) { simulation.look(yaw, pitch); });
}

void Viewer::level()
{
    move([](Simulation& simulation) { simulation.level(); });
}

void Viewer::zoomOverview(double factor)
{
    move([&](Simulation& simulation) { simulation.zoomOverview(factor); });
}

void Viewer::clearTrail()
{
    move([](Simulation& simulation) { simulation.clearTrail(); });
}

void Viewer::place(const Placement& placement)
{
    m_awaited.reset();
    if (isStarted() && placement.at &&
        !m_stream.fetchAround(m_snapshot.terrain->frame.toLocal(placement.at->point), 0.0)) {
        m_awaited = placement;
        return;
    }

    try {
        move([&](Simulation& simulation) { simulation.place(placement); });
    } catch (const NoGroundError& error) {
        emit refused(error.what());
    }
}

void Viewer::move(FunctionRef<void(Simulation&)> motion)
{
    if (!isStarted()) {
        return;
    }
    const std::shared_ptr<const Terrain> before = snapshot().terrain;
    dropPreview();
    motion(*m_simulation);
    m_snapshot = snapshotOf(*m_simulation, settings());
    announceMove(before.get());
}

void Viewer::preview(Snapshot frame)
{
    const std::shared_ptr<const Terrain> before = snapshot().terrain;
    m_preview = std::move(frame);
    m_isPreviewing = true;
    announceMove(before.get());
}

void Viewer::endPreview()
{
    if (m_isPreviewing) {
        move([](Simulation& /*simulation*/) {});
    }
}

void Viewer::dropPreview()
{
    m_isPreviewing = false;
    m_preview = {};
}

void Viewer::apply(const Settings& settings)
{
    if (!isStarted()) {
        m_snapshot.settings = settings;
        return;
    }

    Simulation simulation = *m_simulation;
    if (settings.placement != this->settings().placement) {
        simulation.place(settings.placement);
    }

    // The simulation holds the placement that it was last given, and would go back to any other.
    Settings inPlace = settings;
    inPlace.placement = simulation.settings().placement;
    simulation.apply(inPlace);

    const std::shared_ptr<const Terrain> before = snapshot().terrain;
    replace(std::move(simulation), settings);
    announceMove(before.get());
}

void Viewer::start(Simulation simulation)
{
    m_awaited.reset();
    Settings settings = simulation.settings();
    settings.size = this->settings().size;
    replace(std::move(simulation), settings);
}

void Viewer::reload(std::shared_ptr<const World> world)
{
    Simulation simulation = *m_simulation;
    simulation.reload(std::move(world));
    replace(std::move(simulation), settings());
}

void Viewer::setLayers(std::vector<Layer> layers)
{
    Simulation simulation = *m_simulation;
    simulation.setLayers(std::move(layers));
    replace(std::move(simulation), settings());
    emit moved();
}

void Viewer::replace(Simulation simulation, const Settings& settings)
{
    simulation.setNow(now());
    simulation.setAspect(static_cast<double>(settings.size.width) / settings.size.height);
    Snapshot fresh = snapshotOf(simulation, settings);

    m_simulation = std::make_unique<Simulation>(std::move(simulation));
    m_snapshot = std::move(fresh);
    dropPreview();
}

void Viewer::announceMove(const Terrain* before)
{
    if (snapshot().terrain.get() != before) {
        emit frameShifted();
    }
    emit moved();
}

void Viewer::takeArrivals()
{
    if (const std::optional<Placement> awaited = m_awaited) {
        place(*awaited);
    }
}

void Viewer::followClock()
{
    if (settings().time.kind == SunTime::Kind::Now && !m_isPreviewing) {
        move([](Simulation& simulation) { simulation.setNow(now()); });
    }
}

}  // namespace fellwalk
