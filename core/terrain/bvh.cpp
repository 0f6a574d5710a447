#include "core/terrain/bvh.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/prefetch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace fellwalk {
namespace {

// Of the largest coordinate: covers the rounding of boxes and paths to float, several times over.
constexpr double floatSlack = 1.0 / (1 << 20);

// Ground is mostly one layer, and cutting a layer by height gives ragged boxes that overlap. So height counts for less.
constexpr glm::vec3 axisWeights(1.0F, 1.0F, 1.0F / 16.0F);

constexpr float floatInfinity = std::numeric_limits<float>::infinity();

/// Puts two zeros between each of the low ten bits.
std::uint32_t spreadBits(std::uint32_t bits)
{
    bits = (bits | bits << 16U) & 0x030000FFU;
    bits = (bits | bits << 8U) & 0x0300F00FU;
    bits = (bits | bits << 4U) & 0x030C30C3U;
    return (bits | bits << 2U) & 0x09249249U;
}

struct FloatBox {
    glm::vec3 low{floatInfinity};
    glm::vec3 high{-floatInfinity};

    [[nodiscard]] glm::vec3 middle() const { return (low + high) / 2.0F; }

    void include(const FloatBox& other)
    {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

struct CodedFace {
    std::uint32_t code = 0;
    std::uint32_t face = 0;
};

/// A radix sort, ten bits at a time.
void sortByCode(std::span<CodedFace> faces)
{
    constexpr std::uint32_t digits = 1024;
    if (faces.size() < digits) {
        std::ranges::sort(faces, {}, &CodedFace::code);
        return;
    }

    constexpr unsigned passes = 3;
    const auto digitOf = [](const CodedFace& face, unsigned pass) { return (face.code >> (10 * pass)) % digits; };
    std::array<std::array<std::uint32_t, digits>, passes> counts{};
    for (const CodedFace& face : faces) {
        for (unsigned pass = 0; pass < passes; ++pass) {
            ++counts[pass][digitOf(face, pass)];
        }
    }

    ScratchVector<CodedFace> spare(faces.begin(), faces.end());
    std::span<CodedFace> from = spare;
    std::span<CodedFace> to = faces;
    for (unsigned pass = 0; pass < passes; ++pass) {
        std::array<std::uint32_t, digits>& places = counts[pass];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const CodedFace& face : from) {
            to[places[digitOf(face, pass)]++] = face;
        }
        std::swap(from, to);
    }
}

}  // namespace

class Bvh::Builder {
public:
    Builder(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces, Bvh& bvh)
        : m_bvh(bvh), m_vertices(vertices), m_faces(faces), m_centre(bvh.m_bounds.centre()), m_coded(faces.size())
    {
        for (std::uint32_t face = 0; face < faces.size(); ++face) {
            m_coded[face].face = face;
        }
    }

    void build()
    {
        const glm::vec3 reach(m_bvh.m_bounds.size() / 2.0);
        sortAlongCurve(m_coded, {-reach, reach});

        // Ground has about a node for each six faces. Room that is never written takes no memory.
        reserveLarge(m_bvh.m_nodes, m_coded.size() / 4 + 1);
        addNode(m_coded, 0);

        m_bvh.m_order = largeVector<std::uint32_t>(m_coded.size());
        std::ranges::transform(m_coded, m_bvh.m_order.begin(), &CodedFace::face);
    }

    // Below this depth runs are simply halved, which bounds the stack of a search.
    static constexpr int deepestCurveSplit = 40;

private:
    using Run = std::span<CodedFace>;

    /// Relative to the centre.
    [[nodiscard]] FloatBox boxOf(const CodedFace& coded) const
    {
        const auto& [a, b, c] = m_faces[coded.face];
        return {glm::min(glm::min(m_vertices[a], m_vertices[b]), m_vertices[c]) - m_centre,
                glm::max(glm::max(m_vertices[a], m_vertices[b]), m_vertices[c]) - m_centre};
    }

    [[nodiscard]] FloatBox boxOfMiddles(Run run) const
    {
        FloatBox middles;
        for (const CodedFace& coded : run) {
            const glm::vec3 middle = boxOf(coded).middle();
            middles.include({middle, middle});
        }
        return middles;
    }

