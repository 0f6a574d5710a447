#include "core/simulation/simulation.h"

#include "core/terrain/exaggerated_surface.h"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

// Frame lengths add up to whole ticks only within rounding.
constexpr double tickRounding = 1e-9;  // seconds

// The flyer's starting height when none is given: just above the ground, and plainly in the air.
constexpr double hoverHeight = 3.0;  // metres

// However a grid's height is read, the eye keeps this share of its height over the triangles.
constexpr double leastEyeShare = 0.1;

// How much of the endless floor the overview shows, each way from the viewer.
constexpr double floorOverview = 2.0 * Floor::period;

/// `hoverHeight`, or halfway up to a ceiling that is lower.
double hoverOver(const Surface& surface, const SurfacePoint& ground)
{
    const glm::dvec3 feet = surface.position(ground) + glm::dvec3(0.0, 0.0, contactSkin);
    const std::optional<RayHit> ceiling = surface.raycast({feet, feet + glm::dvec3(0.0, 0.0, 2.0 * hoverHeight)});
    return hoverHeight * (ceiling ? ceiling->fraction : 1.0);
}

bool changesViewer(const Settings& before, const Settings& after)
{
    return before.mode != after.mode || before.exaggeration != after.exaggeration || before.radius != after.radius ||
           before.eyeHeight != after.eyeHeight || before.stepHeight != after.stepHeight ||
           before.maxSlope != after.maxSlope || before.dropHeight != after.dropHeight;
}

/// Whether more faces over `point` look up than down, which is so inside closed solids even where they overlap.
bool encloses(const Surface& solids, const glm::dvec3& point)
{
    // Off any edge that two faces share, which would count twice.
    const glm::dvec2 column = plan(point) + glm::dvec2(3.7e-5, 6.1e-5);
    int winding = 0;
    solids.forEachTriangle({{column, point.z}, {column, infinity}}, [&](FaceId /*face*/, const Triangle& triangle) {
        if (const auto weights = weightsIfCovered(triangle, column); weights && triangle.at(*weights).z > point.z) {
            winding += triangle.planArea() > 0.0 ? 1 : -1;
        }
    });
    return winding != 0;
}

}  // namespace

Build buildOf(const Settings& settings)
{
    return {settings.eyeHeight, settings.stepHeight, settings.maxSlope, settings.dropHeight.value_or(0.0)};
}

Simulation::Simulation(std::shared_ptr<const Terrain> terrain, const Settings& settings, Instant now)
    : Simulation(makeWorld(std::move(terrain)), settings, now)
{
}

Simulation::Simulation(std::shared_ptr<const World> world, const Settings& settings, Instant now)
    : m_world(std::move(world)), m_settings(settings), m_now(now)
{
    m_overview.setAspect(static_cast<double>(settings.size.width) / settings.size.height);
    place(settings.placement);
    m_overview.reset(attitude().heading);
}

const std::shared_ptr<const Terrain>& Simulation::terrain() const
{
    return m_world->terrain();
}

const Settings& Simulation::settings() const
{
    return m_settings;
}

Snapshot Simulation::snapshot() const
{
    Snapshot snapshot;
    snapshot.world = m_world;
    snapshot.terrain = m_world->terrain();
    snapshot.ground = m_preview;
    snapshot.settings = m_settings;
    snapshot.eye = eye();
    snapshot.camera = camera();

    const SurfacePoint ground = groundUnderfoot();
    const auto normalUnder = [&](const auto& viewer) { return viewer.groundNormal(*m_ground); };
    snapshot.footing = {ground, m_ground->triangle(ground.face), m_ground->position(ground),
                        std::visit(normalUnder, m_shown.viewer)};

    // The overview's camera may be far from any tile that is in memory.
    const Surface& aroundCamera = m_settings.camera == CameraKind::Overview ? *m_preview : *m_ground;
    const double toFeet = glm::distance(snapshot.camera.position, snapshot.footing.position);
    snapshot.clearance =
        safeClearance(aroundCamera, snapshot.camera.position, std::min(toFeet, quickReach(*terrain())));

    snapshot.readout = readout();
    snapshot.sun = sunOver(m_world->frame(), m_settings, m_now);
    snapshot.log = m_shown.log;
    snapshot.trail = m_trail.points();
    snapshot.trailJumps = m_trail.jumps();
    return snapshot;
}

