#include "render/noise.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <initializer_list>
#include <numeric>
#include <random>

namespace fellwalk {
namespace {

constexpr std::size_t side = 256;

using Field = std::vector<float>;

/// Gradient noise with `cells` bumps a side.
Field octave(std::size_t cells, std::mt19937& random)
{
    std::vector<glm::vec2> gradients(cells * cells);
    for (glm::vec2& gradient : gradients) {
        gradient.x = static_cast<float>(random() % 255) - 127.0F;
        gradient.y = static_cast<float>(random() % 255) - 127.0F;
    }

    Field field(side * side);
    for (std::size_t y = 0; y < side; ++y) {
        const glm::vec2* south = &gradients[y * cells / side * cells];
        const glm::vec2* north = &gradients[(y * cells / side + 1) % cells * cells];
        for (std::size_t x = 0; x < side; ++x) {
            const std::size_t west = x * cells / side;
            const std::size_t east = west + 1 == cells ? 0 : west + 1;
            const glm::vec2 at = glm::vec2(x * cells % side, y * cells % side) / static_cast<float>(side);
            const glm::vec2 ease = at * at * (3.0F - 2.0F * at);
            const float low = glm::mix(glm::dot(south[west], at), glm::dot(south[east], at - glm::vec2(1, 0)), ease.x);
            const float high =
                glm::mix(glm::dot(north[west], at - glm::vec2(0, 1)), glm::dot(north[east], at - 1.0F), ease.x);
            field[y * side + x] = glm::mix(low, high, ease.y);
        }
    }
    return field;
}

/// A weighted sum of octaves, scaled so that its values fill a byte's range round zero.
Field blend(const std::vector<Field>& octaves, std::initializer_list<float> weights)
{
    Field sum(side * side, 0.0F);
    auto layer = octaves.begin();
    for (const float weight : weights) {
        for (std::size_t texel = 0; texel < sum.size(); ++texel) {
            sum[texel] += weight * (*layer)[texel];
        }
        ++layer;
    }

    constexpr float spread = 44.0F;
    const float deviation = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F) / (side * side));
    for (float& value : sum) {
        value *= spread / deviation;
    }
    return sum;
}

}  // namespace

Image noiseTile()
{
    // Counts with no common factor keep the octaves' lattices from lining up.
    std::mt19937 random(1);
    std::vector<Field> octaves;
    for (const std::size_t cells : {5U, 11U, 23U, 47U, 101U}) {
        octaves.push_back(octave(cells, random));
    }

    const Field grain = blend(octaves, {0.0F, -0.3F, 0.5F, -0.8F, 1.0F});
    const Field bumps = blend(octaves, {0.0F, 1.0F, 0.7F, 0.45F, 0.25F});
    const Field patches = blend(octaves, {1.0F, 0.62F, 0.36F, 0.18F, 0.08F});

    Image image{side, side, std::vector<Rgba>(side * side)};
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
            const std::size_t texel = y * side + x;
            const glm::vec2 next(bumps[y * side + (x + 1) % side], bumps[(y + 1) % side * side + x]);
            const glm::vec4 value(grain[texel], 2.0F * (next - bumps[texel]), patches[texel]);
            image.pixels[texel] = glm::clamp(value + 128.0F, 0.0F, 255.0F);
        }
    }
    return image;
}

}  // namespace fellwalk
