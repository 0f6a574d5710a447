#include "core/simulation/trail.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace fellwalk {
namespace {

constexpr double leastApart = 0.01;  // metres

// Half an hour of motion. After that the older half is thinned, so the trail keeps its start and stays quick to draw.
constexpr std::size_t mostPoints = 9000;

}  // namespace

void Trail::restart(const glm::dvec3& position)
{
    m_points = std::make_shared<Points>(1, position);
    m_jumps.clear();
    m_sinceLast = 0.0;
}

void Trail::follow(const glm::dvec3& position, double seconds)
{
    m_sinceLast += seconds;
    if (m_sinceLast >= secondsApart) {
        add(position);
    }
}

void Trail::add(const glm::dvec3& position)
{
    if (glm::distance(position, m_points->back()) < leastApart) {
        return;
    }
    m_sinceLast = 0.0;

    const std::size_t thinnedUpTo = m_points->size() >= mostPoints ? mostPoints / 2 : 0;
    auto longer = std::make_shared<Points>();
    longer->reserve(m_points->size() + 1);
    for (std::size_t index = 0; index < m_points->size(); index += index < thinnedUpTo ? 2 : 1) {
        longer->push_back((*m_points)[index]);
    }
    longer->push_back(position);
    m_points = longer;

    for (std::size_t& jump : m_jumps) {
        jump -= std::min(jump, thinnedUpTo) / 2;
    }
    m_jumps.erase(std::unique(m_jumps.begin(), m_jumps.end()), m_jumps.end());
}

void Trail::jumpTo(const glm::dvec3& position)
{
    if (glm::distance(position, m_points->back()) >= leastApart) {
        add(position);
        m_jumps.push_back(m_points->size() - 1);
    }
}

void Trail::scaleHeights(double factor)
{
    auto scaled = std::make_shared<Points>(*m_points);
    for (glm::dvec3& point : *scaled) {
        point.z *= factor;
    }
    m_points = scaled;
}

}  // namespace fellwalk