Placement Simulation::placement() const
{
    const Readout now = readout();
    const Spot spot{now.point, m_ground->mayOverhang() ? std::optional(now.groundZ) : std::nullopt};
    const std::optional<double> above =
        m_settings.mode == Mode::Fly ? std::optional(now.z - now.groundZ) : std::nullopt;
    return {spot, above, now.attitude.heading, now.attitude.pitch, now.attitude.roll};
}

void Simulation::advance(double seconds, const Input& input)
{
    const ScriptStep step{seconds, input};
    advance({&step, 1});
}

void Simulation::advance(std::span<const ScriptStep> steps)
{
    const glm::dvec3 before = eye().position;
    const bool moves = std::ranges::any_of(steps, [](const ScriptStep& step) { return !step.input.isIdle(); });
    for (MotionLog* log : {&m_ticked.log, &m_shown.log}) {
        *log = moves ? MotionLog{0, {}, log->crossed, {}} : MotionLog{0, log->examined, log->crossed, log->contacts};
    }

    double seconds = 0.0;
    for (const ScriptStep& step : steps) {
        run(step);
        seconds += step.seconds;
    }

    const glm::dvec3 moved = eye().position - before;
    const double distance = m_settings.mode == Mode::Walk ? glm::length(plan(moved)) : glm::length(moved);
    m_speed = seconds > 0.0 ? distance / seconds : 0.0;
    m_trail.follow(before + moved, seconds);
}

/// Ticks are counted from the last change of input, so they fall at the same moments at any frame rate.
void Simulation::run(const ScriptStep& step)
{
    if (step.input != m_input) {
        commitPartTick();
        m_input = step.input;
    }
    if (m_input.isIdle()) {
        return;
    }

    for (m_leftOver += step.seconds; m_leftOver > tick - tickRounding; m_leftOver -= tick) {
        runTick(m_ticked, tick);
    }
    m_shown = m_ticked;
    if (m_leftOver > tickRounding) {
        runTick(m_shown, m_leftOver);
    }
}

void Simulation::runTick(Moment& moment, double seconds) const
{
    std::visit([&](auto& viewer) { viewer.advance(*m_ground, m_input, setSpeed(), seconds, moment.log); },
               moment.viewer);
}

void Simulation::commitPartTick()
{
    m_ticked = m_shown;
    m_leftOver = 0.0;
}

void Simulation::apply(const Settings& settings)
{
    Simulation changed = *this;
    changed.m_settings = settings;
    changed.commitPartTick();

    const double rescale = settings.exaggeration / m_settings.exaggeration;
    if (settings.placement != m_settings.placement) {
        changed.place(settings.placement);
    } else if (changesViewer(m_settings, settings)) {
        const double above = eye().position.z - m_ground->position(groundUnderfoot()).z;
        changed.putOn(groundUnderfoot(), attitude(), m_settings.mode == Mode::Fly ? above * rescale : above);
        changed.m_trail.scaleHeights(rescale);
    }

    if (settings.camera != m_settings.camera) {
        changed.m_overview.reset(changed.attitude().heading);
    }
    *this = std::move(changed);
}

void Simulation::place(const Placement& placement)
{
    const std::shared_ptr<const World> world = placement.at ? centredOn(m_world, placement.at->point) : m_world;
    const SurfacePoint ground = groundAt(world->merged(), placement.at);

    m_world = world;
    const std::optional<double> above =
        placement.above ? std::optional(*placement.above * m_settings.exaggeration) : std::nullopt;
    putOn(ground, {placement.heading.value_or(0.0), placement.pitch, placement.roll}, above);
    clearTrail();
}

