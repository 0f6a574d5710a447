#include "core/io/mesh/polygons.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

// Clipping ears takes time as the square of the corners: about a second for this many.
constexpr std::size_t mostCorners = 10'000;

struct Corner {
    std::uint32_t vertex = 0;
    glm::dvec2 place{};  ///< In the polygon's plane, where it winds anticlockwise.
    bool isEar = false;
};

glm::dvec3 areaOf(const FaceIndices& face, const std::vector<glm::dvec3>& vertices)
{
    return glm::cross(vertices[face[1]] - vertices[face[0]], vertices[face[2]] - vertices[face[0]]);
}

double turn(const Corner& a, const Corner& b, const Corner& c)
{
    const glm::dvec2 first = b.place - a.place;
    const glm::dvec2 second = c.place - a.place;
    return first.x * second.y - first.y * second.x;
}

std::vector<Corner> outlineOf(std::span<const FaceIndices> fan, const glm::dvec3& normal,
                              const std::vector<glm::dvec3>& vertices)
{
    const glm::dvec3 aside = std::abs(normal.x) > std::abs(normal.z) ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
    const glm::dvec3 right = glm::normalize(glm::cross(aside, normal));
    const glm::dvec3 ahead = glm::cross(glm::normalize(normal), right);

    std::vector<Corner> outline;
    const auto add = [&](std::uint32_t vertex) {
        const glm::dvec3 offset = vertices[vertex] - vertices[fan[0][0]];
        outline.push_back({vertex, {glm::dot(offset, right), glm::dot(offset, ahead)}});
    };
    add(fan[0][0]);
    add(fan[0][1]);
    for (const FaceIndices& face : fan) {
        add(face[2]);
    }
    return outline;
}

bool isEar(const Corner& a, const Corner& b, const Corner& c, const std::vector<Corner>& outline)
{
    const auto intrudes = [&](const Corner& other) {
        const bool isShared = other.place == a.place || other.place == b.place || other.place == c.place;
        return !isShared && turn(a, b, other) >= 0.0 && turn(b, c, other) >= 0.0 && turn(c, a, other) >= 0.0;
    };
    return turn(a, b, c) > 0.0 && std::ranges::none_of(outline, intrudes);
}

/// Clipping an ear changes only whether its two neighbours are ears (O'Rourke, "Computational Geometry in C", 1.6).
/// An outline that crosses itself runs out of them, and is then cut at its first corner.
void clipEars(std::vector<Corner> outline, std::span<FaceIndices> faces)
{
    const auto before = [&](std::size_t corner) { return (corner + outline.size() - 1) % outline.size(); };
    const auto after = [&](std::size_t corner) { return (corner + 1) % outline.size(); };
    const auto judge = [&](std::size_t corner) {
        outline[corner].isEar = isEar(outline[before(corner)], outline[corner], outline[after(corner)], outline);
    };

    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        judge(corner);
    }
    for (FaceIndices& face : faces) {
        const auto ear = std::ranges::find(outline, true, &Corner::isEar);
        const std::size_t tip = static_cast<std::size_t>(ear - outline.begin()) % outline.size();
        face = {outline[before(tip)].vertex, outline[tip].vertex, outline[after(tip)].vertex};
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
        judge(tip % outline.size());
        judge(before(tip));
    }
}

bool isConcave(std::span<const FaceIndices> fan, const glm::dvec3& normal, const std::vector<glm::dvec3>& vertices)
{
    return std::ranges::any_of(fan,
                               [&](const FaceIndices& face) { return glm::dot(areaOf(face, vertices), normal) < 0.0; });
}

glm::dvec3 normalOf(std::span<const FaceIndices> fan, const std::vector<glm::dvec3>& vertices)
{
    glm::dvec3 normal(0.0);
    for (const FaceIndices& face : fan) {
        normal += areaOf(face, vertices);
    }
    return normal;
}

