#include "core/terrain/floor.h"

#include "core/terrain/grid_layout.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Large, so that a fast walk crosses few of them.
constexpr double cellSize = 16.0 * Floor::period;

// As far as a grid's face ids reach: 10^12 m.
constexpr double extent = cellSize * ((1 << 30) - 2);

// Of the cells round the middle of a box.
constexpr double farthestVisited = 64.0 * cellSize;

// Of the cells along a path: thrice round the Earth. The floor's whole width would take hours.
constexpr double mostCrossed = 1 << 17;

glm::ivec2 cellAt(const glm::dvec2& point)
{
    return glm::floor(glm::clamp(point, -extent, extent) / cellSize);
}

}  // namespace

Box Floor::bounds() const
{
    return Box::around(glm::dvec3(0.0), {extent, extent, 0.0});
}

Triangle Floor::triangle(FaceId face) const
{
    const auto vertex = [](const glm::ivec2& sample) { return glm::dvec3(glm::dvec2(sample) * cellSize, 0.0); };
    const auto corners = GridFace::of(face).corners();
    return {{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])}};
}

std::optional<EdgeId> Floor::across(EdgeId edge) const
{
    const EdgeId twin = gridTwin(edge);
    const glm::dvec2 distance = glm::abs(glm::dvec2(GridFace::of(twin.face).cell) * cellSize);
    return std::max(distance.x, distance.y) <= extent ? std::optional(twin) : std::nullopt;
}

std::optional<SurfacePoint> Floor::groundBelow(const glm::dvec3& point) const
{
    if (!(point.z >= 0.0 && std::abs(point.x) <= extent && std::abs(point.y) <= extent)) {
        return std::nullopt;
    }
    const FaceId face = GridFace::at(cellAt(plan(point)), plan(point) / cellSize).id();
    return SurfacePoint{face, nearestOnMap(triangle(face), plan(point))};
}

void Floor::forEachTriangle(const Box& box, TriangleVisitor visit) const
{
    if (!box.overlaps(bounds())) {
        return;
    }

    const Box finite{glm::max(box.low, bounds().low), glm::min(box.high, bounds().high)};
    const glm::ivec2 first = cellAt(glm::max(plan(finite.low), plan(finite.centre()) - farthestVisited));
    const glm::ivec2 last = cellAt(glm::min(plan(finite.high), plan(finite.centre()) + farthestVisited));
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            for (const bool isNorthern : {false, true}) {
                const FaceId face = GridFace{{column, row}, isNorthern}.id();
                visit(face, triangle(face));
            }
        }
    }
}

void Floor::forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const
{
    const Interval touching = SlabTest(swept).overlap(bounds());
    const double stride = cellSize / std::max(glm::length(plan(swept.path.span())), cellSize);

    double limit = std::min(touching.high, touching.low + mostCrossed * stride);
    for (std::int64_t piece = 0; touching.low + static_cast<double>(piece) * stride <= limit; ++piece) {
        const double start = touching.low + static_cast<double>(piece) * stride;
        Box path;
        path.include({plan(swept.path.at(start)), 0.0});
        path.include({plan(swept.path.at(std::min(start + stride, limit))), 0.0});
        forEachTriangle({path.low - swept.reach, path.high + swept.reach}, [&](FaceId face, const Triangle& candidate) {
            limit = std::min(limit, visit(face, candidate));
        });
    }
}

}  // namespace fellwalk
