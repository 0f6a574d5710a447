#include "render/materials/relief_tile.h"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace fellwalk {

glm::vec2 Dice::bearing()
{
    const float angle = between(0.0F, glm::two_pi<float>());
    return {std::cos(angle), std::sin(angle)};
}

glm::vec3 Dice::direction()
{
    const float rise = between(-1.0F, 1.0F);
    return {bearing() * std::sqrt(1.0F - rise * rise), rise};
}

void TilingField::addNoise(const glm::ivec2& cells, float height, Dice& dice)
{
    using Row = std::array<float, side>;
    const auto cellAndEase = [](std::size_t texel, int count) {
        const float place = static_cast<float>(texel) * static_cast<float>(count) / side;
        return std::pair(static_cast<std::size_t>(place), glm::smoothstep(0.0F, 1.0F, glm::fract(place)));
    };

    std::array<std::pair<std::size_t, float>, side> columns{};
    for (std::size_t x = 0; x < side; ++x) {
        columns[x] = cellAndEase(x, cells.x);
    }

    // Each row of the lattice is shifted by its own amount, or the bumps would line up in columns.
    std::vector<Row> rows(static_cast<std::size_t>(cells.y));
    std::vector<float> values(static_cast<std::size_t>(cells.x));
    for (Row& row : rows) {
        std::ranges::generate(values, [&] { return dice.between(-height, height); });
        const auto shift = static_cast<std::size_t>(dice.between(0.0F, side));
        for (std::size_t x = 0; x < side; ++x) {
            const auto [cell, ease] = columns[x];
            row[(x + shift) % side] = glm::mix(values[cell], values[cell + 1 < values.size() ? cell + 1 : 0], ease);
        }
    }

    for (std::size_t y = 0; y < side; ++y) {
        const auto [cell, ease] = cellAndEase(y, cells.y);
        const Row& south = rows[cell];
        const Row& north = rows[(cell + 1) % rows.size()];
        for (std::size_t x = 0; x < side; ++x) {
            m_values[y * side + x] += south[x] + (north[x] - south[x]) * ease;
        }
    }
}

void TilingField::addFractal(glm::ivec2 cells, float height, float persistence, Dice& dice)
{
    for (; std::max(cells.x, cells.y) < side * 2 / 3; cells = 2 * cells + 1) {
        addNoise(cells, height, dice);
        height *= persistence;
    }
}

float TilingField::mean() const
{
    return static_cast<float>(std::reduce(m_values.begin(), m_values.end(), 0.0) / (side * side));
}

void ReliefTile::shadeHollows(int reach, float strength)
{
    forEachTexel([&](const glm::ivec2& texel) {
        const auto at = [&](int east, int north) { return heights[texel + glm::ivec2(east, north)]; };
        const float around = (at(reach, 0) + at(-reach, 0) + at(0, reach) + at(0, -reach)) / 4.0F;
        tones[texel] -= std::clamp(strength * (around - heights[texel]), -0.15F, 0.6F);
    });
}

void ReliefTile::appendTo(std::vector<Rgba>& texels, float heightRange) const
{
    // A byte then holds gradients up to 2.
    constexpr float slopeScale = 0.25F;
    const float meanTone = tones.mean();
    const float meanHeight = heights.mean();
    forEachTexel([&](const glm::ivec2& texel) {
        const auto at = [&](int east, int north) { return heights[texel + glm::ivec2(east, north)]; };
        const glm::vec4 value(tones[texel] - meanTone, slopeScale * (at(1, 0) - at(-1, 0)),
                              slopeScale * (at(0, 1) - at(0, -1)), (heights[texel] - meanHeight) / heightRange);
        texels.emplace_back(128.0F + 127.0F * glm::clamp(value, -1.0F, 1.0F));
    });
}

}  // namespace fellwalk
