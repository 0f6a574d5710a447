#pragma once

#include "ui/map/map_canvas.h"

#include <array>
#include <optional>
#include <vector>

namespace fellwalk {

/// A straight blend of two points. Heights are true ones.
struct Lerp {
    Segment between;
    double share = 0.0;

    [[nodiscard]] glm::dvec3 result() const { return between.at(share); }
};

/// Along a cell's south side, along its north side, and then between those two results.
using BilinearBlend = std::array<Lerp, 3>;

/// None unless the walker's height is read bilinearly. Beside a void or on a solid layer it never is.
[[nodiscard]] std::optional<BilinearBlend> bilinearBlendUnder(const Snapshot& snapshot);

void drawBilinearBlend(const MapCanvas& canvas, const BilinearBlend& blend);
void addBilinearCaption(const BilinearBlend& blend, double triangleHeight, std::vector<CaptionLine>& lines);

}  // namespace fellwalk