void Simulation::carry(const Placement& placement, double seconds)
{
    const std::shared_ptr<const World> world = m_world;
    const glm::dvec3 from = eye().position;
    const Trail trail = m_trail;
    place(placement);

    // The trail lies in the frame, which on the endless floor may just have moved.
    if (m_world != world) {
        return;
    }
    m_trail = trail;
    if (seconds > 0.0) {
        m_trail.follow(eye().position, seconds);
    } else {
        m_trail.add(from);
        m_trail.jumpTo(eye().position);
    }
}

void Simulation::reload(std::shared_ptr<const Terrain> terrain)
{
    reload(makeWorld(std::move(terrain)));
}

void Simulation::reload(std::shared_ptr<const World> world)
{
    const Readout before = readout();
    world = centredOn(std::move(world), before.point);
    const Surface& surface = *world->surface();
    const glm::dvec2 point = carriedOver(plan(eye().position), *m_world->terrain(), *world->terrain());

    // Under a roof it stays under it, if there is still a floor there.
    const glm::dvec3 feet = m_world->surface(Access::Lenient)->position(groundUnderfoot());
    const std::optional<SurfacePoint> top = m_world->surface(Access::Lenient)->topAt(plan(feet));
    const bool isIndoors = top && m_world->surface(Access::Lenient)->position(*top).z > before.z;
    const std::optional<SurfacePoint> floor = isIndoors ? surface.groundBelow({point, before.z}) : std::nullopt;
    const SurfacePoint ground = floor ? *floor : nearestGround(world->merged(), point);

    m_world = std::move(world);
    putOn(ground, before.attitude, (before.z - before.groundZ) * m_settings.exaggeration);
    clearTrail();
}

void Simulation::setLayers(std::vector<Layer> layers)
{
    const std::shared_ptr<const World> world = makeWorld(terrain(), std::move(layers));
    commitPartTick();
    const Readout before = readout();
    const glm::dvec3 head(plan(m_ground->position(groundUnderfoot())), before.z);

    // One may walk into a model that has no floor, so only a solid that has just come counts.
    const bool isHeld = std::ranges::any_of(world->layers(), [&](const Layer& layer) {
        const std::shared_ptr<const Instances> solids = layer.solids();
        return solids && std::ranges::count(m_world->layers(), solids, &Layer::solids) == 0 && encloses(*solids, head);
    });

    const Surface& surface = *world->surface(Access::Lenient);
    const std::optional<SurfacePoint> below = isHeld ? std::nullopt : surface.groundBelow(head);
    const SurfacePoint ground = below ? *below : nearestGround(world->merged(), plan(head));
    const double above = below ? head.z - surface.position(ground).z : hoverHeight;

    const Attitude facing = attitude();
    m_world = world;
    putOn(ground, facing, above * m_settings.exaggeration);
}

/// `above` is in world space, and only a flyer heeds it.
void Simulation::putOn(const SurfacePoint& ground, const Attitude& attitude, std::optional<double> above)
{
    m_ground = exaggerated(m_world->surface(Access::Lenient), m_settings.exaggeration);
    m_preview = exaggerated(m_world->surface(Access::Preview), m_settings.exaggeration);
    m_shown.log = {};
    m_speed = 0.0;
    if (m_settings.mode == Mode::Walk) {
        setViewer(Walker(*m_ground, ground, attitude, buildOf(m_settings)));
    } else {
        const double height = above ? *above : hoverOver(*m_ground, ground);
        setViewer(Flyer(*m_ground, ground, height, orientationOf(attitude), m_settings.radius));
    }
}

void Simulation::setViewer(const std::variant<Walker, Flyer>& viewer)
{
    m_shown.viewer = viewer;
    commitPartTick();
}

