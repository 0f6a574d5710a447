#pragma once

#include "core/motion/contact.h"
#include "core/terrain/surface.h"

#include <vector>

namespace fellwalk {

/// What motion did, for traces and the debugging layers. The lists keep only their latest entries.
struct MotionLog {
    std::size_t tested = 0;         ///< Triangles examined in the latest frame.
    std::vector<FaceId> examined;   ///< By the latest motion.
    std::vector<EdgeId> crossed;    ///< The half-edges last left through, oldest first.
    std::vector<Contact> contacts;  ///< Of the latest motion.

    void noteExamined(FaceId face);
    void noteCrossed(const EdgeId& edge);
    void noteContact(const Contact& contact);
};

/// Passes every call on to another surface, and logs the triangles that come back.
class LoggedSurface final : public Surface {
public:
    LoggedSurface(const Surface& surface, MotionLog& log) : m_surface(surface), m_log(log) {}

    [[nodiscard]] Box bounds() const override { return m_surface.bounds(); }
    [[nodiscard]] Triangle triangle(FaceId face) const override;
    [[nodiscard]] std::optional<EdgeId> across(EdgeId edge) const override { return m_surface.across(edge); }
    [[nodiscard]] std::optional<SurfacePoint> groundBelow(const glm::dvec3& point) const override;
    void forEachTriangle(const Box& box, TriangleVisitor visit) const override;
    void forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const override;

private:
    const Surface& m_surface;
    MotionLog& m_log;
};

}  // namespace fellwalk
