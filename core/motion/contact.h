#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace fellwalk {

inline constexpr glm::dvec3 upright(0.0, 0.0, 1.0);

enum class Obstacle {
    Edge,   ///< The end of the ground, or a drop.
    Slope,  ///< Ground steeper than the walker's limit.
    Wall,   ///< Anything that the walker's body or the flyer's sphere met.
};

/// Where motion was stopped or turned aside.
struct Contact {
    glm::dvec3 point{};
    glm::dvec3 normal{};  ///< A unit vector, away from the obstacle.
    Obstacle obstacle = Obstacle::Wall;
    double slope = 0.0;  ///< For a Slope, in degrees.
};

/// The part of `move` that runs along a surface with this unit normal. It is turned a hair outward, or else rounding
/// would often have it meet the same surface again at once.
template <typename Vector>
[[nodiscard]] Vector slideOff(const Vector& move, const Vector& normal)
{
    constexpr double outward = 1e-9;
    const Vector along = move - glm::dot(move, normal) * normal;
    return along + outward * glm::length(along) * normal;
}

}  // namespace fellwalk
