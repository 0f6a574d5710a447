#pragma once

#include "core/lod/mesh_chunks.h"
#include "core/lod/mesh_vertices.h"

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace fellwalk {

/// A shadow map of a whole mesh: the depth beyond which the sun does not reach, pushed back a little so that no
/// face shades itself. It is drawn by the processor, where a triangle costs a third of what llvmpipe asks.
struct SunDepths {
    static constexpr int side = 2048;

    glm::dmat3 toClip{};                ///< From a MeshVertex's position to the map's x, y and depth, each -1 to 1.
    double texelSize = 0.0;             ///< Metres.
    std::vector<std::uint16_t> depths;  ///< Row by row from y = -1, as shares of the whole depth.
};

/// `bounds` are the mesh's. `sun` is a unit vector towards the sun, at true scale.
[[nodiscard]] SunDepths sunDepthsOf(const MeshChunks& tree, std::span<const MeshVertex> vertices, const Box& bounds,
                                    const glm::dvec3& sun);

}  // namespace fellwalk
