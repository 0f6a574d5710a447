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
    {-14, {0, 0, 0},          {.048, .064, .130}, {.170, .210, .370}, {.003, .006, .018}, {.020, .032, .066}, {0, 0, 0}},
    { -6, {0, 0, 0},          {.110, .140, .250}, {.230, .230, .320}, {.008, .026, .085}, {.075, .105, .180}, {.36, .15, .00}},
    { -1, {0, 0, 0},          {.210, .240, .360}, {.560, .360, .270}, {.022, .085, .210}, {.300, .290, .330}, {1.0, .34, -.08}},
    {  2, {2.3, 0.95, 0.30},  {.240, .280, .400}, {.480, .330, .230}, {.030, .125, .300}, {.460, .420, .410}, {1.1, .42, -.12}},
    {  9, {2.2, 1.50, 0.82},  {.240, .295, .400}, {.260, .220, .180}, {.045, .180, .440}, {.530, .590, .630}, {.80, .46, .02}},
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

Daylight withoutAir(Daylight light)
{
    light.skylight = glm::vec3(0.6F * light.skylight.y);
    light.zenith = light.horizon = light.halo = glm::vec3(0.0F);
    light.starlight = 1.0F;
    light.air = 0.0F;
    return light;
}

}  // namespace fellwalk
