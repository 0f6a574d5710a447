#include "core/lod/horizon.h"

#include <algorithm>
#include <limits>

namespace fellwalk {
namespace {

// A camera that looks up or down sees wider than a level one.
constexpr double widthOverView = 1.25;

// Any nearer to the camera's own plane, and a point's place on the skyline is all rounding.
constexpr float leastDepth = 0.01F;  // metres

}  // namespace

Horizon::Horizon(const View& view)
{
    const glm::dvec2 ahead = plan(Pose{{}, orientationOf({attitudeOf(view.camera().orientation).heading})}.forward());
    m_ahead = ahead;
    m_across = glm::dvec2(ahead.y, -ahead.x) * (columns / 2.0) / (widthOverView * view.halfExtent().x);
    m_rises.fill(-std::numeric_limits<float>::infinity());
}

Horizon::Sighting Horizon::sight(const glm::vec3& offset) const
{
    const float depth = glm::dot(glm::vec2(offset), m_ahead);
    if (depth < leastDepth) {
        return {};
    }
    const float nearness = 1.0F / depth;
    return {glm::dot(glm::vec2(offset), m_across) * nearness + columns / 2.0F, offset.z * nearness, nearness};
}

bool Horizon::hides(const Sighting& a, const Sighting& b, const Sighting& c, float lift) const
{
    const float left = std::min(a.column, std::min(b.column, c.column));
    const float right = std::max(a.column, std::max(b.column, c.column));
    if (left <= 0.0F || right >= columns - 1) {  // as it is for a point that is not ahead
        return false;
    }

    const auto lifted = [lift](const Sighting& corner) { return corner.rise + lift * corner.nearness; };
    const float top = std::max(lifted(a), std::max(lifted(b), lifted(c)));
    return std::all_of(m_rises.begin() + static_cast<int>(left), m_rises.begin() + static_cast<int>(right) + 2,
                       [top](float rise) { return rise > top; });
}

void Horizon::add(const Sighting& a, const Sighting& b, const Sighting& c)
{
    // Seen from the front, a triangle's upper sides run from right to left.
    addSide(b, a);
    addSide(c, b);
    addSide(a, c);
}

void Horizon::addSide(const Sighting& left, const Sighting& right)
{
    if (left.nearness == 0.0F || right.nearness == 0.0F || right.column <= left.column) {
        return;
    }

    const auto columnAfter = [](float column) {
        return static_cast<std::size_t>(std::clamp(column + 1.0F, 0.0F, 1.0F * columns));
    };
    const float slope = (right.rise - left.rise) / (right.column - left.column);
    for (std::size_t column = columnAfter(left.column); column < columnAfter(right.column); ++column) {
        m_rises[column] = std::max(m_rises[column], left.rise + slope * (static_cast<float>(column) - left.column));
    }
}

}  // namespace fellwalk
