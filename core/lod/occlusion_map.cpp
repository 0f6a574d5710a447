#include "core/lod/occlusion_map.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>

namespace fellwalk {
namespace {

float farthestOf(std::span<const float> ranges)
{
    float least = std::numeric_limits<float>::infinity();
    float greatest = 0.0F;
    for (const float range : ranges) {
        least = std::min(least, range);
        greatest = std::max(greatest, range);
    }
    return least > 0.0F ? greatest : std::numeric_limits<float>::infinity();
}

}  // namespace

OcclusionMap::OcclusionMap(const View& view, const glm::ivec2& size)
    : m_view(view),
      m_toCameraAxes(glm::transpose(glm::dmat3(view.camera().right(), view.camera().up(), view.camera().forward()))),
      m_squares((size + squareSide - 1) / squareSide),
      m_farthest(indexOf({0, m_squares.y}))
{
}

std::size_t OcclusionMap::indexOf(const glm::ivec2& square) const
{
    return static_cast<std::size_t>(std::int64_t{square.y} * m_squares.x + square.x);
}

void OcclusionMap::addRow(int row, std::span<const float> ranges)
{
    for (std::size_t index = indexOf({0, row / squareSide}); !ranges.empty(); ++index) {
        const std::span<const float> part = ranges.first(std::min<std::size_t>(squareSide, ranges.size()));
        m_farthest[index] = std::max(m_farthest[index], farthestOf(part));
        ranges = ranges.subspan(part.size());
    }
}

bool OcclusionMap::hides(const glm::dvec3& offset, double radius) const
{
    // It is taken as the cube round it, along the camera's axes.
    const glm::dvec3 middle = m_toCameraAxes * m_view.curve().bend(offset);
    const glm::dvec3 low = middle - radius;
    const glm::dvec3 high = middle + radius;
    if (low.z <= 0.0) {
        return high.z < 0.0;
    }

    const auto squareAt = [&](const glm::dvec2& aMetreAhead) {
        const glm::dvec2 square = glm::floor((aMetreAhead - m_view.windowLow()) / (squareSide * m_view.pixelSize()));
        return glm::ivec2(glm::clamp(square, glm::dvec2(-1.0), glm::dvec2(m_squares)));
    };
    const glm::ivec2 first = glm::max(squareAt(glm::min(plan(low) / low.z, plan(low) / high.z)), 0);
    const glm::ivec2 last = glm::min(squareAt(glm::max(plan(high) / low.z, plan(high) / high.z)), m_squares - 1);

    const double nearest = glm::length(middle) - radius;
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            if (m_farthest[indexOf({column, row})] >= nearest) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace fellwalk
