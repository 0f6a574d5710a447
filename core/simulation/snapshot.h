#pragma once

#include "core/analysis/sun.h"
#include "core/geometry/pose.h"
#include "core/motion/motion_log.h"
#include "core/simulation/settings.h"
#include "core/terrain/earth_curve.h"
#include "core/terrain/terrain.h"
#include "core/world/world.h"

#include <memory>
#include <optional>
#include <vector>

namespace fellwalk {

/// The ground under the viewer.
struct Footing {
    SurfacePoint point;
    Triangle triangle;
    glm::dvec3 position{};
    glm::dvec3 normal{};  ///< The barycentric blend of the vertex normals.
};

/// The state of things in the terms that users see: map coordinates and true heights.
struct Readout {
    MapPoint point;
    double z = 0.0;        ///< The eye's.
    double groundZ = 0.0;  ///< Under the eye.
    Attitude attitude;
    double speed = 0.0;     ///< Metres per second, as achieved.
    double setSpeed = 0.0;  ///< Metres per second, as set for this mode.
};

/// One moment, as both views draw it. Positions are in world space: the terrain's local metres, with heights
/// multiplied by `settings.exaggeration`. Only `terrain` and `readout` are at true scale.
struct Snapshot {
    std::shared_ptr<const Terrain> terrain;

    /// The world's surface in world space, with the same face ids. It never waits for the disk, so far from the viewer
    /// it may be coarse.
    std::shared_ptr<const Surface> ground;
    Settings settings;

    Pose eye;     ///< The walker's or the flyer's.
    Pose camera;  ///< The same as `eye` in the first person.

    /// No ground is nearer to the camera than this, so a near plane can be set from it. Above zero.
    double clearance = 1.0;

    Footing footing;
    Readout readout;
    Sun sun;
    MotionLog log;
    std::shared_ptr<const std::vector<glm::dvec3>> trail;  ///< Where the eye has been, oldest first. Never null.

    /// `terrain` and its layers, at true scale. Null stands for `terrain` alone, but a Simulation always gives one.
    std::shared_ptr<const World> world;

    std::vector<std::size_t> trailJumps{};  ///< See `Trail::jumps`.

    /// The trail and then the eye, cut at each jump. No run is empty.
    [[nodiscard]] std::vector<std::vector<glm::dvec3>> trailRuns() const;

    /// How the 3D view bends world space about the camera. The overview shows the map as a model, which is flat.
    [[nodiscard]] EarthCurve curve() const;
};

}  // namespace fellwalk
