#include "render/capsule_mesh.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

constexpr std::uint32_t meridians = 14;
constexpr std::uint32_t parallelsPerHalf = 5;

bool isSeen(const Pass& pass, const Capsule& capsule)
{
    const glm::dmat3& axes = capsule.axes;
    const double reach =
        std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]) * (1.0 + capsule.halfLength)});
    const glm::dvec3 toTrue(1.0, 1.0, 1.0 / pass.scene.settings.exaggeration);
    const Box bounds = Box::around(capsule.centre * toTrue, reach * toTrue);
    return pass.scene.view.visibility(bounds) != Visibility::Outside && pass.reaches(pass.scene.view.depths(bounds));
}

}  // namespace

CapsuleMesh::CapsuleMesh()
{
    // A point of the unit sphere, and in w the way that its half moves. Each half has an equator of its own.
    std::vector<glm::vec4> vertices;
    for (std::uint32_t parallel = 0; parallel < 2 * parallelsPerHalf; ++parallel) {
        const bool isUpper = parallel >= parallelsPerHalf;
        const double latitude =
            ((parallel - (isUpper ? 1.0 : 0.0)) / (parallelsPerHalf - 1) - 1.0) * std::numbers::pi / 2.0;
        for (std::uint32_t meridian = 0; meridian < meridians; ++meridian) {
            const double longitude = 2.0 * std::numbers::pi * meridian / meridians;
            const glm::dvec2 outward(std::cos(longitude), std::sin(longitude));
            vertices.emplace_back(outward * std::cos(latitude), std::sin(latitude), isUpper ? 1.0 : -1.0);
        }
    }

    std::vector<std::uint32_t> indices;
    for (std::uint32_t here = 0; here + meridians < vertices.size(); ++here) {
        const std::uint32_t next = here - here % meridians + (here + 1) % meridians;
        indices.insert(indices.end(), {here, next, next + meridians, here, next + meridians, here + meridians});
    }

    m_indexCount = indices.size();
    m_layout.create();
    m_layout.bind();
    fill(m_vertices, std::as_bytes(std::span(vertices)));
    fill(m_indices, std::as_bytes(std::span(indices)));
    setAttribute(Attribute::Position, 4, GL_FLOAT);
}

void CapsuleMesh::draw(const Pass& pass, std::span<const Capsule> capsules)
{
    if (capsules.empty()) {
        return;
    }

    Program& program = pass.use("capsule", "capsule");
    m_layout.bind();
    gl().glEnable(GL_CULL_FACE);
    for (const Capsule& capsule : capsules) {
        if (isSeen(pass, capsule)) {
            program.set("centre", glm::vec3(capsule.centre - pass.scene.eye()));
            program.set("axes", glm::mat3(capsule.axes));
            program.set("halfLength", capsule.halfLength);
            program.set("colour", toLinear(capsule.colour));
            drawTriangles(0, m_indexCount);
        }
    }
    gl().glDisable(GL_CULL_FACE);
}

}  // namespace fellwalk
