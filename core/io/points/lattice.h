#pragma once

#include "core/geometry/box.h"

#include <cstddef>
#include <optional>
#include <span>

namespace fellwalk {

/// A regular grid of nodes, in line with the axes.
struct Lattice {
    glm::dvec2 origin{};  ///< The south-west node.
    glm::dvec2 step{};
    glm::ivec2 size{};  ///< At least 2 by 2.

    [[nodiscard]] std::size_t nodeCount() const
    {
        return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    }

    [[nodiscard]] glm::ivec2 nodeAt(const glm::dvec3& point) const { return {(plan(point) - origin) / step + 0.5}; }
};

/// The lattice that the points lie on, give or take the rounding of their coordinates. It may have holes and a ragged
/// rim. Nothing if they are scattered, even if that is over whole numbers.
[[nodiscard]] std::optional<Lattice> findLattice(std::span<const glm::dvec3> points);

}  // namespace fellwalk
