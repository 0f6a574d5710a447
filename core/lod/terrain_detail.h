#pragma once

#include "core/support/progress.h"
#include "core/terrain/terrain.h"

#include <memory>

namespace fellwalk {

/// A terrain's levels of detail.
class TerrainDetail;

/// Does the work that the first frame needs, on every core. Call it where the terrain is loaded, off the GUI thread.
[[nodiscard]] std::shared_ptr<TerrainDetail> buildDetail(std::shared_ptr<const Terrain> terrain,
                                                         const Progress& progress = {});

}  // namespace fellwalk
