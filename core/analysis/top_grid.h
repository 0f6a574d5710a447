#pragma once

#include "core/support/progress.h"
#include "core/terrain/half_edge_mesh.h"
#include "core/terrain/heightfield.h"

namespace fellwalk {

/// A north-up grid of a mesh's top surface, with square cells about half as wide as its faces, and from 512 to 2,048
/// of them on its longer side.
[[nodiscard]] Heightfield topSurfaceGrid(const HalfEdgeMesh& mesh, const Progress& progress = {});

}  // namespace fellwalk
