#include "core/analysis/top_section.h"

#include <algorithm>

namespace fellwalk {
namespace {

struct Cuts {
    std::vector<Section> ground;  ///< In order of entry.
    std::vector<Station> walls;   ///< Their tops, in order.
    std::vector<double> breaks;   ///< Every distance at which a cut begins or ends, in order.
};

Cuts cutsAlong(const Surface& surface, const Course& course, double length)
{
    Cuts cuts;
    cuts.breaks = {0.0, length};

    const Segment path{{course.origin, 0.0}, {course.at(length), 0.0}};
    surface.forEachTriangleAlong({path, {sectionTolerance, sectionTolerance, infinity}},
                                 [&](FaceId, const Triangle& triangle) {
                                     const std::optional<Section> cut = section(triangle, course);
                                     if (cut && cut->exit.distance >= 0.0 && cut->entry.distance <= length) {
                                         const auto [foot, top] = std::minmax(cut->entry.height, cut->exit.height);
                                         if (cut->length() > sectionTolerance) {
                                             cuts.ground.push_back(*cut);
                                         } else if (top - foot > 100.0 * sectionTolerance) {
                                             cuts.walls.push_back({cut->entry.distance, top});
                                         }
                                         cuts.breaks.push_back(std::max(cut->entry.distance, 0.0));
                                         cuts.breaks.push_back(std::min(cut->exit.distance, length));
                                     }
                                     return 1.0;
                                 });

    std::ranges::sort(cuts.ground, {}, [](const Section& cut) { return cut.entry.distance; });
    std::ranges::sort(cuts.walls, {}, &Station::distance);
    std::ranges::sort(cuts.breaks);
    return cuts;
}

/// Adds the upper envelope of cuts that all cover `span`. Where the highest changes, it splits the span there.
void addHighest(const std::vector<Section>& cuts, const Interval& span, std::vector<Section>& pieces)
{
    const auto highestAt = [&](double distance) -> const Section& {
        return *std::ranges::max_element(cuts, {}, [&](const Section& cut) { return cut.heightAt(distance); });
    };
    const Section& first = highestAt(span.low);
    const Section& last = highestAt(span.high);
    const double leadAtStart = first.heightAt(span.low) - last.heightAt(span.low);
    const double lagAtEnd = last.heightAt(span.high) - first.heightAt(span.high);

    if (leadAtStart > sectionTolerance && lagAtEnd > sectionTolerance && span.length() > sectionTolerance) {
        const double crossing = span.low + span.length() * leadAtStart / (leadAtStart + lagAtEnd);
        addHighest(cuts, {span.low, crossing}, pieces);
        addHighest(cuts, {crossing, span.high}, pieces);
        return;
    }
    const Section& top = leadAtStart >= lagAtEnd ? first : last;
    pieces.push_back({{span.low, top.heightAt(span.low)}, {span.high, top.heightAt(span.high)}});
}

/// Puts in each wall that stands higher than the ground on both of its sides.
std::vector<Section> withWalls(const std::vector<Section>& pieces, const std::vector<Station>& walls)
{
    std::vector<Section> outline;
    auto wall = walls.begin();
    for (const Section& piece : pieces) {
        double top = -infinity;
        for (; wall != walls.end() && wall->distance <= piece.entry.distance + sectionTolerance; ++wall) {
            if (wall->distance >= piece.entry.distance - sectionTolerance) {
                top = std::max(top, wall->height);
            }
        }
        if (!outline.empty() && top > std::max(outline.back().exit.height, piece.entry.height) + sectionTolerance) {
            const Station peak{piece.entry.distance, top};
            outline.push_back({peak, peak});
        }
        outline.push_back(piece);
    }
    return outline;
}

}  // namespace

std::vector<Section> topSection(const Surface& surface, const Course& course, double length)
{
    const Cuts cuts = cutsAlong(surface, course, length);

    std::vector<Section> pieces;
    std::vector<Section> covering;
    auto next = cuts.ground.begin();
    for (std::size_t index = 1; index < cuts.breaks.size(); ++index) {
        const Interval span{cuts.breaks[index - 1], cuts.breaks[index]};
        if (span.length() <= sectionTolerance / 10.0) {
            continue;
        }

        for (; next != cuts.ground.end() && next->entry.distance <= span.low; ++next) {
            covering.push_back(*next);
        }
        std::erase_if(covering, [&](const Section& cut) { return cut.exit.distance < span.high; });
        if (!covering.empty()) {
            addHighest(covering, span, pieces);
        }
    }
    return withWalls(pieces, cuts.walls);
}

}  // namespace fellwalk
