#include "core/io/mesh/colours.h"

namespace fellwalk {

std::vector<Rgba> toColours(std::span<const glm::vec3> levels, ColourType type)
{
    float brightest = 0.0F;
    for (const glm::vec3& colour : levels) {
        brightest = std::max({brightest, colour.r, colour.g, colour.b});
    }

    // Baked light can take a share somewhat past 1.
    const bool areShares = type == ColourType::Any && brightest <= 2.0F;
    const float fullScale = areShares ? 1.0F : brightest <= 255.0F ? 255.0F : 65535.0F;

    std::vector<Rgba> colours;
    colours.reserve(levels.size());
    for (const glm::vec3& colour : levels) {
        colours.push_back(colour.r < 0.0F ? Rgba(255) : toRgba(glm::min(colour / fullScale, 1.0F)));
    }
    return colours;
}

}  // namespace fellwalk
