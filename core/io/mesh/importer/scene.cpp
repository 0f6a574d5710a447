#include "core/io/mesh/importer/scene.h"

#include "core/io/mesh/importer/paint.h"
#include "core/io/mesh/mesh_limits.h"

#include <algorithm>
#include <limits>
#include <span>

namespace fellwalk::importer {
namespace {

/// One use of a mesh by a node.
struct Instance {
    const aiMesh* mesh = nullptr;
    glm::dmat4 transform{1.0};
    std::uint64_t triangles = 0;
};

std::uint64_t countTriangles(const aiMesh* mesh)
{
    std::uint64_t triangles = 0;
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
        triangles += std::max(face.mNumIndices, 2U) - 2;
    }
    return triangles;
}

std::vector<Instance> instancesOf(const aiScene& scene, const glm::dmat4& root)
{
    std::vector<std::uint64_t> triangles(scene.mNumMeshes);
    std::ranges::transform(std::span(scene.mMeshes, scene.mNumMeshes), triangles.begin(), countTriangles);

    std::vector<Instance> instances;
    std::vector<std::pair<const aiNode*, glm::dmat4>> nodes{{scene.mRootNode, root}};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        const auto [node, transform] = nodes[next];
        for (const unsigned number : std::span(node->mMeshes, node->mNumMeshes)) {
            if (triangles[number] > 0) {
                instances.push_back({scene.mMeshes[number], transform, triangles[number]});
            }
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            nodes.emplace_back(child, transform * transformOf(*child));
        }
    }
    return instances;
}

void addFaces(const Instance& instance, std::uint32_t firstVertex, Reply& reply)
{
    const bool isMirrored = glm::determinant(glm::dmat3(instance.transform)) < 0.0;
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(instance.mesh->mFaces, instance.mesh->mNumFaces)) {
        corners.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            corners.push_back(firstVertex + index);
        }
        if (isMirrored && !corners.empty()) {
            std::reverse(corners.begin() + 1, corners.end());
        }
        if (corners.size() > 3) {
            reply.fans.push_back({static_cast<std::uint32_t>(reply.mesh.faces.size()), face.mNumIndices - 2});
        }
        appendFan(corners, reply.mesh.faces);
    }
}

void addGeometry(const Instance& instance, Reply& reply)
{
    const aiMesh& source = *instance.mesh;
    const glm::dmat3 linear(instance.transform);
    const glm::dvec3 shift(instance.transform[3]);
    const auto first = static_cast<std::uint32_t>(reply.mesh.vertices.size());

    glm::dvec3 farthest = glm::abs(shift);
    for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
        const glm::dvec3 offset = linear * glm::dvec3(vertex.x, vertex.y, vertex.z);
        farthest = glm::max(farthest, glm::abs(offset));
        reply.mesh.vertices.push_back(offset + shift);
    }
    const double largest = std::max({farthest.x, farthest.y, farthest.z});
    reply.rounding = std::max(reply.rounding, largest * std::numeric_limits<float>::epsilon() / 2.0);
    addFaces(instance, first, reply);
}

/// assimp gives most formats three vertices to a triangle. Its own step for this is slow, and stops at each mesh.
void mergeEqualVertices(MeshData& mesh)
{
    std::vector<Rgba>& colours = mesh.appearance.vertexColours;
    std::vector<glm::vec2>& coordinates = mesh.appearance.textureCoordinates;
    const auto forEachList = [&](const auto& change) {
        change(mesh.vertices);
        change(colours);
        change(coordinates);
    };

    // Each entry starts as the first vertex at the same position, and ends as the vertex's new number.
    std::vector<std::uint32_t> numbers = weld(mesh.vertices);
    std::uint32_t kept = 0;
    for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
        const std::uint32_t first = numbers[numbers[vertex]];
        const auto agrees = [&](const auto& list) { return list.empty() || list[first] == list[vertex]; };
        if (numbers[vertex] != vertex && agrees(colours) && agrees(coordinates)) {
            numbers[vertex] = first;
            continue;
        }
        forEachList([&](auto& list) {
            if (!list.empty()) {
                list[kept] = list[vertex];
            }
        });
        numbers[vertex] = kept++;
    }

    forEachList([&](auto& list) { list.resize(list.empty() ? 0 : kept); });
    for (FaceIndices& face : mesh.faces) {
        face = {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
    }
}

}  // namespace

Reply flatten(const aiScene& scene)
{
    const Conventions conventions = conventionsOf(scene);
    const std::vector<Instance> instances = instancesOf(scene, conventions.root);

    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;
    for (const Instance& instance : instances) {
        vertices += instance.mesh->mNumVertices;
        faces += instance.triangles;
    }

    Reply reply;
    reply.refusal = sizeFault(vertices, faces);
    if (!reply.refusal.empty()) {
        return reply;
    }

    reply.mesh.up = conventions.up;
    reply.mesh.metresPerUnit = conventions.metresPerUnit;
    reply.mesh.vertices.reserve(vertices);
    reply.mesh.faces.reserve(faces);
    Painter painter(scene, conventions, reply);
    for (const Instance& instance : instances) {
        addGeometry(instance, reply);
        painter.paint(*instance.mesh);
    }
    mergeEqualVertices(reply.mesh);
    return reply;
}

}  // namespace fellwalk::importer
