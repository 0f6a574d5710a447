#include "render/atmosphere.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk::atmosphere {
namespace {

constexpr float earthRadius = 6360e3F;
constexpr float topOfAir = 80e3F;
constexpr float groundAlbedo = 0.2F;

// Ozone scatters nothing, but it keeps the zenith blue at dusk. It lies in a layer 30 km thick.
constexpr glm::vec3 ozoneAbsorption{1.3e-6F, 2.1e-6F, 0.07e-6F};
constexpr float ozoneAltitude = 25e3F;
constexpr float ozoneHalfDepth = 15e3F;

// Henyey and Greenstein's. Nearer to 1, the glare round the sun would be too narrow for the sky's table.
constexpr float mieAsymmetry = 0.7F;

struct Air {
    explicit Air(float altitude)
        : rayleigh(rayleighScattering * std::exp(-altitude / rayleighHeight)),
          mie(mieScattering * std::exp(-altitude / mieHeight)),
          extinction(rayleigh + 1.1F * mie +
                     ozoneAbsorption * std::max(1.0F - std::abs(altitude - ozoneAltitude) / ozoneHalfDepth, 0.0F))
    {
    }

    glm::vec3 rayleigh;
    float mie;
    glm::vec3 extinction;
};

/// A straight line through the round air, which ends in space or on the sea.
class AirPath {
public:
    AirPath(float altitude, float rise) : m_altitude(std::max(altitude, 1.0F)), m_rise(rise)
    {
        const float toSea = reachOf(0.0F);
        m_endsOnGround = rise < 0.0F && toSea > 0.0F;
        const float along = -radius() * rise;
        m_length = m_endsOnGround ? along - std::sqrt(toSea) : along + std::sqrt(std::max(reachOf(topOfAir), 0.0F));
        m_length = std::max(m_length, 1.0F);
    }

    [[nodiscard]] bool endsOnGround() const { return m_endsOnGround; }

    /// The sine of the sun's elevation some way along, from its sine at the start and the cosine between it and the
    /// ray.
    [[nodiscard]] float sunRiseAt(float distance, float sunRise, float towardsSun) const
    {
        return (radius() * sunRise + distance * towardsSun) / (earthRadius + altitudeAt(distance));
    }

    /// Calls `visit(distance, altitude, air, weight)` for each step, and returns the whole path's transmittance. The
    /// weight is the step's length, less what the air hides of it. Steps grow, as the air thins.
    template <typename Visitor>
    glm::vec3 march(int steps, const Visitor& visit) const
    {
        const auto distanceAt = [&](int step) {
            const float share = static_cast<float>(step) / static_cast<float>(steps);
            return m_length * (m_endsOnGround ? share * (2.0F - share) : share * share);
        };

        glm::vec3 transmittance(1.0F);
        for (int step = 0; step < steps; ++step) {
            const float length = distanceAt(step + 1) - distanceAt(step);
            const float distance = distanceAt(step) + length / 2.0F;
            const float altitude = altitudeAt(distance);
            const Air air(altitude);
            const glm::vec3 depth = air.extinction * length;
            visit(distance, altitude, air, transmittance * length / (1.0F + depth * (0.5F + depth / 12.0F)));
            transmittance *= glm::exp(-depth);
        }
        return transmittance;
    }

private:
    [[nodiscard]] float radius() const { return earthRadius + m_altitude; }

    /// The square of half the chord that the line cuts from the sphere at an altitude. Below zero if it misses.
    [[nodiscard]] float reachOf(float altitude) const
    {
        const float along = radius() * m_rise;
        return along * along + (altitude - m_altitude) * (2.0F * earthRadius + altitude + m_altitude);
    }

    [[nodiscard]] float altitudeAt(float distance) const
    {
        const float gain = distance * (distance + 2.0F * radius() * m_rise);
        return std::max(m_altitude + gain / (std::sqrt(radius() * radius() + gain) + radius()), 0.0F);
    }

    float m_altitude;
    float m_rise;
    float m_length = 0.0F;
    bool m_endsOnGround = false;
};

/// A function of altitude and of the sun's height over the horizon. Its samples crowd where both are low.
template <std::size_t Altitudes, std::size_t Elevations>
class SunTable {
public:
    template <typename Function>
    explicit SunTable(const Function& function)
    {
        for (std::size_t row = 0; row < Altitudes; ++row) {
            const float up = static_cast<float>(row) / (Altitudes - 1);
            const float altitude = up * up * topOfAir;
            for (std::size_t column = 0; column < Elevations; ++column) {
                const float across = 2.0F * static_cast<float>(column) / (Elevations - 1) - 1.0F;
                const float rise = std::clamp(horizonSine(altitude) + across * std::abs(across), -1.0F, 1.0F);
                m_values[row][column] = function(altitude, rise);
            }
        }
    }

