#pragma once

#include "core/support/large_pages.h"
#include "core/terrain/appearance.h"

#include <random>
#include <vector>

namespace fellwalk {

/// Numbers that are the same on every machine, which the standard distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    /// From `low` up to `high`.
    float between(float low, float high) { return low + (high - low) * share(); }
    float share() { return static_cast<float>(m_engine() % 65536) / 65536.0F; }

    /// A unit vector.
    glm::vec2 bearing();
    glm::vec3 direction();

private:
    std::minstd_rand m_engine;
};

/// A square of numbers that repeats without a seam. Places and lengths are in texels.
class TilingField {
public:
    static constexpr int side = 512;

    float& operator[](const glm::ivec2& texel) { return m_values[indexOf(texel)]; }
    float operator[](const glm::ivec2& texel) const { return m_values[indexOf(texel)]; }

    /// Adds smooth noise of up to `height` either way, with `cells` bumps across and up.
    void addNoise(const glm::ivec2& cells, float height, Dice& dice);

    /// Adds octaves of it down to a few texels, each `persistence` times as high as the one before.
    void addFractal(glm::ivec2 cells, float height, float persistence, Dice& dice);

    [[nodiscard]] float mean() const;

private:
    [[nodiscard]] static std::size_t indexOf(const glm::ivec2& texel)
    {
        const glm::uvec2 wrapped = glm::uvec2(texel) % unsigned{side};
        return std::size_t{wrapped.y} * side + wrapped.x;
    }

    ScratchVector<float> m_values = ScratchVector<float>(std::size_t{side} * side);
};

/// A material while it is being made: a height field, and how light or dark each texel is, round zero.
struct ReliefTile {
    TilingField heights;
    TilingField tones;

    /// Lays something on it, unless what is there is higher.
    void heap(const glm::ivec2& texel, float height, float tone)
    {
        if (height > heights[texel]) {
            heights[texel] = height;
            tones[texel] = tone;
        }
    }

    /// Darkens what lies lower than the texels `reach` away, by `strength` for each texel of depth.
    void shadeHollows(int reach, float strength);

    /// Red is the tone, green and blue the slope, and alpha the height, over `heightRange`. Each centres on 128.
    void appendTo(std::vector<Rgba>& texels, float heightRange) const;
};

/// Calls `visit` with each texel of a tile.
template <typename Visitor>
void forEachTexel(const Visitor& visit)
{
    for (int y = 0; y < TilingField::side; ++y) {
        for (int x = 0; x < TilingField::side; ++x) {
            visit(glm::ivec2(x, y));
        }
    }
}

}  // namespace fellwalk
