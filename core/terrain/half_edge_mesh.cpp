#include "core/terrain/half_edge_mesh.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/prefetch.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace fellwalk {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

std::uint64_t hashOf(const glm::dvec3& position)
{
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double withoutNegativeZero = position[axis] + 0.0;
        hash = (hash ^ std::bit_cast<std::uint64_t>(withoutNegativeZero)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return hash * 0x9E3779B97F4A7C15U >> 32U;
}

/// A half-edge, filed under the lower-numbered of its two welded vertices.
struct FiledEdge {
    std::uint32_t key;  ///< Twice the other vertex, and one more if it leads there. Bit fields would be slower.
    std::uint32_t halfEdge;

    [[nodiscard]] std::uint32_t otherVertex() const { return key / 2; }
};

struct EdgeFile {
    ScratchVector<FiledEdge> edges;
    ScratchVector<std::uint32_t> ends;  ///< Where each vertex's run of edges ends.
};

/// Calls `visit(from, to, halfEdge)` for the sides of each face that has three distinct corners.
template <typename Visitor>
void forEachSide(std::span<const FaceIndices> faces, std::span<const std::uint32_t> welded, const Visitor& visit)
{
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        const std::uint32_t a = welded[faces[face][0]];
        const std::uint32_t b = welded[faces[face][1]];
        const std::uint32_t c = welded[faces[face][2]];
        if (a != b && b != c && c != a) {
            visit(a, b, 3 * face);
            visit(b, c, 3 * face + 1);
            visit(c, a, 3 * face + 2);
        }
    }
}

/// A counting sort, which brings the halves of each edge together in linear time.
EdgeFile fileEdges(std::span<const FaceIndices> faces, std::span<const std::uint32_t> welded)
{
    EdgeFile file{{}, ScratchVector<std::uint32_t>(welded.size() + 1)};
    forEachSide(faces, welded,
                [&](std::uint32_t from, std::uint32_t to, std::uint32_t) { ++file.ends[std::min(from, to)]; });
    std::exclusive_scan(file.ends.begin(), file.ends.end(), file.ends.begin(), 0U);

    file.edges.resize(file.ends.back());
    forEachSide(faces, welded, [&](std::uint32_t from, std::uint32_t to, std::uint32_t halfEdge) {
        file.edges[file.ends[std::min(from, to)]++] = {from < to ? 2 * to + 1 : 2 * from, halfEdge};
    });
    return file;
}

void pairEdgesOfVertex(std::span<FiledEdge> edges, std::span<std::uint32_t> twins, MeshFlaws& flaws)
{
    std::ranges::sort(edges, {}, [](const FiledEdge& edge) { return edge.key; });
    while (!edges.empty()) {
        std::size_t halves = 1;
        while (halves < edges.size() && edges[halves].otherVertex() == edges[0].otherVertex()) {
            ++halves;
        }

        if (halves == 1) {
            ++flaws.boundaryEdges;
        } else if (halves > 2) {
            ++flaws.nonManifoldEdges;
        } else if (edges[0].key == edges[1].key) {
            ++flaws.misWoundEdges;
        } else {
            twins[edges[0].halfEdge] = edges[1].halfEdge;
            twins[edges[1].halfEdge] = edges[0].halfEdge;
        }
        edges = edges.subspan(halves);
    }
}

Box boundsOfUsed(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces)
{
    std::vector<char> isUsed(vertices.size());
    for (const FaceIndices& face : faces) {
        for (const std::uint32_t vertex : face) {
            isUsed[vertex] = 1;
        }
    }

    Box bounds;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (isUsed[vertex] != 0) {
            bounds.include(vertices[vertex]);
        }
    }
    return bounds;
}

}  // namespace

