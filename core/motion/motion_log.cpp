#include "core/motion/motion_log.h"

#include <algorithm>

namespace fellwalk {
namespace {

// As many of each as a person can take in on the map.
constexpr std::size_t mostExamined = 400;
constexpr std::size_t mostEdgesLogged = 8;
constexpr std::size_t mostContacts = 8;

template <typename Entry>
void append(std::vector<Entry>& entries, const Entry& entry, std::size_t most)
{
    if (entries.size() == most) {
        entries.erase(entries.begin());
    }
    entries.push_back(entry);
}

}  // namespace

void MotionLog::noteExamined(FaceId face)
{
    ++tested;
    if (examined.size() < mostExamined && std::ranges::find(examined, face) == examined.end()) {
        examined.push_back(face);
    }
}

void MotionLog::noteCrossed(const EdgeId& edge)
{
    append(crossed, edge, mostEdgesLogged);
}

void MotionLog::noteContact(const Contact& contact)
{
    append(contacts, contact, mostContacts);
}

Triangle LoggedSurface::triangle(FaceId face) const
{
    m_log.noteExamined(face);
    return m_surface.triangle(face);
}

std::optional<SurfacePoint> LoggedSurface::groundBelow(const glm::dvec3& point) const
{
    const std::optional<SurfacePoint> ground = m_surface.groundBelow(point);
    if (ground) {
        m_log.noteExamined(ground->face);
    }
    return ground;
}

void LoggedSurface::forEachTriangle(const Box& box, TriangleVisitor visit) const
{
    m_surface.forEachTriangle(box, [&](FaceId face, const Triangle& found) {
        m_log.noteExamined(face);
        visit(face, found);
    });
}

void LoggedSurface::forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const
{
    m_surface.forEachTriangleAlong(swept, [&](FaceId face, const Triangle& found) {
        m_log.noteExamined(face);
        return visit(face, found);
    });
}

}  // namespace fellwalk
