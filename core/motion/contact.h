#pragma once

#include <glm/vec3.hpp>

namespace fellwalk {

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

}  // namespace fellwalk
