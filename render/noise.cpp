#include "render/noise.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <initializer_list>
#include <numeric>
#include <random>
#include <span>

namespace fellwalk {
namespace {

constexpr std::size_t noiseSide = noiseTileSide;

using Field = std::vector<float>;

/// Gradient noise with `cells` bumps a side.
Field octave(std::size_t cells, std::mt19937& random)
{
    std::vector<glm::vec2> gradients(cells * cells);
    for (glm::vec2& gradient : gradients) {
        gradient.x = static_cast<float>(random() % 255) - 127.0F;
        gradient.y = static_cast<float>(random() % 255) - 127.0F;
    }

    Field field(noiseSide * noiseSide);
    for (std::size_t y = 0; y < noiseSide; ++y) {
        const glm::vec2* south = &gradients[y * cells / noiseSide * cells];
        const glm::vec2* north = &gradients[(y * cells / noiseSide + 1) % cells * cells];
        for (std::size_t x = 0; x < noiseSide; ++x) {
            const std::size_t west = x * cells / noiseSide;
            const std::size_t east = west + 1 == cells ? 0 : west + 1;
            const glm::vec2 at =
                glm::vec2(x * cells % noiseSide, y * cells % noiseSide) / static_cast<float>(noiseSide);
            const glm::vec2 ease = at * at * (3.0F - 2.0F * at);
            const float low = glm::mix(glm::dot(south[west], at), glm::dot(south[east], at - glm::vec2(1, 0)), ease.x);
            const float high =
                glm::mix(glm::dot(north[west], at - glm::vec2(0, 1)), glm::dot(north[east], at - 1.0F), ease.x);
            field[y * noiseSide + x] = glm::mix(low, high, ease.y);
        }
    }
    return field;
}

/// Round lumps of all sizes, heaped on each other. By their size they pass for tufts, stones, bushes or crags.
struct Lumps {
    Field heights = Field(noiseSide * noiseSide, 0.0F);
    Field tones = Field(noiseSide * noiseSide, 0.0F);

    void add(const glm::vec2& centre, const glm::vec2& radii, float base, float tone)
    {
        const glm::ivec2 first(centre - radii);
        const glm::ivec2 last(centre + radii);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 offset = (glm::vec2(x, y) - centre) / radii;
                const float dome = 1.0F - glm::dot(offset, offset);
                const float height = base + dome * (radii.x + radii.y) / 2.0F;
                const std::size_t texel =
                    static_cast<std::size_t>(y) % noiseSide * noiseSide + static_cast<std::size_t>(x) % noiseSide;
                if (dome > 0.0F && height > heights[texel]) {
                    heights[texel] = height;
                    tones[texel] = tone + 0.7F * dome;
                }
            }
        }
    }
};

Lumps lumps(std::mt19937& random)
{
    constexpr int count = 9000;
    const auto share = [&] { return static_cast<float>(random() % 4096) / 4096.0F; };

    Lumps heap;
    for (int lump = 0; lump < count; ++lump) {
        const glm::vec2 centre{1.0F + share(), 1.0F + share()};
        const glm::vec2 shape{0.7F + 0.6F * share(), 0.7F + 0.6F * share()};
        const float radius = 1.3F / std::sqrt(share() + 0.025F);
        const float base = 2.0F * share();
        heap.add(centre * static_cast<float>(noiseSide), shape * radius, base, share());
    }
    return heap;
}

/// A weighted sum of fields, each brought to the same spread, that fills a byte's range round zero.
Field blend(std::span<const Field> fields, std::initializer_list<float> weights)
{
    constexpr float spread = 44.0F;
    const float gain = spread / std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0F));

    Field sum(noiseSide * noiseSide, 0.0F);
    auto field = fields.begin();
    for (const float weight : weights) {
        const float mean = std::reduce(field->begin(), field->end()) / (noiseSide * noiseSide);
        const float meanSquare =
            std::transform_reduce(field->begin(), field->end(), field->begin(), 0.0F) / (noiseSide * noiseSide);
        const float scale = weight * gain / std::sqrt(meanSquare - mean * mean);
        for (std::size_t texel = 0; texel < sum.size(); ++texel) {
            sum[texel] += scale * ((*field)[texel] - mean);
        }
        ++field;
    }
    return sum;
}

}  // namespace

Image noiseTile()
{
    // Counts with no common factor keep the octaves' lattices from lining up.
    std::mt19937 random(1);
    std::vector<Field> fields;
    for (const std::size_t cells : {5U, 11U, 23U, 47U, 101U}) {
        fields.push_back(octave(cells, random));
    }
    const Lumps heap = lumps(random);
    fields.push_back(heap.heights);
    fields.push_back(heap.tones);

    const Field grain = blend(fields, {0.0F, -0.15F, 0.25F, -0.3F, 0.6F, 0.0F, 1.0F});
    const Field bumps = blend(fields, {0.0F, 0.9F, 0.45F, 0.15F, 0.1F, 0.8F, 0.0F});
    const Field patches = blend(fields, {1.0F, 0.75F, 0.48F, 0.27F, 0.13F, 0.0F, 0.0F});

    Image image{noiseSide, noiseSide, std::vector<Rgba>(noiseSide * noiseSide)};
    for (std::size_t y = 0; y < noiseSide; ++y) {
        for (std::size_t x = 0; x < noiseSide; ++x) {
            const std::size_t texel = y * noiseSide + x;
            const glm::vec2 next(bumps[y * noiseSide + (x + 1) % noiseSide],
                                 bumps[(y + 1) % noiseSide * noiseSide + x]);
            const glm::vec4 value(grain[texel], 2.0F * (next - bumps[texel]), patches[texel]);
            image.pixels[texel] = glm::clamp(value + 128.0F, 0.0F, 255.0F);
        }
    }
    return image;
}

}  // namespace fellwalk
