#pragma once

#include "core/terrain/terrain.h"

#include <cstdint>
#include <vector>

namespace fellwalk {

/// A mesh's vertex, as it is drawn.
struct MeshVertex {
    glm::vec3 position{};  ///< From the centre of the mesh's bounds, at true scale.

    /// The smooth normal, on either side of the surface, and 1 in w, as signed fractions. On a crease all four are
    /// zero, and each face is to be lit by its own normal.
    glm::vec<4, std::int16_t> normal{};
};

/// One for each vertex of the terrain's mesh.
[[nodiscard]] std::vector<MeshVertex> meshVertices(const Terrain& terrain);

}  // namespace fellwalk
