#include "render/daylight.h"

#include "core/geometry/box.h"

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

struct Key {
    float elevation;  ///< The sun's, in degrees.
    glm::vec3 sunlight;
    glm::vec3 skylight;
    glm::vec3 glow;
    glm::vec3 zenith;
    glm::vec3 horizon;
    glm::vec3 halo;
};

// The sun is strongest when low, because the eye opens up as level ground darkens.
// clang-format off
constexpr std::array<Key, 7> keys{{
    {-14, {0, 0, 0},          {.022, .032, .064}, {.095, .125, .205}, {.002, .004, .013}, {.011, .018, .040}, {0, 0, 0}},
    { -6, {0, 0, 0},          {.060, .080, .160}, {.150, .150, .220}, {.008, .020, .075}, {.070, .085, .170}, {.32, .12, .03}},
    { -1, {0, 0, 0},          {.140, .170, .290}, {.360, .240, .220}, {.030, .070, .210}, {.300, .260, .350}, {.95, .30, .02}},
    {  2, {1.9, 0.78, 0.26},  {.170, .210, .340}, {.300, .220, .190}, {.045, .110, .310}, {.480, .400, .430}, {1.1, .42, .04}},
    {  9, {2.1, 1.42, 0.80},  {.220, .275, .370}, {.200, .185, .170}, {.065, .170, .470}, {.560, .580, .650}, {.80, .44, .12}},
    { 25, {1.68, 1.50, 1.22}, {.200, .260, .350}, {.130, .135, .140}, {.060, .215, .580}, {.520, .670, .840}, {.36, .27, .13}},
    { 65, {1.06, 1.02, 0.93}, {.140, .185, .270}, {.220, .220, .220}, {.060, .220, .610}, {.510, .680, .870}, {.24, .21, .13}},
}};
// clang-format on

// The tangent of the glow's elevation: low enough to model gentle ground, and high enough to reach into valleys.
constexpr double glowRise = 0.6;

}  // namespace

Daylight daylightOf(const Sun& sun)
{
    const auto elevation = static_cast<float>(sun.elevation);
    const auto above = std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, elevation, {}, &Key::elevation);
    const Key& below = *(above - 1);
    const float share = std::clamp((elevation - below.elevation) / (above->elevation - below.elevation), 0.0F, 1.0F);
    const auto blend = [&](glm::vec3 Key::* part) { return glm::mix(below.*part, (*above).*part, share); };

    const glm::dvec2 level = plan(sun.direction);
    const glm::dvec2 bearing = glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec2(0.0, -1.0);
    return {
        .sunlight = blend(&Key::sunlight),
        .skylight = blend(&Key::skylight),
        .glow = blend(&Key::glow),
        .glowDirection = glm::normalize(glm::dvec3(bearing, glowRise)),
        .zenith = blend(&Key::zenith),
        .horizon = blend(&Key::horizon),
        .halo = blend(&Key::halo),
        .starlight = 1.0F - glm::smoothstep(-13.0F, -5.0F, elevation),
    };
}

}  // namespace fellwalk
