#include "core/lod/view.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

Interval extentAlong(const glm::dvec3& axis, const Box& offsets)
{
    const glm::dvec3 least = glm::min(axis * offsets.low, axis * offsets.high);
    const glm::dvec3 most = glm::max(axis * offsets.low, axis * offsets.high);
    return {least.x + least.y + least.z, most.x + most.y + most.z};
}

}  // namespace

View::View(const Pose& camera, double fov, const glm::ivec2& pixels, double exaggeration, const EarthCurve& curve)
    : m_camera(camera),
      m_exaggeration(exaggeration),
      m_curve(curve),
      m_halfExtent(std::tan(glm::radians(fov) / 2.0) * glm::dvec2(pixels) / static_cast<double>(pixels.y)),
      m_pixelSize(2.0 * m_halfExtent.y / pixels.y)
{
    setWindow(-m_halfExtent, m_halfExtent);
}

void View::setWindow(const glm::dvec2& low, const glm::dvec2& high)
{
    m_windowLow = low;
    m_windowHigh = high;
    const glm::dvec3 forward = m_camera.forward();
    m_inwardNormals = {m_camera.right() - forward * low.x, forward * high.x - m_camera.right(),
                       m_camera.up() - forward * low.y, forward * high.y - m_camera.up()};
}

View View::cropped(const glm::dvec2& corner, const glm::ivec2& size) const
{
    const glm::dvec2 low(m_windowLow.x + corner.x * m_pixelSize, m_windowHigh.y - (corner.y + size.y) * m_pixelSize);
    View part = *this;
    part.setWindow(low, low + glm::dvec2(size) * m_pixelSize);
    return part;
}

double View::angleWithin(double pixels) const
{
    return pixels * m_pixelSize / (1.0 + glm::dot(m_halfExtent, m_halfExtent));
}

double View::angleWithin(double pixels, const Box& box) const
{
    const Box seen = seenBox(box);
    const double nearest = extentAlong(m_camera.forward(), seen).low;
    if (nearest <= 0.0) {
        return angleWithin(pixels);
    }

    const auto farthestAlong = [&](const glm::dvec3& axis) {
        const Interval extent = extentAlong(axis, seen);
        return std::max(-extent.low, extent.high) / nearest;
    };
    const glm::dvec2 offAxis = glm::min({farthestAlong(m_camera.right()), farthestAlong(m_camera.up())}, m_halfExtent);
    return pixels * m_pixelSize / (1.0 + glm::dot(offAxis, offAxis));
}

Visibility View::visibility(const Box& box) const
{
    const Box seen = seenBox(box);
    Visibility visibility = Visibility::Inside;
    for (const glm::dvec3& normal : m_inwardNormals) {
        const Interval extent = extentAlong(normal, seen);
        if (extent.high < 0.0) {
            return Visibility::Outside;
        }
        if (extent.low < 0.0) {
            visibility = Visibility::Partly;
        }
    }
    return visibility;
}

double View::distance(const Box& box) const
{
    return glm::length(glm::clamp(glm::dvec3(0.0), offsetTo(box.low), offsetTo(box.high)));
}

Interval View::depths(const Box& box) const
{
    return extentAlong(m_camera.forward(), seenBox(box));
}

}  // namespace fellwalk
