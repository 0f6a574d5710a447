#pragma once

#include <glm/vec3.hpp>

#include <memory>
#include <vector>

namespace fellwalk {

/// Where the eye has been. Snapshots share its points, so a list that has been handed out never changes.
class Trail {
public:
    using Points = std::vector<glm::dvec3>;

    /// How much motion lies between two points, at least.
    static constexpr double secondsApart = 0.2;

    [[nodiscard]] const std::shared_ptr<const Points>& points() const { return m_points; }

    /// The numbers of the points that the eye did not travel to from the one before, in order.
    [[nodiscard]] const std::vector<std::size_t>& jumps() const { return m_jumps; }

    void restart(const glm::dvec3& position);

    /// Says that `seconds` of motion have led to `position`. A few points a second are kept.
    void follow(const glm::dvec3& position, double seconds);

    /// Keeps this point, however soon it comes, unless it is the last one again.
    void add(const glm::dvec3& position);

    /// The same, for a point that no line should join to the last.
    void jumpTo(const glm::dvec3& position);

    void scaleHeights(double factor);

private:
    std::shared_ptr<const Points> m_points = std::make_shared<Points>(1);
    double m_sinceLast = 0.0;
    std::vector<std::size_t> m_jumps;
};

}  // namespace fellwalk
