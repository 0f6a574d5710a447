#pragma once

#include "core/terrain/appearance.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <span>

// From the numbers in a mesh's file, which may be anything, to ones that are safe to draw.

namespace fellwalk {

/// The colour of a material that names none.
inline constexpr float plainGrey = 0.6F;

/// A face's material is a 16-bit number. Any more are drawn as the first.
inline constexpr std::size_t mostMaterials = 0xFFFF;

[[nodiscard]] inline glm::vec3 heldBelow(const glm::dvec3& channels, double highest)
{
    const auto held = [&](double value) { return value > 0.0 ? std::min(value, highest) : 0.0; };
    return {held(channels.r), held(channels.g), held(channels.b)};
}

/// Each channel held between 0 and 1.
[[nodiscard]] inline glm::vec3 toShares(const glm::dvec3& channels)
{
    return heldBelow(channels, 1.0);
}

[[nodiscard]] inline Rgba toRgba(const glm::vec3& shares)
{
    return {shares * 255.0F + 0.5F, 255};
}

/// Channels on a scale that is not known yet, each held between 0 and 65,535.
[[nodiscard]] inline glm::vec3 toLevels(const glm::dvec3& channels)
{
    return heldBelow(channels, 65535.0);
}

enum class ColourType { Whole, Any };

/// Colours run to 1, to 255 or to 65,535. Files often put the second in a type meant for another, so the brightest
/// of them tells which. A negative one stands for none, and comes out white.
[[nodiscard]] std::vector<Rgba> toColours(std::span<const glm::vec3> levels, ColourType type);

/// Anything that is not a sane number is taken as 0.
[[nodiscard]] inline glm::vec2 toTextureCoordinates(double u, double v)
{
    constexpr double farthest = 1e9;
    return std::abs(u) + std::abs(v) < farthest ? glm::vec2(u, v) : glm::vec2(0.0F);
}

}  // namespace fellwalk
