#pragma once

#include "core/lod/view.h"
#include "core/terrain/terrain.h"

#include <cstdint>
#include <vector>

namespace fellwalk {

/// A piece of a mesh, all of one material. Its two halves, if it has them, cover the same surface in more detail.
struct MeshChunk {
    Box bounds;
    std::uint32_t firstFace = 0;  ///< Its run of MeshChunks::faces.
    std::uint32_t faceCount = 0;
    std::uint32_t firstHalf = 0;  ///< The second follows it. Zero for a leaf.
    std::uint16_t material = 0;
    float error = 0.0F;  ///< About how far it strays from the mesh, in true metres. Zero for a leaf.
};

/// A binary tree of chunks for each material. The roots come first, and each chunk comes before its halves.
struct MeshChunks {
    std::vector<MeshChunk> chunks;
    std::size_t rootCount = 0;
    std::vector<FaceIndices> faces;  ///< The mesh's own in the leaves' order, then any simplified ones.

    /// Whether the mesh's faces all look up and cover its bounds just once, as those of a grid do.
    bool isSheet = false;
};

enum class Cut {
    Quick,    ///< Along the order that the mesh already has. Borders are ragged, which only simplifying minds.
    Compact,  ///< Across each chunk's longest side.
};

/// Chunks that all hold the mesh's own faces: a parent's run is its halves' runs together.
[[nodiscard]] MeshChunks cutIntoChunks(const Terrain& terrain, Cut cut);

/// The coarsest chunks that cover what is in view with errors under `angle`, as seen from the camera. They are sorted
/// by material, and roughly nearest first.
[[nodiscard]] std::vector<const MeshChunk*> selectChunks(const MeshChunks& tree, const View& view, double angle);

/// The same, with errors under `pixels`. A pixel spans a wider angle in the picture's middle than in its corners.
[[nodiscard]] std::vector<const MeshChunk*> selectChunksWithin(const MeshChunks& tree, const View& view, double pixels);

/// The coarsest chunks that cover the whole mesh with errors of at most `error`.
[[nodiscard]] std::vector<const MeshChunk*> selectChunks(const MeshChunks& tree, double error);

}  // namespace fellwalk
