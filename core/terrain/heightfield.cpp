#include "core/terrain/heightfield.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace fellwalk {
namespace {

// Map coordinates lose this much of a cell on their way to an index. Smaller, and a sample on the rim is off the
// ground.
constexpr double indexSlack = 1e-7;

/// Descends the pyramid along a box that moves through index space (column, row, height), near nodes first.
class PyramidSearch {
public:
    PyramidSearch(const Heightfield& grid, const SweptBox& swept, PathVisitor visit)
        : m_grid(grid),
          m_swept(swept),
          m_slabs(swept),
          m_visit(visit),
          m_span(swept.path.span()),
          m_nearChild(m_span.x < 0.0 ? 1 : 0, m_span.y < 0.0 ? 1 : 0)
    {
    }

    void run()
    {
        const auto [first, last] = cellsUnder({0.0, 1.0}, glm::ivec2(0), {m_grid.columns() - 2, m_grid.rows() - 2});
        if (first.x > last.x || first.y > last.y) {
            return;
        }

        // Start from the smallest node that holds the whole path.
        const auto differingBits = static_cast<unsigned>((first.x ^ last.x) | (first.y ^ last.y));
        const int level = std::max(HeightPyramid::finestLevel, static_cast<int>(std::bit_width(differingBits)));
        const glm::ivec2 node = first >> level;
        const Slab column = slab(0, node.x, 1 << level, {0.0, 1.0});
        enter(level, node, slab(1, node.y, 1 << level, column.fractions).fractions);
    }

private:
    /// The first and last of the cells from `low` to `high` that lie under a part of the path.
    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> cellsUnder(const Interval& fractions, const glm::ivec2& low,
                                                               const glm::ivec2& high) const
    {
        const glm::dvec2 from = plan(m_swept.path.from) + fractions.low * plan(m_span);
        const glm::dvec2 to = plan(m_swept.path.from) + fractions.high * plan(m_span);
        const glm::dvec2 least = glm::min(from, to) - plan(m_swept.reach);
        const glm::dvec2 most = glm::max(from, to) + plan(m_swept.reach);
        return {glm::ivec2(glm::clamp(least, glm::dvec2(low), glm::dvec2(high + 1))),
                glm::ivec2(glm::clamp(most + 1.0, glm::dvec2(low), glm::dvec2(high + 1))) - 1};
    }

    /// A row or column of nodes, and the part of the path that is over it.
    struct Slab {
        int index;
        Interval fractions;
    };

    [[nodiscard]] Slab slab(int axis, int index, int side, const Interval& fractions) const
    {
        const double low = index * side;
        return {index, m_slabs.overlapAlong(axis, {low, low + side}, fractions)};
    }

    /// The path is over the node for `fractions`, but may pass above or below its ground.
    void enter(int level, const glm::ivec2& node, const Interval& fractions)
    {
        const HeightRange range = m_grid.pyramid().range(level, node);
        const Interval within = m_slabs.overlapAlong(2, {range.low, range.high}, fractions);
        if (!range.isEmpty() && !within.isEmpty()) {
            descend(level, node, within);
        }
    }

    /// The path is in the node over `fractions`.
    void descend(int level, const glm::ivec2& node, const Interval& fractions)
    {
        if (level == HeightPyramid::finestLevel) {
            visitLeaf(node << level, (node + 1) << level, fractions);
            return;
        }

        // The children share their slabs on the map, and only those that the path passes over are fetched.
        const int side = 1 << (level - 1);
        const glm::ivec2 nearest = 2 * node + m_nearChild;
        const glm::ivec2 farthest = nearest ^ 1;
        const std::array columns{slab(0, nearest.x, side, fractions), slab(0, farthest.x, side, fractions)};
        const std::array rows{slab(1, nearest.y, side, fractions), slab(1, farthest.y, side, fractions)};
        for (const Slab& row : rows) {
            for (const Slab& column : columns) {
                const Interval over{std::max(row.fractions.low, column.fractions.low),
                                    std::min({row.fractions.high, column.fractions.high, m_limit})};
                if (!over.isEmpty()) {
                    enter(level - 1, {column.index, row.index}, over);
                }
            }
        }
    }

    void visitLeaf(const glm::ivec2& low, const glm::ivec2& high, const Interval& fractions)
    {
        const glm::ivec2 lastCell = glm::min(high, glm::ivec2(m_grid.columns(), m_grid.rows()) - 1) - 1;
        const auto [first, last] = cellsUnder(fractions, low, lastCell);
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                visitCell({column, row});
            }
        }
    }

    void visitCell(const glm::ivec2& cell)
    {
        HeightRange range;
        for (int corner = 0; corner < 4; ++corner) {
            const float height = m_grid.heights().at(cell.x + (corner & 1), cell.y + (corner >> 1));
            range = {std::min(range.low, height), std::max(range.high, height)};
        }
        if (range.isEmpty() || m_slabs.overlap({{cell, range.low}, {cell + 1, range.high}}, m_limit).isEmpty()) {
            return;
        }

        for (const bool isNorthern : {false, true}) {
            const FaceId face = GridFace{cell, isNorthern}.id();
            const Triangle triangle = m_grid.triangle(face);
            if (!std::isnan(triangle[0].z + triangle[1].z + triangle[2].z)) {
                m_limit = std::min(m_limit, m_visit(face, triangle));
            }
        }
    }

    const Heightfield& m_grid;
    SweptBox m_swept;
    SlabTest m_slabs;
    PathVisitor m_visit;
    glm::dvec3 m_span;
    glm::ivec2 m_nearChild;
    double m_limit = 1.0;
};

}  // namespace