    /// A Morton curve, through a box that holds the middles of the faces.
    void sortAlongCurve(Run run, const FloatBox& middles) const
    {
        const glm::vec3 size = (middles.high - middles.low) * axisWeights;
        const glm::vec3 scale = axisWeights * (1023.0F / std::max({size.x, size.y, size.z, 1e-20F}));
        parallelForRuns(run.size(), 1U << 16U, [&](std::size_t begin, std::size_t end) {
            for (CodedFace& coded : run.subspan(begin, end - begin)) {
                const glm::uvec3 cell(glm::max((boxOf(coded).middle() - middles.low) * scale, 0.0F));
                coded.code = spreadBits(cell.x) << 2U | spreadBits(cell.y) << 1U | spreadBits(cell.z);
            }
        });
        sortByCode(run);
    }

    /// How many faces of the run go to the first of its two parts.
    [[nodiscard]] std::size_t split(Run run, int depth) const
    {
        if (depth > deepestCurveSplit) {
            return run.size() / 2;
        }
        if (run.front().code == run.back().code) {
            sortAlongCurve(run, boxOfMiddles(run));  // all in one cell, so zoom in
        }

        const std::uint32_t bit = std::bit_floor(run.front().code ^ run.back().code);
        if (bit == 0) {
            return run.size() / 2;
        }
        const auto second = std::ranges::partition_point(run, [&](CodedFace face) { return (face.code & bit) == 0; });
        return static_cast<std::size_t>(second - run.begin());
    }

    /// Splits the longest part until there are four, since a node costs the same with fewer. Unused parts are empty.
    [[nodiscard]] std::array<Run, 4> quarter(Run run, int depth) const
    {
        std::array<Run, 4> parts{run};
        for (std::size_t count = 1; count < parts.size(); ++count) {
            Run& longest = *std::ranges::max_element(parts, {}, &Run::size);
            if (longest.size() <= 2) {
                break;
            }
            const std::size_t first = split(longest, depth);
            parts[count] = longest.subspan(first);
            longest = longest.first(first);
        }
        return parts;
    }

    FloatBox addNode(Run run, int depth)
    {
        const std::size_t index = m_bvh.m_nodes.size();
        m_bvh.m_nodes.emplace_back();

        Node node{};
        FloatBox whole;
        const std::array<Run, 4> parts = quarter(run, depth);
        for (std::size_t lane = 0; lane < parts.size(); ++lane) {
            const FloatBox box = addChild(parts[lane], depth, node.children[lane]);
            for (int axis = 0; axis < 3; ++axis) {
                node.planes[static_cast<std::size_t>(axis)][lane] = box.low[axis];
                node.planes[static_cast<std::size_t>(axis) + 3][lane] = box.high[axis];
            }
            whole.include(box);
        }
        m_bvh.m_nodes[index] = node;
        return whole;
    }

    FloatBox addChild(Run run, int depth, Child& child)
    {
        constexpr std::uint32_t firstBits = 0x0FFFFFFFU;
        if (run.size() > leafSize) {
            child.first = m_bvh.m_nodes.size() & firstBits;
            return addNode(run, depth + 1);
        }

        FloatBox box;
        for (const CodedFace& coded : run) {
            box.include(boxOf(coded));
        }
        if (!run.empty()) {
            child.first = static_cast<std::uint32_t>(run.data() - m_coded.data()) & firstBits;
            child.count = run.size() & 0xFU;
        }
        return box;
    }

    Bvh& m_bvh;
    std::span<const glm::dvec3> m_vertices;
    std::span<const FaceIndices> m_faces;
    glm::dvec3 m_centre;
    ScratchVector<CodedFace> m_coded;
};

namespace {

/// A moving box in the form that tests four boxes at once.
class FourSlabTests {
public:
    FourSlabTests(const Segment& path, const glm::dvec3& reach)
    {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto component = static_cast<int>(axis);
            const double span = path.span()[component];
            const bool backward = span < 0.0;
            const double lead = backward ? -reach[component] : reach[component];

            m_nearPlane[axis] = backward ? axis + 3 : axis;
            m_farPlane[axis] = backward ? axis : axis + 3;
            m_front[axis] = static_cast<float>(path.from[component] + lead);
            m_back[axis] = static_cast<float>(path.from[component] - lead);
            m_perUnit[axis] = static_cast<float>((backward ? -1.0 : 1.0) / std::max(std::abs(span), 1e-20));
        }
    }

