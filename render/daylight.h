#pragma once

#include "core/analysis/sun.h"

namespace fellwalk {

/// The light of one moment, in linear colour. It is scaled as an eye adapts, so that 1 shows a surface's own colour.
struct Daylight {
    glm::vec3 sunlight{};  ///< On a surface that faces the sun. Zero once it has set.
    glm::vec3 skylight{};  ///< On level ground, from the whole sky.

    /// From the brightest part of the sky, or the moon. It casts no shadow, and gives shape to ground out of the sun.
    glm::vec3 glow{};
    glm::vec3 glowDirection{};

    glm::vec3 zenith{};
    glm::vec3 horizon{};
    glm::vec3 halo{};  ///< What the sky gains towards the sun.
    float starlight = 0.0F;
    float air = 1.0F;  ///< Scales the haze and the clouds.
};

[[nodiscard]] Daylight daylightOf(const Sun& sun);

/// The same light under a black sky. Some still fills the shadows, or nothing could be seen in them.
[[nodiscard]] Daylight withoutAir(Daylight light);

}  // namespace fellwalk
