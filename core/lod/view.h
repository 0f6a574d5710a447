#pragma once

#include "core/geometry/box.h"
#include "core/geometry/pose.h"
#include "core/terrain/earth_curve.h"

#include <array>

namespace fellwalk {

enum class Visibility { Outside, Partly, Inside };

/// What a camera sees of a terrain whose heights are exaggerated. Boxes are given at true scale on the flat map, and
/// are judged where the Earth's curve puts them.
class View {
public:
    /// `camera` is in world space, and `fov` is vertical, in degrees.
    View(const Pose& camera, double fov, const glm::ivec2& pixels, double exaggeration, const EarthCurve& curve = {});

    /// The view of `size` pixels of this one's picture, from `corner` at the top left. They may reach outside it.
    [[nodiscard]] View cropped(const glm::dvec2& corner, const glm::ivec2& size) const;

    [[nodiscard]] const Pose& camera() const { return m_camera; }
    [[nodiscard]] double exaggeration() const { return m_exaggeration; }

    /// In world space, about the camera.
    [[nodiscard]] const EarthCurve& curve() const { return m_curve; }

    /// Half the whole picture's width and height, a metre ahead.
    [[nodiscard]] const glm::dvec2& halfExtent() const { return m_halfExtent; }

    /// The bottom left and top right of the part that is seen, a metre ahead, along the camera's right and up.
    [[nodiscard]] const glm::dvec2& windowLow() const { return m_windowLow; }
    [[nodiscard]] const glm::dvec2& windowHigh() const { return m_windowHigh; }

    /// The size of a pixel, a metre ahead.
    [[nodiscard]] double pixelSize() const { return m_pixelSize; }

    /// The angle that covers at most `pixels` anywhere in the picture. Pixels in its corners span the least.
    [[nodiscard]] double angleWithin(double pixels) const;

    /// The same, for only the part of the picture that a box is in.
    [[nodiscard]] double angleWithin(double pixels, const Box& box) const;

    /// From the camera to a point at true scale, in world space, before it is bent.
    [[nodiscard]] glm::dvec3 offsetTo(const glm::dvec3& point) const
    {
        return glm::dvec3(point.x, point.y, point.z * m_exaggeration) - m_camera.position;
    }

    /// Against the frustum's four sides. A box just beyond a corner may pass for Partly.
    [[nodiscard]] Visibility visibility(const Box& box) const;

    /// In world metres, to the box's nearest point.
    [[nodiscard]] double distance(const Box& box) const;

    /// How far ahead of the camera the box begins and ends.
    [[nodiscard]] Interval depths(const Box& box) const;

private:
    void setWindow(const glm::dvec2& low, const glm::dvec2& high);

    [[nodiscard]] Box seenBox(const Box& box) const { return m_curve.bend(Box{offsetTo(box.low), offsetTo(box.high)}); }

    Pose m_camera;
    double m_exaggeration;
    EarthCurve m_curve;
    glm::dvec2 m_halfExtent;
    double m_pixelSize;
    glm::dvec2 m_windowLow{};
    glm::dvec2 m_windowHigh{};
    std::array<glm::dvec3, 4> m_inwardNormals{};
};

}  // namespace fellwalk