void Simulation::look(double yaw, double pitch)
{
    if (m_settings.camera == CameraKind::Overview) {
        m_overview.orbit(yaw, pitch);
        return;
    }
    std::visit([&](auto& viewer) { viewer.look(yaw, pitch); }, m_shown.viewer);
    commitPartTick();
}

void Simulation::level()
{
    std::visit([](auto& viewer) { viewer.level(); }, m_shown.viewer);
    commitPartTick();
}

void Simulation::faceBestView()
{
    const double turn = bestHeading(*m_preview, eye().position) - attitude().heading;
    std::visit([&](auto& viewer) { viewer.look(turn, 0.0); }, m_shown.viewer);
    commitPartTick();
}

void Simulation::zoomOverview(double factor)
{
    m_overview.zoom(factor);
}

void Simulation::setAspect(double aspect)
{
    m_overview.setAspect(aspect);
}

void Simulation::setNow(Instant now)
{
    m_now = now;
}

void Simulation::clearTrail()
{
    m_trail.restart(eye().position);
}

Pose Simulation::eye() const
{
    const Walker* walker = std::get_if<Walker>(&m_shown.viewer);
    if (walker == nullptr) {
        return std::get<Flyer>(m_shown.viewer).eye();
    }

    Pose pose = walker->eye(*m_ground, m_settings.groundTilt);
    pose.position.z += interpolationLift(m_settings.exaggeration);
    return pose;
}

/// How much higher the chosen interpolation puts a walker's eye than the triangles would.
double Simulation::interpolationLift(double exaggeration) const
{
    const Walker* walker = std::get_if<Walker>(&m_shown.viewer);
    if (walker == nullptr || m_settings.interpolation == Interpolation::Triangle) {
        return 0.0;
    }
    const Surface& surface = *m_world->surface(Access::Lenient);
    const SurfacePoint& feet = walker->footing();
    const double overTriangle = surface.height(feet, m_settings.interpolation) - surface.position(feet).z;
    return std::max(overTriangle * exaggeration, (leastEyeShare - 1.0) * m_settings.eyeHeight);
}

Attitude Simulation::attitude() const
{
    return std::visit([](const auto& viewer) { return viewer.attitude(); }, m_shown.viewer);
}

SurfacePoint Simulation::groundUnderfoot() const
{
    return std::visit([](const auto& viewer) { return viewer.footing(); }, m_shown.viewer);
}

double Simulation::setSpeed() const
{
    if (m_settings.mode == Mode::Walk) {
        return m_settings.walkSpeed;
    }
    return m_settings.flySpeed ? *m_settings.flySpeed : suitableFlySpeed(*m_world->terrain());
}

Readout Simulation::readout() const
{
    // A walker's own height is not exaggerated. All of a flyer's is.
    const glm::dvec3 position = eye().position;
    const double ownHeight = m_settings.mode == Mode::Walk ? m_settings.eyeHeight : 0.0;
    const double stretched = position.z - ownHeight - interpolationLift(m_settings.exaggeration);
    const double z = stretched / m_settings.exaggeration + ownHeight + interpolationLift(1.0);
    const double groundZ = m_world->surface(Access::Lenient)->position(groundUnderfoot()).z;
    return {m_world->frame().toMap(plan(position)), z, groundZ, attitude(), m_speed, setSpeed()};
}

Pose Simulation::camera() const
{
    if (m_settings.camera == CameraKind::ThirdPerson) {
        const Settings ordinary;
        const bool walks = m_settings.mode == Mode::Walk;
        return chaseCamera(*m_ground, eye(),
                           walks ? m_settings.eyeHeight / ordinary.eyeHeight : m_settings.radius / ordinary.radius);
    }
    if (m_settings.camera == CameraKind::Overview) {
        const Box nearby = Box::around({plan(eye().position), 0.0}, {floorOverview, floorOverview, 0.0});
        return m_overview.pose(*m_preview, m_ground->isEndless() ? nearby : m_ground->bounds(), m_settings.fov);
    }
    return eye();
}

}  // namespace fellwalk
