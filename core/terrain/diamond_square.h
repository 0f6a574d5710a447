#pragma once

#include "core/support/progress.h"
#include "core/terrain/height_tiles.h"

#include <cstdint>

namespace fellwalk {

struct RandomRecipe {
    std::uint64_t seed = 1;
    int detail = 9;          ///< The grid has 2^detail + 1 samples a side.
    double roughness = 0.5;  ///< 0 to 1. What each halving of the scale keeps of the bumps' height.
    double relief = 1000.0;  ///< Metres: about the height of the largest hills.
};

/// A landscape by midpoint displacement (Fournier, Fussell and Carpenter, 1982), with heights on both sides of zero.
/// One recipe gives the same heights on every machine, and more detail refines the same landscape.
[[nodiscard]] HeightTiles diamondSquare(const RandomRecipe& recipe, const Progress& progress = {});

}  // namespace fellwalk
