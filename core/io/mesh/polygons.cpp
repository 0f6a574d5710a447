#include "core/io/mesh/polygons.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

// Clipping ears takes time as the square of the corners, or worse. Larger polygons keep their fans.
constexpr std::size_t mostCorners = 2000;

struct Corner {
    std::uint32_t vertex = 0;
    glm::dvec2 place{};  ///< In the polygon's plane, where it winds anticlockwise.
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

/// An outline that crosses itself runs out of ears, and from then on is cut wherever the search stands.
void clipEars(std::vector<Corner> outline, std::span<FaceIndices> faces)
{
    std::size_t tip = 0;
    bool hasEars = true;
    const auto at = [&](std::size_t step) -> const Corner& { return outline[(tip + step) % outline.size()]; };
    for (FaceIndices& face : faces) {
        for (std::size_t tried = 0; hasEars && !isEar(at(0), at(1), at(2), outline); ++tip) {
            hasEars = ++tried < outline.size();
        }
        face = {at(0).vertex, at(1).vertex, at(2).vertex};
        tip = (tip + 1) % outline.size();
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
    }
}

void mend(std::span<FaceIndices> fan, const std::vector<glm::dvec3>& vertices)
{
    glm::dvec3 normal(0.0);
    for (const FaceIndices& face : fan) {
        normal += areaOf(face, vertices);
    }
    const auto isFolded = [&](const FaceIndices& face) { return glm::dot(areaOf(face, vertices), normal) < 0.0; };
    if (fan.size() < mostCorners && std::ranges::any_of(fan, isFolded)) {
        clipEars(outlineOf(fan, normal, vertices), fan);
    }
}

}  // namespace

void mendConcaveFans(MeshData& mesh, std::span<const Fan> fans, const Progress& progress)
{
    parallelForRuns(fans.size(), 4096, [&](std::size_t begin, std::size_t end) {
        progress.report("Cutting polygons", static_cast<double>(begin) / static_cast<double>(fans.size()));
        for (const Fan& fan : fans.subspan(begin, end - begin)) {
            mend(std::span(mesh.faces).subspan(fan.firstFace, fan.faceCount), mesh.vertices);
        }
    });
}

void applyCornerCoordinates(MeshData& mesh, std::span<const FaceIndices> corners, std::span<const glm::vec2> coordinates)
{
    std::vector<glm::vec2>& assigned = mesh.appearance.textureCoordinates;
    std::vector<Rgba>& colours = mesh.appearance.vertexColours;
    assigned.assign(mesh.vertices.size(), glm::vec2(0.0F));

    // Each vertex heads a chain of its copies. A few are searched, which is enough for any seam.
    constexpr std::uint32_t unused = ~0U;
    constexpr std::uint32_t last = unused - 1;
    constexpr int longestSearch = 16;
    std::vector<std::uint32_t> nextCopy(mesh.vertices.size(), unused);

    const auto vertexWith = [&](std::uint32_t original, const glm::vec2& wanted) {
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

        const auto copy = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(mesh.vertices[original]);
        assigned.push_back(wanted);
        if (!colours.empty()) {
            colours.push_back(colours[original]);
        }
        nextCopy.push_back(std::exchange(nextCopy[original], copy));
        return copy;
    };

    for (std::size_t face = 0; face < corners.size(); ++face) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t index = corners[face][corner];
            std::uint32_t& vertex = mesh.faces[face][corner];
            vertex = vertexWith(vertex, index < coordinates.size() ? coordinates[index] : glm::vec2(0.0F));
        }
    }
}

}  // namespace fellwalk
