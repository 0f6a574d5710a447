#include "render/daylight.h"

#include "core/geometry/box.h"
#include "render/atmosphere.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

/// How bright level white ground is shown, by the sun's elevation in degrees. The real light falls a thousandfold over
/// this range, and the eye makes up for most of that.
constexpr std::array<glm::vec2, 8> adaptation{{{-12.0F, 0.0F},
                                               {-6.0F, 0.05F},
                                               {-1.0F, 0.17F},
                                               {2.0F, 0.3F},
                                               {9.0F, 0.62F},
                                               {25.0F, 1.06F},
                                               {45.0F, 1.26F},
                                               {90.0F, 1.36F}}};

// The light of a full moon, shown bright enough to walk by.
constexpr glm::vec3 nightSkylight{0.048F, 0.064F, 0.130F};
constexpr glm::vec3 nightGlow{0.170F, 0.210F, 0.370F};
constexpr glm::vec3 nightZenith{0.003F, 0.006F, 0.018F};
constexpr glm::vec3 nightHorizon{0.020F, 0.032F, 0.066F};

// By day a camera's curve lifts the sky over the land. At dusk the sky is much the brighter, and is held back.
constexpr float daySkyGain = 1.85F;
constexpr float duskSkyGain = 0.75F;

// Under a low sun most of the land is in shade, which the eye then sees into.
constexpr float duskShadeGain = 1.35F;

// Clouds add white light to the shadows.
constexpr float cloudFill = 0.3F;

// The tangent of the glow's elevation: low enough to model gentle ground, and high enough to reach into valleys.
constexpr double glowRise = 0.6;

float adaptedBrightness(float elevation)
{
    float brightness = adaptation.front().y;
    for (std::size_t key = 1; key < adaptation.size(); ++key) {
        const float share = (elevation - adaptation[key - 1].x) / (adaptation[key].x - adaptation[key - 1].x);
        brightness = glm::mix(brightness, adaptation[key].y, std::clamp(share, 0.0F, 1.0F));
    }
    return brightness;
}

/// In axes where the sun's bearing is x. Both angles are in degrees.
glm::vec3 skyDirection(float fromSun, float elevation)
{
    const glm::vec2 angles = glm::radians(glm::vec2(fromSun, elevation));
    return {std::cos(angles.y) * std::cos(angles.x), std::cos(angles.y) * std::sin(angles.x), std::sin(angles.y)};
}

/// Before any exposure.
struct Irradiance {
    glm::vec3 sun{};
    glm::vec3 sky{};      ///< On level ground.
    glm::vec3 sunward{};  ///< How much more of the sky's a wall gets for facing the sun than for facing away.
    glm::vec3 total{};    ///< On level ground.
};

Irradiance irradianceAt(float altitude, float elevation)
{
    // Each ring of the sky gives level ground a third of its light.
    constexpr std::array elevations{22.0F, 45.0F, 66.0F};
    constexpr std::array bearings{22.5F, 67.5F, 112.5F, 157.5F};
    const glm::vec3 sun = skyDirection(0.0F, elevation);

    Irradiance irradiance{.sun = atmosphere::sunlightAt(altitude, sun.z)};
    for (const float ring : elevations) {
        for (const float bearing : bearings) {
            const glm::vec3 ray = skyDirection(bearing, ring);
            const glm::vec3 light = atmosphere::scatteringAlong(altitude, ray, sun).light / 12.0F;
            irradiance.sky += light;
            irradiance.sunward += light * ray.x / ray.z;
        }
    }
    irradiance.total = irradiance.sky + irradiance.sun * std::max(sun.z, 0.0F);
    return irradiance;
}

/// A camera that is set for daylight shows this as white.
glm::vec3 whiteBalance()
{
    static const glm::vec3 daylight = irradianceAt(0.0F, 42.0F).total;
    return daylight.g / daylight;
}

}  // namespace

glm::vec3 Daylight::exposedSky(const glm::vec3& scattered) const
{
    const glm::vec3 light = skyExposure * scattered;
    return light / (1.0F + 0.65F * std::max(light.r, light.g));
}

Daylight daylightOf(const Sun& sun)
{
    return daylightOf(sun, 0.0);
}

Daylight daylightOf(const Sun& sun, double altitude)
{
    const auto elevation = static_cast<float>(sun.elevation);
    const auto height = static_cast<float>(altitude);
    const Irradiance irradiance = irradianceAt(height, elevation);
    const glm::vec3 exposure = whiteBalance() * adaptedBrightness(elevation) / (irradiance.total.g + 1e-7F);
    const float night = 1.0F - glm::smoothstep(-9.0F, 1.0F, elevation);

    Daylight light;
    light.sunlight = exposure * irradiance.sun;
    light.skyExposure = exposure * glm::mix(duskSkyGain, daySkyGain, glm::smoothstep(0.0F, 30.0F, elevation));
    light.nightZenith = night * nightZenith;
    light.nightHorizon = night * nightHorizon;
    light.starlight = 1.0F - glm::smoothstep(-13.0F, -5.0F, elevation);

    const glm::vec3 sky =
        exposure * irradiance.sky * glm::mix(duskShadeGain, 1.0F, glm::smoothstep(3.0F, 20.0F, elevation));
    const glm::vec3 fill = glm::mix(sky, glm::vec3(sky.g), cloudFill) +
                           0.07F * light.sunlight * static_cast<float>(std::max(sun.direction.z, 0.0));
    light.skylight = fill + night * nightSkylight;
    light.glow = 0.3F * fill + 0.7F * exposure * glm::max(irradiance.sunward, 0.0F) + night * nightGlow;

    const glm::dvec2 level = plan(sun.direction);
    const glm::dvec2 bearing = glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec2(0.0, -1.0);
    light.glowDirection = glm::normalize(glm::dvec3(bearing, glowRise));

    const auto skyAt = [&](float fromSun, float up) {
        const glm::vec3 ray = skyDirection(fromSun, up);
        return light.exposedSky(atmosphere::scatteringAlong(height, ray, skyDirection(0.0F, elevation)).light);
    };
    const glm::vec3 horizon = skyAt(120.0F, 1.5F);
    light.zenith = skyAt(120.0F, 50.0F) + light.nightZenith;
    light.lowSky = skyAt(120.0F, 10.0F) + (light.nightZenith + light.nightHorizon) / 2.0F;
    light.horizon = horizon + light.nightHorizon;
    light.halo = glm::min(skyAt(25.0F, 3.0F) - horizon, 1.5F);
    return light;
}

Daylight withoutAir(Daylight light)
{
    light.sunlight = glm::vec3(light.sunlight.r);
    light.skylight = glm::vec3(0.6F * light.skylight.y);
    light.glow = glm::vec3(light.glow.y);
    light.zenith = light.lowSky = light.horizon = light.halo = glm::vec3(0.0F);
    light.skyExposure = light.nightZenith = light.nightHorizon = glm::vec3(0.0F);
    light.starlight = 1.0F;
    light.air = 0.0F;
    return light;
}

}  // namespace fellwalk
