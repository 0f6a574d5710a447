#include "core/world/layered_surface.h"

#include <algorithm>

namespace fellwalk {
namespace {

// A mesh's ids are small, and a grid's rows lie within 2^30 of zero, so the top two bits of theirs are always equal.
// Those of a part's are 01.
constexpr unsigned tagShift = 62;
constexpr std::uint64_t partTag = 1;

FaceId layeredFace(std::size_t part, FaceId face)
{
    return FaceId{partTag << tagShift | part << Instances::idBits | static_cast<std::uint64_t>(face)};
}

}  // namespace

LayeredSurface::LayeredSurface(std::shared_ptr<const Surface> base, std::vector<std::shared_ptr<const Instances>> parts)
    : m_base(std::move(base)), m_parts(std::move(parts)), m_bounds(m_base->bounds())
{
    for (const std::shared_ptr<const Instances>& part : m_parts) {
        if (part) {
            m_bounds.enclose(part->bounds());
        }
    }
}

std::optional<LayeredSurface::PartFace> LayeredSurface::partFaceOf(FaceId face)
{
    const auto bits = static_cast<std::uint64_t>(face);
    if (bits >> tagShift != partTag) {
        return std::nullopt;
    }
    return PartFace{(bits >> Instances::idBits) % mostParts, FaceId{bits % (std::uint64_t{1} << Instances::idBits)}};
}

Triangle LayeredSurface::triangle(FaceId face) const
{
    const std::optional<PartFace> solid = partFaceOf(face);
    return solid ? m_parts[solid->part]->triangle(solid->face) : m_base->triangle(face);
}

std::optional<EdgeId> LayeredSurface::across(EdgeId edge) const
{
    const std::optional<PartFace> solid = partFaceOf(edge.face);
    if (!solid) {
        return m_base->across(edge);
    }
    const std::optional<EdgeId> twin = m_parts[solid->part]->across({solid->face, edge.side});
    return twin ? std::optional(EdgeId{layeredFace(solid->part, twin->face), twin->side}) : std::nullopt;
}

std::optional<SurfacePoint> LayeredSurface::groundBelow(const glm::dvec3& point) const
{
    std::optional<SurfacePoint> highest = m_base->groundBelow(point);
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        const std::optional<SurfacePoint> found = m_parts[part] ? m_parts[part]->groundBelow(point) : std::nullopt;
        if (found && (!highest || m_parts[part]->position(*found).z > position(*highest).z)) {
            highest = SurfacePoint{layeredFace(part, found->face), found->weights};
        }
    }
    return highest;
}

void LayeredSurface::forEachTriangle(const Box& box, TriangleVisitor visit) const
{
    m_base->forEachTriangle(box, visit);
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        if (m_parts[part]) {
            m_parts[part]->forEachTriangle(
                box, [&](FaceId face, const Triangle& found) { visit(layeredFace(part, face), found); });
        }
    }
}

void LayeredSurface::forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const
{
    // The solids come first: they are few, and one that is hit spares the base most of its search.
    double limit = 1.0;
    const SlabTest slabs(swept);
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        if (m_parts[part] && !slabs.overlap(m_parts[part]->bounds(), limit).isEmpty()) {
            m_parts[part]->forEachTriangleAlong(swept, [&](FaceId face, const Triangle& found) {
                return limit = std::min(limit, visit(layeredFace(part, face), found));
            });
        }
    }
    if (limit >= 0.0) {
        m_base->forEachTriangleAlong(
            swept, [&](FaceId face, const Triangle& found) { return limit = std::min(limit, visit(face, found)); });
    }
}

double LayeredSurface::height(const SurfacePoint& point, Interpolation interpolation) const
{
    return partFaceOf(point.face) ? position(point).z : m_base->height(point, interpolation);
}

}  // namespace fellwalk
