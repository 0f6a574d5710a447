#include "render/scenery/scenery_selection.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Metres. Within this, a picture that may wait for the disk stands its scenery on the full-resolution ground.
constexpr double exactGroundReach = 100.0;

/// How far outside a view something may stand and still be in it, or shade it.
double marginOf(SceneryKind kind)
{
    return kind == SceneryKind::Tree ? 45.0 : (kind == SceneryKind::Tuft ? 1.5 : 4.0);
}

bool mayShowIn(std::span<const View> views, SceneryKind kind, const Box& feet)
{
    const Box wider{feet.low - marginOf(kind), feet.high + marginOf(kind)};
    return std::ranges::any_of(views, [&](const View& view) { return view.visibility(wider) != Visibility::Outside; });
}

/// About the cell's, from its corners and its middle. None if it has no ground at any of them.
std::optional<Box> boundsOfCell(const Surface& ground, const glm::dvec2& corner, double size)
{
    Interval heights{infinity, -infinity};
    for (const glm::dvec2 share : {glm::dvec2(0.5, 0.5), {0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
        const Box whole = ground.bounds();
        const glm::dvec2 point = glm::clamp(corner + size * share, plan(whole.low) + 1e-3, plan(whole.high) - 1e-3);
        if (const std::optional<SurfacePoint> top = ground.topAt(point)) {
            const double height = ground.position(*top).z;
            heights = {std::min(heights.low, height), std::max(heights.high, height)};
        }
    }
    if (heights.isEmpty()) {
        return std::nullopt;
    }
    return Box{{corner, heights.low - size / 4.0}, {corner + size, heights.high + size / 4.0}};
}

}  // namespace

std::vector<ScenerySelection::Wanted> ScenerySelection::cellsInView(SceneryKind kind, const RenderScene& scene,
                                                                    std::span<const View> views, double zoom)
{
    const double reach = zoom * Scatter::reachOf(kind);
    const double size = Scatter::cellSize(kind);
    const Box whole = scene.terrain.surface->bounds();
    const Surface& ground = *scene.snapshot.world->surface(Access::Preview);
    const auto mayShow = [&](const Box& box) {
        return scene.view.distance(box) < reach && mayShowIn(views, kind, box);
    };

    std::vector<Wanted> wanted;
    const glm::i64vec2 first = m_scatter.cellAt(kind, glm::max(plan(scene.eye()) - reach, plan(whole.low)));
    const glm::i64vec2 last = m_scatter.cellAt(kind, glm::min(plan(scene.eye()) + reach, plan(whole.high)));
    for (std::int64_t row = first.y; row <= last.y; ++row) {
        for (std::int64_t column = first.x; column <= last.x; ++column) {
            const glm::dvec2 corner = m_scatter.cornerOf(kind, {column, row});
            if (!mayShow({{corner, whole.low.z}, {corner + size, whole.high.z}})) {
                continue;
            }
            if (const std::optional<Box> bounds = boundsOfCell(ground, corner, size); bounds && mayShow(*bounds)) {
                wanted.push_back({{column, row}, scene.view.distance(*bounds) / zoom, &m_cells[{kind, column, row}]});
            }
        }
    }
    std::ranges::stable_sort(wanted, {}, &Wanted::distance);
    return wanted;
}

void ScenerySelection::forEachItem(SceneryKind kind, const RenderScene& scene, std::span<const View> views, double zoom,
                                   FunctionRef<void(const SceneryItem&)> visit)
{
    // A cell is planted again each time that its distance halves: more fully, and on ground that may now be finer.
    const std::vector<Wanted> wanted = cellsInView(kind, scene, views, zoom);
    parallelFor(wanted.size(), [&](std::size_t index) {
        const auto& [number, distance, cell] = wanted[index];
        if (distance < cell->plantedFor) {
            const bool isExact = scene.mayWait && distance < exactGroundReach;
            cell->plantedFor = distance > Scatter::cellSize(kind) ? std::exp2(std::floor(std::log2(distance))) : 0.0;
            cell->items =
                m_scatter.itemsIn(kind, number, cell->plantedFor, isExact ? Access::Lenient : Access::Preview);
        }
        cell->lastUse = m_age;
    });

    // Most plants are drawn as cards, which cost no more to clip than to cull.
    const bool isCard = kind == SceneryKind::Tree || kind == SceneryKind::Bush;
    for (const auto& [number, distance, cell] : wanted) {
        for (const SceneryItem& item : cell->items) {
            if (item.reach <= distance) {
                break;
            }
            const glm::dvec3 offset = scene.view.offsetTo(item.foot);
            const bool isInReach = glm::length(offset) < zoom * item.reach;
            if (isInReach && (isCard || mayShowIn(views, kind, {item.foot, item.foot}))) {
                visit(item);
            }
        }
    }
}

void ScenerySelection::age()
{
    // A turn on the spot finds most of them still there.
    constexpr std::uint64_t framesKept = 120;
    constexpr std::size_t mostCells = 12'000;

    ++m_age;
    const std::uint64_t kept = m_cells.size() > mostCells ? 1 : framesKept;
    std::erase_if(m_cells, [&](const auto& entry) { return entry.second.lastUse + kept < m_age; });
}

}  // namespace fellwalk