std::uint32_t addCopyOf(std::uint32_t vertex, MeshData& mesh)
{
    const auto copyIn = [&](auto& list) {
        if (!list.empty()) {
            list.push_back(list[vertex]);
        }
    };
    copyIn(mesh.vertices);
    copyIn(mesh.appearance.vertexColours);
    copyIn(mesh.appearance.textureCoordinates);
    return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
}

/// `assigned` is one of the mesh's own lists.
template <typename Value>
void applyCornerValues(MeshData& mesh, std::vector<Value>& assigned, CornerValues<Value> valueAt)
{
    assigned.assign(mesh.vertices.size(), Value(0));

    // Each vertex heads a chain of its copies. A few are searched, which is enough for any seam.
    constexpr std::uint32_t unused = ~0U;
    constexpr std::uint32_t last = unused - 1;
    constexpr int longestSearch = 16;
    std::vector<std::uint32_t> nextCopy(mesh.vertices.size(), unused);

    const auto vertexWith = [&](std::uint32_t original, const Value& wanted) {
        if (nextCopy[original] == unused) {
            nextCopy[original] = last;
            assigned[original] = wanted;
            return original;
        }
        std::uint32_t vertex = original;
        for (int step = 0; step < longestSearch && vertex != last; ++step, vertex = nextCopy[vertex]) {
            if (assigned[vertex] == wanted) {
                return vertex;
            }
        }

        const std::uint32_t copy = addCopyOf(original, mesh);
        assigned[copy] = wanted;
        nextCopy.push_back(std::exchange(nextCopy[original], copy));
        return copy;
    };

    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            mesh.faces[face][corner] = vertexWith(mesh.faces[face][corner], valueAt(face, corner));
        }
    }
}

}  // namespace

std::vector<Fan> gatherFaces(std::vector<CutPolygons> parts, MeshData& mesh, const Import& import)
{
    std::size_t faceCount = 0;
    for (const CutPolygons& part : parts) {
        faceCount += part.faces.size();
    }
    checkMeshSize(mesh.vertices.size(), faceCount, import);
    reserveLarge(mesh.faces, faceCount);

    std::vector<Fan> fans;
    for (CutPolygons& part : parts) {
        for (const Fan& fan : part.fans) {
            fans.push_back({static_cast<std::uint32_t>(mesh.faces.size()) + fan.firstFace, fan.faceCount});
        }
        mesh.faces.insert(mesh.faces.end(), part.faces.begin(), part.faces.end());
        returnPages(std::as_writable_bytes(std::span(part.faces)));
        part = {};
    }
    return fans;
}

void mendConcaveFans(MeshData& mesh, std::span<const Fan> fans, const Import& import)
{
    parallelForRuns(fans.size(), 4096, [&](std::size_t begin, std::size_t end) {
        for (const Fan& fan : fans.subspan(begin, end - begin)) {
            const std::span faces = std::span(mesh.faces).subspan(fan.firstFace, fan.faceCount);
            const glm::dvec3 normal = normalOf(faces, mesh.vertices);
            if (!isConcave(faces, normal, mesh.vertices)) {
                continue;
            }
            if (faces.size() + 2 > mostCorners) {
                import.refuse("a concave polygon has " + formatCount(faces.size() + 2) +
                              " corners, over the limit of " + formatCount(mostCorners) +
                              ". Export the mesh as triangles.");
            }
            import.progress.report("Cutting polygons", static_cast<double>(begin) / static_cast<double>(fans.size()));
            clipEars(outlineOf(faces, normal, mesh.vertices), faces);
        }
    });
}

void applyCornerCoordinates(MeshData& mesh, CornerValues<glm::vec2> coordinatesAt)
{
    applyCornerValues(mesh, mesh.appearance.textureCoordinates, coordinatesAt);
}

void applyCornerColours(MeshData& mesh, CornerValues<Rgba> colourAt)
{
    applyCornerValues(mesh, mesh.appearance.vertexColours, colourAt);
}

}  // namespace fellwalk
