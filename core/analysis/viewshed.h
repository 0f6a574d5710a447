#pragma once

#include "core/support/progress.h"
#include "core/terrain/terrain.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace fellwalk {

enum class Sight : std::uint8_t { Hidden = 0, Seen = 1, NoGround = 255 };

struct ViewshedRequest {
    glm::dvec3 eye{};  ///< Local metres at true scale.
    double targetHeight = 0.0;
    std::optional<double> range;  ///< Ground farther than this is Hidden.
    double drop = 0.0;            ///< From dropPerSquareMetre.
};

/// What an eye sees, at each sample of a grid.
struct Viewshed {
    ViewshedRequest request;
    GridLayout layout;
    int columns = 0;
    int rows = 0;
    std::vector<Sight> samples;  ///< Row 0, the south edge, comes first.

    [[nodiscard]] Sight& at(const glm::ivec2& sample)
    {
        return samples[static_cast<std::size_t>(sample.y) * static_cast<std::size_t>(columns) +
                       static_cast<std::size_t>(sample.x)];
    }
};

/// On a heightfield's own grid, or on a grid over a mesh's top surface. Not for the endless floor.
[[nodiscard]] Viewshed computeViewshed(const Terrain& terrain, const ViewshedRequest& request,
                                       const Progress& progress = {});

}  // namespace fellwalk
