#pragma once

#include "core/terrain/surface.h"

namespace fellwalk {

/// The unit mean, by area, of the upward normals of the faces that have `vertex` as a corner. Walls do not count.
/// It goes by position, so seams, mis-wound faces and non-manifold edges make no difference.
[[nodiscard]] glm::dvec3 vertexNormal(const Surface& surface, const glm::dvec3& vertex);

/// The unit barycentric blend of the three vertex normals. It has no jump at an edge that two faces share.
[[nodiscard]] glm::dvec3 blendedNormal(const Surface& surface, const SurfacePoint& point);

}  // namespace fellwalk