std::vector<std::uint32_t> weld(std::span<const glm::dvec3> vertices)
{
    constexpr std::uint32_t lookAhead = 16;
    ScratchVector<std::uint32_t> slots(std::bit_ceil(2 * vertices.size() + 1), none);
    const std::size_t mask = slots.size() - 1;

    std::vector<std::uint32_t> firsts(vertices.size());
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        prefetch(slots[hashOf(vertices[std::min<std::size_t>(vertex + lookAhead, vertices.size() - 1)]) & mask]);
        std::size_t slot = hashOf(vertices[vertex]) & mask;
        while (slots[slot] != none && vertices[slots[slot]] != vertices[vertex]) {
            slot = (slot + 1) & mask;
        }
        if (slots[slot] == none) {
            slots[slot] = vertex;
        }
        firsts[vertex] = slots[slot];
    }
    return firsts;
}

HalfEdgeMesh::HalfEdgeMesh(std::vector<glm::dvec3> vertices, std::vector<FaceIndices> faces)
    : m_vertices(std::move(vertices)), m_faces(std::move(faces))
{
    parallelFor(2, [&](std::size_t job) {
        if (job == 0) {
            pairTwins();
        } else {
            m_bounds = boundsOfUsed(m_vertices, m_faces);
            m_bvh = Bvh(m_vertices, m_faces, m_bounds);
        }
    });
}

void HalfEdgeMesh::pairTwins()
{
    EdgeFile file = fileEdges(m_faces, weld(m_vertices));

    m_twins = largeVector(3 * m_faces.size(), none);
    std::uint32_t start = 0;
    for (const std::uint32_t end : file.ends) {
        pairEdgesOfVertex(std::span(file.edges).subspan(start, end - start), m_twins, m_flaws);
        start = end;
    }

    for (const auto& [a, b, c] : m_faces) {
        if (Triangle{{m_vertices[a], m_vertices[b], m_vertices[c]}}.areaNormal() == glm::dvec3(0.0)) {
            ++m_flaws.zeroAreaFaces;
        }
    }
}

std::size_t HalfEdgeMesh::topologyBytes() const
{
    return m_faces.size() * sizeof(FaceIndices) + m_twins.size() * sizeof(std::uint32_t) + m_bvh.bytes();
}

Triangle HalfEdgeMesh::triangle(FaceId face) const
{
    const FaceIndices& corners = m_faces[static_cast<std::size_t>(face)];
    return {{m_vertices[corners[0]], m_vertices[corners[1]], m_vertices[corners[2]]}};
}

std::optional<EdgeId> HalfEdgeMesh::across(EdgeId edge) const
{
    const std::uint32_t twin = m_twins[3 * static_cast<std::size_t>(edge.face) + static_cast<std::size_t>(edge.side)];
    if (twin == none) {
        return std::nullopt;
    }
    return EdgeId{FaceId{twin / 3}, static_cast<int>(twin % 3)};
}

std::optional<SurfacePoint> HalfEdgeMesh::groundBelow(const glm::dvec3& point) const
{
    return searchForGroundBelow(point);
}

std::optional<IndexedTriangles> HalfEdgeMesh::indexedTriangles() const
{
    return IndexedTriangles{m_vertices, m_faces, m_bvh.spatialOrder(), m_flaws.misWoundEdges == 0};
}

void HalfEdgeMesh::forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const
{
    const SlabTest slabs(swept);
    double limit = 1.0;
    m_bvh.search(swept, [&](std::span<const std::uint32_t> leaf) {
        // All are fetched and judged before any is visited, so that their waits for memory overlap.
        std::array<bool, Bvh::leafSize> isTouched{};
        for (std::size_t index = 0; index < leaf.size(); ++index) {
            isTouched[index] = !slabs.overlap(triangle(FaceId{leaf[index]}).bounds(), limit).isEmpty();
        }
        for (std::size_t index = 0; index < leaf.size(); ++index) {
            if (isTouched[index]) {
                limit = std::min(limit, visit(FaceId{leaf[index]}, triangle(FaceId{leaf[index]})));
            }
        }
        return limit;
    });
}

}  // namespace fellwalk
