#include "core/lod/sun_depths.h"

#include "core/support/parallel.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>

namespace fellwalk {
namespace {

constexpr std::uint16_t farthestDepth = std::numeric_limits<std::uint16_t>::max();

// A face is pushed back by this many texels' worth of its slope, and then by a few steps of depth. Any less, and it
// stripes itself with shadow. Any more, and shadows come loose from what casts them.
constexpr float slopeBias = 1.5F;
constexpr float depthBias = 4.0F;

constexpr std::size_t facesPerTask = 256;

/// In texels and steps of depth.
using Corners = std::array<glm::vec3, 3>;

SunDepths emptyMap(const Box& bounds, const glm::dvec3& sun)
{
    const glm::dvec3 level(-sun.y, sun.x, 0.0);
    const glm::dvec3 across = glm::length(level) > 1e-6 ? glm::normalize(level) : glm::dvec3(1.0, 0.0, 0.0);
    glm::dmat3 axes(across, glm::cross(sun, across), -sun);

    glm::dvec3 reach(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        reach[axis] = 0.51 * glm::dot(glm::abs(axes[axis]), bounds.size()) + 1e-6;
        axes[axis] /= reach[axis];
    }
    return {glm::transpose(axes), 2.0 * std::max(reach.x, reach.y) / SunDepths::side,
            std::vector(std::size_t{SunDepths::side} * SunDepths::side, farthestDepth)};
}

std::vector<std::span<const FaceIndices>> tasksOf(const MeshChunks& tree, double error)
{
    std::vector<std::span<const FaceIndices>> tasks;
    for (const MeshChunk* chunk : selectChunks(tree, error)) {
        const auto faces = std::span(tree.faces).subspan(chunk->firstFace, chunk->faceCount);
        for (std::size_t first = 0; first < faces.size(); first += facesPerTask) {
            tasks.push_back(faces.subspan(first, std::min(facesPerTask, faces.size() - first)));
        }
    }
    return tasks;
}

inline glm::vec3 areaNormalOf(const FaceIndices& face, std::span<const MeshVertex> vertices)
{
    const glm::vec3& first = vertices[face[0]].position;
    return glm::cross(vertices[face[1]].position - first, vertices[face[2]].position - first);
}

/// The first row or column whose texels' centres lie beyond a place.
int firstBeyond(float place)
{
    return std::clamp(static_cast<int>(place + 0.5F), 0, SunDepths::side);  // NOLINT(bugprone-incorrect-roundings)
}

float centreOf(int texel)
{
    return static_cast<float>(texel) + 0.5F;
}

void keepNearer(std::uint16_t& texel, float depth)
{
    const auto wanted = static_cast<std::uint16_t>(std::clamp(depth, 0.0F, float{farthestDepth}));
    const std::atomic_ref<std::uint16_t> shared(texel);
    std::uint16_t held = shared.load(std::memory_order_relaxed);
    while (wanted < held && !shared.compare_exchange_weak(held, wanted, std::memory_order_relaxed)) {
    }
}

/// Where a side crosses a row. Two faces that share the side get the same answer, so no light leaks between them.
float crossing(const glm::vec3& low, const glm::vec3& high, float y)
{
    return low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y);
}

void rasterise(Corners corners, float texelsOfSlope, std::span<std::uint16_t> depths)
{
    auto& [low, middle, high] = corners;
    const auto order = [](glm::vec3& a, glm::vec3& b) {
        if (b.y < a.y) {
            std::swap(a, b);
        }
    };
    order(low, middle);
    order(middle, high);
    order(low, middle);

    const glm::vec3 normal = glm::cross(middle - low, high - low);
    if (std::abs(normal.z) < 1e-9F) {
        return;
    }
    const glm::vec2 slope = glm::vec2(normal) / -normal.z;
    const float bias = texelsOfSlope * std::max(std::abs(slope.x), std::abs(slope.y)) + depthBias;

    for (int row = firstBeyond(low.y); row < firstBeyond(high.y); ++row) {
        const float y = centreOf(row);
        const int onLongSide = firstBeyond(crossing(low, high, y));
        const bool isLower = row < firstBeyond(middle.y);
        const int onShortSide = firstBeyond(isLower ? crossing(low, middle, y) : crossing(middle, high, y));

        std::uint16_t* texels = &depths[static_cast<std::size_t>(row) * SunDepths::side];
        const float rowDepth = low.z + bias + slope.y * (y - low.y);
        for (int column = std::min(onLongSide, onShortSide); column < std::max(onLongSide, onShortSide); ++column) {
            keepNearer(texels[column], rowDepth + slope.x * (centreOf(column) - low.x));
        }
    }
}

}  // namespace

SunDepths sunDepthsOf(const MeshChunks& tree, std::span<const MeshVertex> vertices, const Box& bounds,
                      const glm::dvec3& sun)
{
    SunDepths map = emptyMap(bounds, sun);
    const glm::mat3 toClip(map.toClip);
    const glm::vec3 halfSize = glm::vec3(SunDepths::side, SunDepths::side, farthestDepth) / 2.0F;
    const auto onMap = [&](std::uint32_t vertex) { return (toClip * vertices[vertex].position + 1.0F) * halfSize; };

    const std::vector<std::span<const FaceIndices>> tasks = tasksOf(tree, map.texelSize / 2.0);

    // From above a sheet, a ray to the sun can enter the ground only by a face that is turned away from the sun. Those
    // are few, and need no bias, since they are dark anyway.
    const bool isSheet = tree.isSheet;
    const glm::vec3 towardsSun(sun);
    parallelForRuns(tasks.size(), 1 + tasks.size() / 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t task = begin; task < end; ++task) {
            for (const FaceIndices& face : tasks[task]) {
                if (!isSheet || glm::dot(areaNormalOf(face, vertices), towardsSun) < 0.0F) {
                    rasterise({onMap(face[0]), onMap(face[1]), onMap(face[2])}, isSheet ? 0.0F : slopeBias, map.depths);
                }
            }
        }
    });
    return map;
}

}  // namespace fellwalk
