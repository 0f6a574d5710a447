#include "core/io/open/same_place.h"

#include "core/geometry/pose.h"
#include "core/io/geo/projection.h"

namespace fellwalk {
namespace {

/// Converts one frame's map coordinates into another's.
class MapTransform {
public:
    MapTransform(const Frame& from, const Frame& to)
    {
        if (from.isGeoreferenced() && to.isGeoreferenced() && from.crs != to.crs) {
            m_projections.emplace(Projection(from), Projection(to));
            m_turn = to.trueNorth - from.trueNorth;
        } else {
            m_hasFailed = from.isInDegrees != to.isInDegrees;
        }
    }

    /// Whether any point so far had no place in the other frame.
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

    void apply(MapPoint& point)
    {
        if (!m_projections) {
            return;
        }
        const std::optional<GeoPoint> place = m_projections->first.toGeo(point);
        const std::optional<MapPoint> converted = place ? m_projections->second.toMap(*place) : std::nullopt;
        m_hasFailed = m_hasFailed || !converted;
        point = converted.value_or(point);
    }

    void apply(Placement& placement)
    {
        if (placement.at) {
            apply(placement.at->point);
        }
        if (placement.heading && m_projections) {
            placement.heading = wrapHeading(*placement.heading + m_turn);
        }
    }

    void apply(LayerPlacement& placement)
    {
        for (MapPoint& point : placement.at) {
            apply(point);
        }
        if (!placement.at.empty() && m_projections) {
            placement.heading = wrapHeading(placement.heading + m_turn);
        }
    }

private:
    std::optional<std::pair<Projection, Projection>> m_projections;
    double m_turn = 0.0;
    bool m_hasFailed = false;
};

bool liesWithin(MapPoint point, const Frame& frame, const Terrain& terrain)
{
    MapTransform transform(frame, terrain.frame);
    transform.apply(point);

    const Box bounds = terrain.surface->bounds();
    const glm::dvec2 local = terrain.frame.toLocal(point);
    return !transform.hasFailed() && glm::clamp(local, plan(bounds.low), plan(bounds.high)) == local;
}

bool hasMiddleWithin(const Terrain& terrain, const Terrain& other)
{
    return liesWithin(terrain.frame.toMap(plan(terrain.surface->bounds().centre())), terrain.frame, other);
}

/// A spot's ceiling was the old ground's own height, and the new ground may be a little higher.
void liftCeiling(std::optional<Spot>& spot, const Terrain& terrain)
{
    if (spot && spot->ceiling && !terrain.surface->groundBelow({terrain.frame.toLocal(spot->point), *spot->ceiling})) {
        spot->ceiling.reset();
    }
}

}  // namespace

std::optional<Scene> transferredScene(Scene scene, const Terrain& from, const Terrain& to)
{
    const std::optional<Spot>& position = scene.settings.placement.at;
    const bool isSamePlace = (position && liesWithin(position->point, from.frame, to)) || hasMiddleWithin(from, to) ||
                             hasMiddleWithin(to, from);
    if (!isSamePlace) {
        return std::nullopt;
    }

    MapTransform transform(from.frame, to.frame);
    transform.apply(scene.settings.placement);
    liftCeiling(scene.settings.placement.at, to);
    for (Viewpoint& viewpoint : scene.viewpoints) {
        transform.apply(viewpoint.placement);
        liftCeiling(viewpoint.placement.at, to);
    }
    for (Route& route : scene.routes) {
        if (route.home) {
            transform.apply(*route.home);
        }
        for (Track& track : route.tracks) {
            for (Waypoint& waypoint : track) {
                transform.apply(waypoint.point);
            }
        }
    }
    for (LayerSpec& layer : scene.layers) {
        transform.apply(layer.placement);
    }
    if (scene.viewshed) {
        transform.apply(scene.viewshed->at.point);
    }
    return transform.hasFailed() ? std::nullopt : std::optional(std::move(scene));
}

}  // namespace fellwalk
