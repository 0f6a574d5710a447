#include "ui/layers/placing_tool.h"

#include "core/query/picking.h"
#include "core/world/layered_surface.h"
#include "ui/menus/actions.h"

#include <algorithm>

namespace fellwalk {
namespace {

constexpr auto placingAdvice = "Click places one  ·  Drag moves one  ·  Right click removes one";

struct PointedCopy {
    std::size_t layer = 0;
    Box bounds;
};

glm::dvec3 footOf(const Box& bounds)
{
    return {plan(bounds.centre()), bounds.low.z};
}

/// From the camera to a point at true scale.
glm::dvec3 directionTo(const glm::dvec3& point, const Snapshot& snapshot)
{
    return glm::normalize(glm::dvec3(plan(point), point.z * snapshot.settings.exaggeration) - snapshot.camera.position);
}

/// How far the mouse is from a copy's upright axis, as a share of its reach.
double missOf(const CursorHit& place, const Box& bounds, const Snapshot& snapshot)
{
    if (!place.ray) {
        return glm::distance(plan(place.point), plan(bounds.centre())) / place.reach;
    }
    const glm::dvec3& direction = place.ray->direction;
    const glm::dvec3& camera = snapshot.camera.position;
    const double range = glm::distance(plan(camera), plan(bounds.centre()));
    const double passesAt = camera.z + range * direction.z / std::max(glm::length(plan(direction)), 1e-9);
    const double z = std::clamp(passesAt / snapshot.settings.exaggeration, bounds.low.z, bounds.high.z);
    return glm::distance(directionTo({plan(bounds.centre()), z}, snapshot), direction) / place.ray->reach;
}

/// The copy that the mouse is on, or else the nearest within its reach, since a far mast is thinner than a pixel.
std::optional<PointedCopy> copyUnder(const CursorHit& place, const Snapshot& snapshot)
{
    const World& world = *snapshot.world;
    const auto touched = place.face ? LayeredSurface::partFaceOf(*place.face) : std::nullopt;
    std::optional<PointedCopy> nearest;
    double least = 1.0;
    for (std::size_t number = 0; number < world.layers().size(); ++number) {
        const Layer& layer = world.layers()[number];
        if (!layer.isShown() || !isMovable(layer)) {
            continue;
        }
        for (const PlacedObject& object : layer.content->objects()) {
            const Box& bounds = layer.content->solids()->boxes()[object.instance];
            const bool isTouched = place.face && world.layerOf(*place.face) == number && touched &&
                                   Instances::instanceOf(touched->face) == object.instance;
            if (const double miss = isTouched ? 0.0 : missOf(place, bounds, snapshot); miss < least) {
                least = miss;
                nearest = {number, bounds};
            }
        }
    }
    return nearest;
}

/// The terrain alone along a direction from the camera. What is dragged would otherwise be in its own way.
std::optional<glm::dvec3> terrainAlong(const glm::dvec3& direction, const Snapshot& snapshot)
{
    const glm::dvec3 toTrueScale(1.0, 1.0, 1.0 / snapshot.settings.exaggeration);
    const World bare(snapshot.terrain);
    const Surface& terrain = *bare.surface(Access::Preview);
    const auto hit = pick(terrain, snapshot.camera.position * toTrueScale, glm::normalize(direction * toTrueScale));
    return hit ? std::optional(terrain.position(*hit)) : std::nullopt;
}

}  // namespace

PlacingTool::PlacingTool(Document& document, MapCursor& mapCursor, LayerEditor& editor)
    : m_document(document), m_editor(editor), m_action(makeAction(*this, "&Place and Move", Qt::CTRL | Qt::Key_P))
{
    m_action->setCheckable(true);
    m_action->setIconText("Place");
    refresh();

    mapCursor.addGrab([this](const CursorHit& place) { return grab(place); });
    connect(&mapCursor, &MapCursor::dragged, this, &PlacingTool::drag);
    connect(&mapCursor, &MapCursor::clicked, this, &PlacingTool::click);
    connect(&mapCursor, &MapCursor::rightClicked, this, [this](const CursorHit& place) {
        if (grab(place)) {
            m_editor.removeCopy();
        }
    });
    connect(&editor, &LayerEditor::changed, this, &PlacingTool::refresh);
    connect(m_action, &QAction::toggled, this, [this](bool isInHand) {
        if (!isInHand) {
            m_unplaced.reset();
            m_grip.reset();
            refresh();
        }
    });
}

void PlacingTool::begin(LayerSpec spec)
{
    m_unplaced = std::move(spec);
    refresh();
    m_action->setChecked(true);
}

void PlacingTool::refresh()
{
    const Layer* layer = m_editor.chosenLayer();
    const bool hasUse = m_unplaced || (layer != nullptr && isMovable(*layer));
    m_action->setWhatsThis(m_unplaced ? "Click to place “" + QString::fromStdString(m_unplaced->name()) + "”"
                                      : placingAdvice);
    if (!hasUse && m_document.layerModel().isUpToDate()) {
        m_action->setChecked(false);
    }
    m_action->setEnabled(hasUse || m_action->isChecked());
}

void PlacingTool::click(const CursorHit& place)
{
    if (!m_action->isChecked() || grab(place) || !place.face) {
        return;
    }

    const MapPoint point = m_document.terrain().frame.toMap(plan(place.point));
    if (m_unplaced) {
        LayerSpec spec = *m_unplaced;
        spec.placement.at = {point};
        m_editor.add(std::move(spec));
        m_unplaced.reset();
        refresh();
    } else if (const Layer* layer = m_editor.chosenLayer(); layer != nullptr && isMovable(*layer)) {
        m_editor.addCopy(point);
    }
}

bool PlacingTool::grab(const CursorHit& place)
{
    m_grip.reset();
    m_dragStep = UndoStep::New;
    if (!m_action->isChecked() || m_unplaced || !m_document.layerModel().isUpToDate()) {
        return false;
    }
    const Snapshot& snapshot = m_document.snapshot();
    const std::optional<PointedCopy> pointed = copyUnder(place, snapshot);
    if (!pointed) {
        return false;
    }

    // A place that is off the terrain has no copy, so their numbers may differ.
    const Frame& frame = snapshot.terrain->frame;
    const std::vector<MapPoint>& places = snapshot.world->layers()[pointed->layer].spec.placement.at;
    glm::dvec3 foot = footOf(pointed->bounds);
    const auto nearest = std::ranges::min_element(
        places, {}, [&](const MapPoint& point) { return glm::distance(frame.toLocal(point), plan(foot)); });
    if (nearest != places.end()) {
        foot = {frame.toLocal(*nearest), foot.z};
    }

    const World bare(snapshot.terrain);
    const Surface& terrain = *bare.surface(Access::Preview);
    if (const std::optional<SurfacePoint> ground = terrain.topAt(plan(foot))) {
        foot = terrain.position(*ground);
    }
    m_grip = place.ray ? directionTo(foot, snapshot) - place.ray->direction : foot - place.point;
    m_editor.choose(static_cast<int>(pointed->layer), static_cast<std::size_t>(nearest - places.begin()));
    return true;
}

void PlacingTool::drag(const CursorHit& place)
{
    if (!m_grip) {
        return;
    }
    const Snapshot& snapshot = m_document.snapshot();
    const std::optional<glm::dvec3> foot =
        place.ray ? terrainAlong(place.ray->direction + *m_grip, snapshot) : place.point + *m_grip;
    if (foot && snapshot.ground->topAt(plan(*foot)) &&
        m_editor.moveCopy(snapshot.terrain->frame.toMap(plan(*foot)), m_dragStep)) {
        m_dragStep = UndoStep::Continued;
    }
}

}  // namespace fellwalk
