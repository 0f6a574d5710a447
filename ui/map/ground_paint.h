#pragma once

#include "core/terrain/terrain.h"

namespace fellwalk {

/// The drape over a place on the ground, or else the mesh's own colour there. Transparent if there is neither.
[[nodiscard]] Rgba groundPaint(const Terrain& terrain, const SurfacePoint& ground, const glm::dvec2& point,
                               double metresPerPixel);

/// The endless floor's checker and markers, which fade to an even grey as they get too small to see.
[[nodiscard]] Rgba floorPaint(const glm::dvec2& point, double metresPerPixel);

}  // namespace fellwalk