Heightfield::Heightfield(HeightTiles heights, const GridLayout& layout)
    : m_heights(std::move(heights)), m_pyramid(m_heights), m_layout(layout), m_toIndex(glm::inverse(layout.steps))
{
    const HeightRange range = m_pyramid.range(m_pyramid.topLevel(), {0, 0});
    for (const int column : {0, columns() - 1}) {
        for (const int row : {0, rows() - 1}) {
            m_bounds.include({layout.toLocal({column, row}), 0.0});
        }
    }
    m_bounds.low.z = range.low;
    m_bounds.high.z = range.high;
}

double Heightfield::height(const SurfacePoint& point, Interpolation interpolation) const
{
    const glm::dvec3 onTriangle = position(point);
    if (interpolation == Interpolation::Triangle) {
        return onTriangle.z;
    }

    const glm::ivec2 cell = GridFace::of(point.face).cell;
    const glm::dvec2 within = m_layout.toIndex(plan(onTriangle)) - glm::dvec2(cell);
    const glm::dvec2 blend = interpolation == Interpolation::Nearest ? glm::round(within) : within;
    const auto sample = [&](int east, int north) { return double{m_heights.at(cell.x + east, cell.y + north)}; };

    const double south = std::lerp(sample(0, 0), sample(1, 0), blend.x);
    const double north = std::lerp(sample(0, 1), sample(1, 1), blend.x);
    const double blended = std::lerp(south, north, blend.y);
    return std::isnan(blended) ? onTriangle.z : blended;
}

Triangle Heightfield::triangle(FaceId face) const
{
    const auto vertex = [&](const glm::ivec2& sample) {
        return glm::dvec3(m_layout.toLocal(sample), m_heights.at(sample.x, sample.y));
    };
    const auto corners = GridFace::of(face).corners();
    return {{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])}};
}

std::optional<EdgeId> Heightfield::across(EdgeId edge) const
{
    const EdgeId twin = gridTwin(edge);
    return exists(GridFace::of(twin.face)) ? std::optional(twin) : std::nullopt;
}

std::optional<SurfacePoint> Heightfield::groundBelow(const glm::dvec3& point) const
{
    const glm::dvec2 index = m_toIndex * (plan(point) - m_layout.origin);
    if (!(index.x > -1.0 && index.y > -1.0 && index.x < columns() && index.y < rows())) {
        return std::nullopt;
    }

    // On a grid line the face that the index names may be void or off the rim, while its neighbour is not.
    constexpr std::array<glm::dvec2, 9> ways{
        {{0, 0}, {-1, -0.5}, {-0.5, -1}, {1, 0.5}, {0.5, 1}, {-1, 0.5}, {-0.5, 1}, {1, -0.5}, {0.5, -1}}};
    for (const glm::dvec2& way : ways) {
        const glm::dvec2 beside = index + indexSlack * way;
        const GridFace face = GridFace::at(glm::ivec2(glm::floor(beside)), beside);
        if (exists(face)) {
            const Triangle ground = triangle(face.id());
            const Weights weights = nearestOnMap(ground, plan(point));
            return ground.at(weights).z <= point.z ? std::optional(SurfacePoint{face.id(), weights}) : std::nullopt;
        }
    }
    return std::nullopt;
}

void Heightfield::forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const
{
    const auto toIndex = [&](const glm::dvec3& point) {
        return glm::dvec3(m_toIndex * (plan(point) - m_layout.origin), point.z);
    };
    const glm::dvec2 reach = glm::abs(m_toIndex[0]) * swept.reach.x + glm::abs(m_toIndex[1]) * swept.reach.y;
    const SweptBox inIndices{{toIndex(swept.path.from), toIndex(swept.path.to)},
                             glm::dvec3(reach, swept.reach.z) + indexSlack};
    PyramidSearch(*this, inIndices, visit).run();
}

bool Heightfield::exists(const GridFace& face) const
{
    if (face.cell.x < 0 || face.cell.y < 0 || face.cell.x >= columns() - 1 || face.cell.y >= rows() - 1) {
        return false;
    }
    return std::ranges::none_of(face.corners(),
                                [&](const glm::ivec2& corner) { return std::isnan(m_heights.at(corner.x, corner.y)); });
}

}  // namespace fellwalk
