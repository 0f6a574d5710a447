#pragma once

#include "core/lod/mesh_chunks.h"
#include "core/support/progress.h"

namespace fellwalk {

/// Chunks of the terrain's mesh in which each parent has about half the faces of its halves together. They all use the
/// mesh's own vertices, and keep their borders, so that any selection fits together. It takes seconds.
[[nodiscard]] MeshChunks simplifiedChunks(const Terrain& terrain, const Progress& progress = {});

}  // namespace fellwalk
