#pragma once

#include "core/terrain/colours.h"

// The part of colours.h that only the renderer needs: what the land and its plants are made of. In sRGB, from 0 to 255.

namespace fellwalk {

namespace groundColours {
struct Materials {
    glm::dvec3 lushTurf;
    glm::dvec3 dryTurf;
    glm::dvec3 earth;
    glm::dvec3 scree;
    glm::dvec3 rock;
    glm::dvec3 sand;
    glm::dvec3 woods;  ///< From afar, shadows and all.
};

// In the order of Climate.
inline constexpr std::array<Materials, 5> byClimate{{
    {{86, 106, 58}, {130, 124, 82}, {108, 92, 70}, {128, 124, 116}, {112, 109, 104}, {190, 176, 144}, {48, 64, 38}},
    {{84, 104, 58}, {124, 118, 82}, {106, 94, 76}, {136, 132, 126}, {114, 111, 108}, {176, 168, 148}, {40, 56, 38}},
    {{112, 116, 70}, {162, 146, 98}, {164, 132, 98}, {148, 128, 108}, {146, 112, 88}, {204, 178, 134}, {70, 78, 48}},
    {{72, 102, 52}, {120, 122, 72}, {106, 82, 62}, {100, 92, 86}, {86, 82, 78}, {208, 194, 162}, {40, 66, 34}},
    {{128, 126, 122}, {128, 126, 122}, {132, 130, 126}, {140, 138, 134}, {122, 120, 118}, {156, 153, 148}, {0, 0, 0}},
}};

inline constexpr glm::dvec3 clay{186, 184, 180};
inline constexpr Rgba sunShadow{14, 22, 58, 130};  ///< On the map.
inline constexpr Rgba plinth{92, 96, 104, 255};
}  // namespace groundColours

namespace foliageColours {
inline constexpr Rgba bark{94, 87, 78, 255};
inline constexpr Rgba oldNeedles{52, 74, 46, 255};
inline constexpr Rgba youngNeedles{78, 102, 54, 255};
inline constexpr Rgba darkLeaf{60, 80, 46, 255};
inline constexpr Rgba paleLeaf{94, 114, 62, 255};
}  // namespace foliageColours

}  // namespace fellwalk
