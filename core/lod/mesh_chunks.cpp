#include "core/lod/mesh_chunks.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <span>

namespace fellwalk {
namespace {

// Smaller leaves follow the view more closely, and cost more draw calls and more locked borders.
constexpr std::uint32_t mostLeafFaces = 1024;

/// Starts a tree for each material, and lists its faces in spatial order.
MeshChunks rootsOf(const Terrain& terrain)
{
    const IndexedTriangles mesh = *terrain.surface->indexedTriangles();
    const std::span<const std::uint16_t> materials =
        terrain.appearance ? terrain.appearance->faceMaterials : std::span<const std::uint16_t>();
    const auto materialOf = [&](std::uint32_t face) { return materials.empty() ? std::uint16_t{0} : materials[face]; };

    std::span<const std::uint32_t> order = mesh.spatialOrder;
    std::vector<std::uint32_t> byMaterial;
    if (!std::ranges::is_sorted(order, {}, materialOf)) {
        byMaterial.assign(order.begin(), order.end());
        std::ranges::stable_sort(byMaterial, {}, materialOf);
        order = byMaterial;
    }

    MeshChunks tree;
    reserveLarge(tree.faces, order.size());
    for (const std::uint32_t face : order) {
        if (tree.chunks.empty() || tree.chunks.back().material != materialOf(face)) {
            tree.chunks.push_back({{}, static_cast<std::uint32_t>(tree.faces.size()), 0, 0, materialOf(face)});
        }
        ++tree.chunks.back().faceCount;
        tree.faces.push_back(mesh.faces[face]);
    }
    tree.rootCount = tree.chunks.size();
    return tree;
}

bool isOneSheet(const IndexedTriangles& mesh, const Box& bounds)
{
    double area = 0.0;
    for (const auto& [a, b, c] : mesh.faces) {
        const double planArea =
            glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]).z / 2.0;
        if (planArea < 0.0) {
            return false;
        }
        area += planArea;
    }
    return std::abs(area - bounds.size().x * bounds.size().y) < 1e-9 * area;
}

Box boundsOf(std::span<const FaceIndices> faces, std::span<const glm::dvec3> vertices)
{
    Box bounds;
    for (const FaceIndices& face : faces) {
        for (const std::uint32_t vertex : face) {
            bounds.include(vertices[vertex]);
        }
    }
    return bounds;
}

/// Puts the faces on one side of the middle before those on the other.
void partitionAcross(std::span<FaceIndices> faces, std::span<const glm::dvec3> vertices)
{
    const glm::dvec3 size = boundsOf(faces, vertices).size();
    const int level = size.x > size.y ? 0 : 1;
    const int axis = size.z > size[level] ? 2 : level;
    std::ranges::nth_element(faces, faces.begin() + std::ssize(faces) / 2, {}, [&](const FaceIndices& face) {
        return vertices[face[0]][axis] + vertices[face[1]][axis] + vertices[face[2]][axis];
    });
}

void addHalves(MeshChunks& tree, std::size_t index)
{
    const MeshChunk whole = tree.chunks[index];
    const std::uint32_t half = whole.faceCount / 2;
    tree.chunks[index].firstHalf = static_cast<std::uint32_t>(tree.chunks.size());
    tree.chunks.push_back({{}, whole.firstFace, half, 0, whole.material});
    tree.chunks.push_back({{}, whole.firstFace + half, whole.faceCount - half, 0, whole.material});
}

/// The angle that a chunk with these bounds may stray by.
using AngleFor = FunctionRef<double(const Box&)>;

void select(const MeshChunks& tree, const MeshChunk& chunk, const View& view, AngleFor angle,
            std::vector<const MeshChunk*>& chosen)
{
    const Visibility visibility = view.visibility(chunk.bounds);
    if (visibility == Visibility::Outside) {
        return;
    }

    // A chunk that is no simpler than its halves is worth dividing all the same, for the order and the culling.
    const double error =
        chunk.error * std::max(view.exaggeration(), 1.0) + view.curve().sagOver(glm::length(chunk.bounds.size()));
    if (chunk.firstHalf == 0 || (chunk.error > 0.0F && error < angle(chunk.bounds) * view.distance(chunk.bounds))) {
        chosen.push_back(&chunk);
        return;
    }

    const MeshChunk* halves = &tree.chunks[chunk.firstHalf];
    const int nearer = view.distance(halves[0].bounds) <= view.distance(halves[1].bounds) ? 0 : 1;
    select(tree, halves[nearer], view, angle, chosen);
    select(tree, halves[1 - nearer], view, angle, chosen);
}

std::vector<const MeshChunk*> selectFromRoots(const MeshChunks& tree, const View& view, AngleFor angle)
{
    std::vector<const MeshChunk*> chosen;
    for (std::size_t root = 0; root < tree.rootCount; ++root) {
        select(tree, tree.chunks[root], view, angle, chosen);
    }
    return chosen;
}

}  // namespace

MeshChunks cutIntoChunks(const Terrain& terrain, Cut cut)
{
    MeshChunks tree = rootsOf(terrain);
    tree.isSheet = isOneSheet(*terrain.surface->indexedTriangles(), terrain.surface->bounds());
    const std::span<const glm::dvec3> vertices = terrain.surface->indexedTriangles()->vertices;

    for (std::size_t begin = 0; begin < tree.chunks.size();) {
        const std::size_t end = tree.chunks.size();
        parallelFor(end - begin, [&](std::size_t offset) {
            MeshChunk& chunk = tree.chunks[begin + offset];
            const std::span<FaceIndices> faces(&tree.faces[chunk.firstFace], chunk.faceCount);
            if (chunk.faceCount <= mostLeafFaces) {
                chunk.bounds = boundsOf(faces, vertices);
            } else if (cut == Cut::Compact) {
                partitionAcross(faces, vertices);
            }
        });
        for (; begin < end; ++begin) {
            if (tree.chunks[begin].faceCount > mostLeafFaces) {
                addHalves(tree, begin);
            }
        }
    }

    for (auto chunk = tree.chunks.rbegin(); chunk != tree.chunks.rend(); ++chunk) {
        if (chunk->firstHalf != 0) {
            chunk->bounds = tree.chunks[chunk->firstHalf].bounds;
            chunk->bounds.enclose(tree.chunks[chunk->firstHalf + 1].bounds);
        }
    }
    return tree;
}

std::vector<const MeshChunk*> selectChunks(const MeshChunks& tree, const View& view, double angle)
{
    return selectFromRoots(tree, view, [angle](const Box& /*bounds*/) { return angle; });
}

std::vector<const MeshChunk*> selectChunksWithin(const MeshChunks& tree, const View& view, double pixels)
{
    return selectFromRoots(tree, view, [&](const Box& bounds) { return view.angleWithin(pixels, bounds); });
}

std::vector<const MeshChunk*> selectChunks(const MeshChunks& tree, double error)
{
    std::vector<const MeshChunk*> open;
    open.reserve(tree.rootCount);
    for (std::size_t root = 0; root < tree.rootCount; ++root) {
        open.push_back(&tree.chunks[root]);
    }

    std::vector<const MeshChunk*> chosen;
    while (!open.empty()) {
        const MeshChunk* chunk = open.back();
        open.pop_back();
        if (chunk->error <= error) {
            chosen.push_back(chunk);
        } else {
            open.push_back(&tree.chunks[chunk->firstHalf]);
            open.push_back(&tree.chunks[chunk->firstHalf + 1]);
        }
    }
    return chosen;
}

}  // namespace fellwalk
