#include "core/cloud/point_cloud.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <atomic>

namespace fellwalk {
namespace {

// A lone bird, or a wire, has no neighbours to reach out to. It is given at most this many times the usual spacing.
constexpr double widestSpacing = 2.5;

/// From the second to the ninety-eighth percentile, so that a few strays do not flatten a ramp of colours.
Interval usualRange(std::vector<double> values)
{
    std::ranges::sort(values);
    const std::size_t strays = values.size() / 50;
    return {values[strays], values[values.size() - 1 - strays]};
}

CloudContents contentsOf(std::span<const CloudPoint> points)
{
    CloudContents contents;
    for (const CloudPoint& point : points) {
        contents.classes[point.classification] = true;
        contents.hasColours = contents.hasColours || point.colour != 0;
    }

    constexpr std::size_t sampleSize = 10'000;
    std::vector<double> intensities;
    std::vector<double> heights;
    for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / sampleSize) {
        intensities.push_back(unpackIntensity(points[index].intensity));
        heights.push_back(points[index].position.z);
    }
    contents.intensities = usualRange(std::move(intensities));
    contents.heights = usualRange(std::move(heights));
    return contents;
}

/// The median over the points, and not over the leaves.
double medianSpacing(const PointCloud& cloud)
{
    std::vector<std::pair<double, std::size_t>> leaves;
    cloud.descend(allPointGroups, [&](const CloudNode& node) {
        if (node.children.empty()) {
            leaves.emplace_back(node.spacing, node.points.size());
        }
        return true;
    });
    std::ranges::sort(leaves);

    auto leaf = leaves.begin();
    for (std::size_t passed = leaf->second; 2 * passed < cloud.count(); passed += leaf->second) {
        ++leaf;
    }
    return leaf->first;
}

void limitLeafSpacing(CloudNode& node, double widest)
{
    if (node.children.empty()) {
        node.spacing = std::min(node.spacing, widest);
    }
    for (CloudNode& child : node.children) {
        limitLeafSpacing(child, widest);
    }
}

void descendFrom(const CloudNode& node, FunctionRef<bool(const CloudNode&)> visit)
{
    if (visit(node)) {
        for (const CloudNode& child : node.children) {
            descendFrom(child, visit);
        }
    }
}

}  // namespace

PointCloud::PointCloud(std::vector<CloudPoint> points, const Progress& progress)
    : m_points(std::move(points)), m_contents(contentsOf(m_points))
{
    constexpr std::string_view stage = "Sorting points";
    auto rest = m_points.begin();
    for (std::size_t group = 0; group < pointGroupCount; ++group) {
        progress.report(stage, 0.0);
        const auto end = std::partition(rest, m_points.end(), [group](const CloudPoint& point) {
            return groupOf(point.classification) == static_cast<PointGroup>(group);
        });
        m_groups[group] = {rest, end};
        rest = end;
    }

    std::atomic<std::size_t> placed = 0;
    const auto onPlaced = [&](std::size_t more) {
        progress.report(stage, static_cast<double>(placed += more) / static_cast<double>(count()));
    };
    parallelFor(pointGroupCount, [&](std::size_t group) {
        if (!m_groups[group].empty()) {
            m_roots[group] = buildOctree(m_groups[group], onPlaced);
        }
    });

    for (const CloudNode* root : roots(allPointGroups)) {
        m_bounds.enclose(root->bounds);
    }
    m_spacing = medianSpacing(*this);
    for (CloudNode& root : m_roots) {
        limitLeafSpacing(root, widestSpacing * m_spacing);
    }
}

std::size_t PointCloud::count(const PointGroups& groups) const
{
    std::size_t total = 0;
    for (std::size_t group = 0; group < pointGroupCount; ++group) {
        total += groups[group] ? m_groups[group].size() : 0;
    }
    return total;
}

std::vector<const CloudNode*> PointCloud::roots(const PointGroups& groups) const
{
    std::vector<const CloudNode*> found;
    for (std::size_t group = 0; group < pointGroupCount; ++group) {
        if (groups[group] && !m_groups[group].empty()) {
            found.push_back(&m_roots[group]);
        }
    }
    return found;
}

void PointCloud::descend(const PointGroups& groups, FunctionRef<bool(const CloudNode&)> visit) const
{
    for (const CloudNode* root : roots(groups)) {
        descendFrom(*root, visit);
    }
}

void PointCloud::forEachRun(const PointGroups& groups, const Box& box,
                            FunctionRef<void(std::span<const CloudPoint>)> visit) const
{
    descend(groups, [&](const CloudNode& node) {
        const bool isNear = node.bounds.overlaps(box);
        if (isNear && node.children.empty()) {
            visit(node.points);
        }
        return isNear;
    });
}

std::size_t PointCloud::bytes() const
{
    std::size_t total = m_points.capacity() * sizeof(CloudPoint);
    descend(allPointGroups, [&](const CloudNode& node) {
        total += node.copies.capacity() * sizeof(CloudPoint) + node.children.capacity() * sizeof(CloudNode);
        return true;
    });
    return total;
}

}  // namespace fellwalk
