#pragma once

#include "render/scene.h"

#include <vector>

// The few solid things that are not terrain. They are all made of one shape.

namespace fellwalk {

/// A sphere that is cut at its equator and pulled apart along its z axis.
struct Capsule {
    glm::dvec3 centre{};      ///< In world space.
    glm::dmat3 axes{1.0};     ///< At right angles, and as long as its radii.
    double halfLength = 0.0;  ///< How far each half is moved, in units of the z axis.
    Rgba colour{};
};

/// The walker's figure or the flyer's drone, unless the camera is its eye. `travelled` is in metres, and swings the
/// legs.
[[nodiscard]] std::vector<Capsule> avatarOf(const Snapshot& snapshot, double travelled);

/// The spheres that stand on a checkered floor, as far as they can be seen.
[[nodiscard]] std::vector<Capsule> floorMarkersOf(const RenderScene& scene);

}  // namespace fellwalk