    /// The fraction at which each box is entered, or infinity if it is not entered before `limit`.
    [[nodiscard]] std::array<float, 4> entries(const std::array<std::array<float, 4>, 6>& planes, float limit) const
    {
        std::array<float, 4> result{};
#pragma omp simd
        for (std::size_t lane = 0; lane < 4; ++lane) {
            float enter = 0.0F;
            float leave = limit;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float atNear = (planes[m_nearPlane[axis]][lane] - m_front[axis]) * m_perUnit[axis];
                const float atFar = (planes[m_farPlane[axis]][lane] - m_back[axis]) * m_perUnit[axis];
                enter = atNear > enter ? atNear : enter;
                leave = atFar < leave ? atFar : leave;
            }
            result[lane] = enter <= leave ? enter : floatInfinity;
        }
        return result;
    }

private:
    std::array<std::size_t, 3> m_nearPlane{};
    std::array<std::size_t, 3> m_farPlane{};
    std::array<float, 3> m_front{};
    std::array<float, 3> m_back{};
    std::array<float, 3> m_perUnit{};
};

}  // namespace

Bvh::Bvh(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces, const Box& bounds) : m_bounds(bounds)
{
    Builder(vertices, faces, *this).build();
}

void Bvh::search(const SweptBox& swept, LeafVisitor visit) const
{
    // Only the part of the path within the bounds is narrowed to float, so a far start costs no precision.
    const glm::dvec3 size = m_bounds.size();
    const glm::dvec3 reach = swept.reach + floatSlack * (std::max({size.x, size.y, size.z}) + swept.reach);
    const Interval inside = SlabTest({swept.path, reach}).overlap(m_bounds);
    if (inside.isEmpty()) {
        return;
    }
    const glm::dvec3 centre = m_bounds.centre();
    const FourSlabTests slabs({swept.path.at(inside.low) - centre, swept.path.at(inside.high) - centre},
                              glm::min(reach, glm::dvec3(1e15)));
    const double perFraction = 1.0 / std::max(inside.length(), 1e-30);

    struct Pending {
        Child child;
        float entry;
    };
    std::array<Pending, 3UL * (Builder::deepestCurveSplit + 24)> stack;
    std::size_t top = 0;
    stack[top++] = {};

    const auto prefetchChild = [&](const Child& child) {
        if (child.count > 0) {
            prefetch(m_order[child.first]);
        } else {
            prefetch(m_nodes[child.first]);
        }
    };

    float limit = 1.0F;
    while (top > 0) {
        const auto [child, entry] = stack[--top];
        if (entry > limit) {
            continue;
        }

        if (child.count > 0) {
            const double wanted = visit(spatialOrder().subspan(child.first, child.count));
            limit = std::min(limit, static_cast<float>((wanted - inside.low) * perFraction + floatSlack));
            continue;
        }

        const Node& node = m_nodes[child.first];
        const Lanes entries = slabs.entries(node.planes, limit);
        const std::size_t base = top;
        for (std::size_t lane = 0; lane < entries.size(); ++lane) {
            if (entries[lane] <= limit) {
                std::size_t place = top++;  // an insertion sort, which leaves the nearest on top
                for (; place > base && stack[place - 1].entry < entries[lane]; --place) {
                    stack[place] = stack[place - 1];
                }
                stack[place] = {node.children[lane], entries[lane]};
                prefetchChild(node.children[lane]);
            }
        }
    }
}

std::size_t Bvh::bytes() const
{
    return m_nodes.size() * sizeof(Node) + m_order.size() * sizeof(std::uint32_t);
}

}  // namespace fellwalk
