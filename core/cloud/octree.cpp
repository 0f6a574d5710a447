#include "core/cloud/octree.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

// More, and a near leaf that is mostly out of sight takes a slow machine's whole frame. Fewer, and the copies in the
// nodes above take more memory.
constexpr std::size_t mostLeafPoints = 8192;

// By then a cube is as small as a float can tell, and its points are one and the same.
constexpr int deepestLevel = 24;

// Voxels along a cube's side. A leaf is thinned at each of these, and the first is what it gives to its parent.
constexpr std::array leafVoxels{8, 16, 32, 64};

// A level of detail that saves less than this is not worth a node.
constexpr double leastThinning = 1.5;

// With fewer points in a voxel, some voxels on a surface are empty by chance, and their count understates its area.
constexpr double pointsToFillVoxels = 2.5;

struct Cube {
    glm::vec3 low{};
    float side = 0.0F;

    [[nodiscard]] Cube octant(std::size_t number) const
    {
        const glm::vec3 corner(number & 1U, number >> 1U & 1U, number >> 2U);
        return {low + corner * side / 2.0F, side / 2.0F};
    }
};

/// A tree, whose root's first `coarseCount` points are what it gives to its parent.
struct Subtree {
    CloudNode root;
    std::size_t coarseCount = 0;
};

Box boundsOf(std::span<const CloudPoint> points)
{
    glm::vec3 low = points.front().position;
    glm::vec3 high = low;
    for (const CloudPoint& point : points) {
        low = glm::min(low, point.position);
        high = glm::max(high, point.position);
    }
    return {low, high};
}

/// Moves one point from each voxel to the front, and returns how many. Those that an earlier call with fewer voxels put
/// there stay, so each level of detail is the start of the next.
std::size_t thin(std::span<CloudPoint> points, const Cube& cube, int voxels)
{
    const auto side = static_cast<std::size_t>(voxels);
    std::vector<bool> isTaken(side * side * side, false);
    const float scale = static_cast<float>(voxels) / cube.side;

    std::size_t kept = 0;
    for (CloudPoint& point : points) {
        const glm::uvec3 voxel(glm::clamp((point.position - cube.low) * scale, 0.0F, static_cast<float>(voxels - 1)));
        const std::size_t place = (voxel.z * side + voxel.y) * side + voxel.x;
        if (!isTaken[place]) {
            isTaken[place] = true;
            std::swap(point, points[kept++]);
        }
    }
    return kept;
}

Subtree buildLeaf(std::span<CloudPoint> points, const Cube& cube)
{
    const auto total = static_cast<double>(points.size());
    std::array<std::size_t, leafVoxels.size()> counts{};
    CloudNode node{boundsOf(points), points, 0.0, {}, {}};
    for (std::size_t level = 0; level < leafVoxels.size(); ++level) {
        counts[level] = thin(points, cube, leafVoxels[level]);
        const double pointsInVoxel = total / static_cast<double>(counts[level]);
        if (level == 0 || pointsInVoxel >= pointsToFillVoxels) {
            node.spacing = static_cast<double>(cube.side) / leafVoxels[level] / std::sqrt(pointsInVoxel);
        }
    }

    for (std::size_t level = leafVoxels.size() - 1; level > 0; --level) {
        if (leastThinning * static_cast<double>(counts[level]) < static_cast<double>(node.points.size())) {
            const double voxel = static_cast<double>(cube.side) / leafVoxels[level];
            CloudNode coarser{node.bounds, points.first(counts[level]), std::max(voxel, node.spacing), {}, {}};
            coarser.children.push_back(std::move(node));
            node = std::move(coarser);
        }
    }
    return {std::move(node), counts.front()};
}

/// In the order of Cube::octant.
std::array<std::span<CloudPoint>, 8> splitIntoOctants(std::span<CloudPoint> points, const Cube& cube)
{
    const glm::vec3 centre = cube.low + cube.side / 2.0F;
    std::array<std::span<CloudPoint>, 8> octants{points};
    for (int axis = 2; axis >= 0; --axis) {
        const std::size_t step = std::size_t{1} << axis;
        const auto isLow = [axis, middle = centre[axis]](const CloudPoint& point) {
            return point.position[axis] < middle;
        };
        for (std::size_t first = 0; first < octants.size(); first += 2 * step) {
            const std::span<CloudPoint> both = octants[first];
            const auto border = std::partition(both.begin(), both.end(), isLow);
            octants[first] = {both.begin(), border};
            octants[first + step] = {border, both.end()};
        }
    }
    return octants;
}

Subtree buildSubtree(std::span<CloudPoint> points, const Cube& cube, int level, FunctionRef<void(std::size_t)> onPlaced)
{
    if (points.size() <= mostLeafPoints || level == deepestLevel) {
        onPlaced(points.size());
        return buildLeaf(points, cube);
    }

    onPlaced(0);
    const std::array octants = splitIntoOctants(points, cube);
    std::array<Subtree, 8> parts;
    parallelFor(parts.size(), [&](std::size_t number) {
        if (!octants[number].empty()) {
            parts[number] = buildSubtree(octants[number], cube.octant(number), level + 1, onPlaced);
        }
    });

    CloudNode node;
    for (Subtree& part : parts) {
        if (part.coarseCount > 0) {
            const std::span<const CloudPoint> coarse = part.root.points.first(part.coarseCount);
            node.copies.insert(node.copies.end(), coarse.begin(), coarse.end());
            node.bounds.enclose(part.root.bounds);
            node.children.push_back(std::move(part.root));
        }
    }
    node.copies.shrink_to_fit();
    node.points = node.copies;
    node.spacing = static_cast<double>(cube.side) / (2 * leafVoxels.front());
    const std::size_t coarseCount = thin(node.copies, cube, leafVoxels.front());
    return {std::move(node), coarseCount};
}

}  // namespace

CloudNode buildOctree(std::span<CloudPoint> points, FunctionRef<void(std::size_t)> onPlaced)
{
    constexpr double smallestSide = 1e-3;
    const Box bounds = boundsOf(points);
    const glm::dvec3 size = bounds.size();
    const Cube cube{bounds.low, static_cast<float>(std::max({size.x, size.y, size.z, smallestSide}))};
    return buildSubtree(points, cube, 0, onPlaced).root;
}

}  // namespace fellwalk
