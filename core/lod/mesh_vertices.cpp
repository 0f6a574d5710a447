#include "core/lod/mesh_vertices.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"

#include <cmath>
#include <limits>

namespace fellwalk {
namespace {

// The mean of the unit normals round a vertex is shorter than this where two planes meet at over 40 degrees.
constexpr float creaseLength = 0.94F;

/// For each vertex, the one that gathers its normal. Empty if each gathers its own, as in a plain indexed mesh, where
/// the search for seams would find next to none.
std::vector<std::uint32_t> sharedVertices(const Terrain& terrain)
{
    const IndexedTriangles mesh = *terrain.surface->indexedTriangles();
    const bool isIndexed = !terrain.appearance && mesh.vertices.size() * 100 < mesh.faces.size() * 51;
    return isIndexed ? std::vector<std::uint32_t>() : weld(mesh.vertices);
}

glm::vec<4, std::int16_t> smoothNormal(const glm::vec4& sum)
{
    const float length = glm::length(glm::vec3(sum));
    if (length <= creaseLength * sum.w) {
        return {};
    }
    return glm::vec4(glm::vec3(sum) / length, 1.0F) * static_cast<float>(std::numeric_limits<std::int16_t>::max());
}

}  // namespace

std::vector<MeshVertex> meshVertices(const Terrain& terrain)
{
    const IndexedTriangles mesh = *terrain.surface->indexedTriangles();
    const glm::dvec3 centre = terrain.surface->bounds().centre();
    std::vector<MeshVertex> vertices = largeVector<MeshVertex>(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        vertices[vertex].position = mesh.vertices[vertex] - centre;
    }

    const std::vector<std::uint32_t> shared = sharedVertices(terrain);
    const auto gatherer = [&](std::size_t vertex) { return shared.empty() ? vertex : shared[vertex]; };

    ScratchVector<glm::vec4> sums(vertices.size(), glm::vec4(0.0F));
    for (const FaceIndices& face : mesh.faces) {
        const glm::vec3& first = vertices[face[0]].position;
        const glm::vec3 normal = glm::cross(vertices[face[1]].position - first, vertices[face[2]].position - first);
        const float length = glm::length(normal);
        if (length > 0.0F) {
            const glm::vec4 unit(normal * ((mesh.isWoundConsistently || normal.z >= 0.0F ? 1.0F : -1.0F) / length),
                                 1.0F);
            for (const std::uint32_t vertex : face) {
                sums[gatherer(vertex)] += unit;
            }
        }
    }

    parallelForRuns(vertices.size(), 1U << 16U, [&](std::size_t begin, std::size_t end) {
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            vertices[vertex].normal = smoothNormal(sums[gatherer(vertex)]);
        }
    });
    return vertices;
}

}  // namespace fellwalk
