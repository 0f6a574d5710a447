#include "core/motion/cameras.h"

#include "core/query/sweep.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Metres to the right, forward and up from the eye: the whole figure is in view, and it does not hide the way ahead.
constexpr glm::dvec3 overShoulder(0.55, -3.6, 0.25);

// Kept between the camera and the ground, so that the near plane has room.
constexpr double cameraRadius = 0.2;  // metres

// Steep enough to see the layout, and low enough to see the relief.
constexpr double overviewPitch = -35.0;

}  // namespace

Pose chaseCamera(const Surface& surface, const Pose& eye, double scale)
{
    const Sphere camera{eye.position, 0.5 * safeClearance(surface, eye.position, 2.0 * cameraRadius * scale)};
    const glm::dvec3 move = eye.orientation * overShoulder * scale;
    const std::optional<SphereHit> hit = sweepSphere(surface, camera, move);
    return {eye.position + (hit ? hit->fraction : 1.0) * move, eye.orientation};
}

void Overview::reset(double heading)
{
    m_attitude = {heading, overviewPitch};
    m_zoom = 1.0;
}

void Overview::orbit(double yaw, double pitch)
{
    m_attitude = {wrapHeading(m_attitude.heading + yaw), std::clamp(m_attitude.pitch + pitch, -90.0, -3.0)};
}

void Overview::zoom(double factor)
{
    m_zoom = std::clamp(m_zoom * factor, 0.02, 4.0);
}

Pose Overview::pose(const Surface& surface, const Box& subject, double fov) const
{
    const glm::dvec3 offset = m_zoom * framingOffset(subject, fov);
    Pose camera{subject.centre(), orientationOf(m_attitude)};
    camera.position += camera.orientation * offset;

    if (const std::optional<SurfacePoint> ground = surface.topAt(plan(camera.position))) {
        camera.position.z = std::max(camera.position.z, surface.position(*ground).z + 0.05 * glm::length(offset));
    }
    return camera;
}

/// From the subject's centre to the camera, in the camera's axes. It fits the upright cylinder round the subject, so
/// that it holds still while the camera goes round.
glm::dvec3 Overview::framingOffset(const Box& subject, double fov) const
{
    const double halfHeight = std::tan(glm::radians(fov / 2.0));
    const glm::dquat toCamera = glm::inverse(orientationOf({0.0, m_attitude.pitch}));
    const glm::dvec3 reach = subject.size() / 2.0;

    // How far back the camera must be for each edge of the picture to clear the subject.
    double forTop = 0.0;
    double forBottom = 0.0;
    double forSides = 0.0;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (const double z : {-reach.z, reach.z}) {
            const glm::dvec3 onRim = orientationOf({1.0 * degrees}) * glm::dvec3(0.0, glm::length(plan(reach)), z);
            const glm::dvec3 seen = toCamera * onRim;
            forTop = std::max(forTop, seen.z / halfHeight - seen.y);
            forBottom = std::max(forBottom, -seen.z / halfHeight - seen.y);
            forSides = std::max(forSides, std::abs(seen.x) / (m_aspect * halfHeight) - seen.y);
        }
    }

    // Raising or sinking the camera trades room at the top for room at the bottom.
    const double back = std::max((forTop + forBottom) / 2.0, forSides);
    const double rise = std::max(forTop - back, 0.0) - std::max(forBottom - back, 0.0);
    return {0.0, -1.01 * back, rise * halfHeight};
}

}  // namespace fellwalk