    [[nodiscard]] glm::vec3 at(float altitude, float sunRise) const
    {
        const float overHorizon = sunRise - horizonSine(altitude);
        const float across = 0.5F + 0.5F * std::copysign(std::sqrt(std::abs(overHorizon)), overHorizon);
        const float x = std::clamp(across, 0.0F, 0.9999F) * (Elevations - 1);
        const float y = std::sqrt(std::clamp(altitude / topOfAir, 0.0F, 0.9999F)) * (Altitudes - 1);

        const auto column = static_cast<std::size_t>(x);
        const auto along = [&](std::size_t row) {
            return glm::mix(m_values[row][column], m_values[row][column + 1], glm::fract(x));
        };
        return glm::mix(along(static_cast<std::size_t>(y)), along(static_cast<std::size_t>(y) + 1), glm::fract(y));
    }

private:
    std::array<std::array<glm::vec3, Elevations>, Altitudes> m_values{};
};

glm::vec3 transmittanceToSpace(float altitude, float rise)
{
    const AirPath path(altitude, std::max(rise, horizonSine(std::max(altitude, 1.0F)) + 1e-4F));
    return path.march(20, [](float, float, const Air&, const glm::vec3&) {});
}

/// All the light that has been scattered more than once, taken as the same from every direction.
glm::vec3 multipleScatteringAt(float altitude, float sunRise)
{
    constexpr int directions = 16;
    constexpr float goldenAngle = 2.39996F;
    const glm::vec3 sun(std::sqrt(1.0F - sunRise * sunRise), 0.0F, sunRise);

    glm::vec3 secondOrder(0.0F);
    glm::vec3 returned(0.0F);
    for (int direction = 0; direction < directions; ++direction) {
        const float rise = (2.0F * static_cast<float>(direction) + 1.0F) / directions - 1.0F;
        const float level = std::sqrt(1.0F - rise * rise);
        const float towardsSun = sun.x * level * std::cos(goldenAngle * static_cast<float>(direction)) + sun.z * rise;

        const AirPath path(altitude, rise);
        const glm::vec3 left =
            path.march(8, [&](float distance, float height, const Air& air, const glm::vec3& weight) {
                const glm::vec3 scattered = weight * (air.rayleigh + air.mie);
                secondOrder += scattered * sunlightAt(height, path.sunRiseAt(distance, sunRise, towardsSun)) / 4.0F;
                returned += scattered;
            });
        if (path.endsOnGround()) {
            secondOrder += left * groundAlbedo * sunlightAt(0.0F, sunRise) * std::max(sunRise, 0.0F);
        }
    }
    return secondOrder / (static_cast<float>(directions) - returned);
}

}  // namespace

glm::vec3 Scattering::hazeColour() const
{
    return light / glm::max(1.0F - transmittance, 1e-7F);
}

float horizonSine(float altitude)
{
    const float height = std::max(altitude, 0.0F);
    return -std::sqrt(height * (2.0F * earthRadius + height)) / (earthRadius + height);
}

glm::vec3 sunlightAt(float altitude, float sineOfElevation)
{
    constexpr float sunsRadius = 0.0047F;
    static const SunTable<24, 41> transmittance(transmittanceToSpace);
    const float risen = glm::smoothstep(-sunsRadius, sunsRadius, sineOfElevation - horizonSine(altitude));
    return risen * transmittance.at(altitude, sineOfElevation);
}

Scattering scatteringAlong(float altitude, const glm::vec3& ray, const glm::vec3& sun)
{
    static const SunTable<10, 25> multipleScattering(multipleScatteringAt);

    // Both phase functions are times pi, which makes a radiance of the kind that a white surface has.
    const float cosine = glm::dot(ray, sun);
    const float rayleighPhase = 3.0F / 16.0F * (1.0F + cosine * cosine);
    const float spread = 1.0F + mieAsymmetry * (mieAsymmetry - 2.0F * cosine);
    const float miePhase = (1.0F - mieAsymmetry * mieAsymmetry) / (4.0F * spread * std::sqrt(spread));

    Scattering scattering;
    const AirPath path(altitude, ray.z);
    scattering.transmittance =
        path.march(14, [&](float distance, float height, const Air& air, const glm::vec3& weight) {
            const float sunRise = path.sunRiseAt(distance, sun.z, cosine);
            const glm::vec3 once = sunlightAt(height, sunRise) * (air.rayleigh * rayleighPhase + air.mie * miePhase);
            scattering.light += weight * (once + multipleScattering.at(height, sunRise) * (air.rayleigh + air.mie));
        });
    return scattering;
}

}  // namespace fellwalk::atmosphere
