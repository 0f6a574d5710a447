#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace fellwalk {

/// What the viewer is told to do, by keys or by a script.
struct Input {
    double forward = 0.0;  ///< Shares of the speed, -1 to 1. Together they never exceed it.
    double right = 0.0;
    double up = 0.0;
    double yaw = 0.0;  ///< Degrees per second: to the right, upward and clockwise.
    double pitch = 0.0;
    double roll = 0.0;
    double boost = 1.0;  ///< Multiplies the speed.

    [[nodiscard]] bool isIdle() const
    {
        return forward == 0.0 && right == 0.0 && up == 0.0 && yaw == 0.0 && pitch == 0.0 && roll == 0.0;
    }

    /// To the right, forward and up, in metres per second.
    [[nodiscard]] glm::dvec3 velocity(double speed) const
    {
        const glm::dvec3 shares(right, forward, up);
        return shares * (speed * boost / glm::max(glm::length(shares), 1.0));
    }

    bool operator==(const Input&) const = default;
};

}  // namespace fellwalk
