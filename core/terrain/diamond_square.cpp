#include "core/terrain/diamond_square.h"

#include "core/support/parallel.h"

#include <glm/vec2.hpp>

#include <array>

namespace fellwalk {
namespace {

using Directions = std::array<glm::ivec2, 4>;

constexpr Directions diagonals{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr Directions axes{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};

// The two largest scales are held back. At full height, the terrain is one slope, not a range of hills.
constexpr std::array<double, 2> largestScales{0.35, 0.8};

/// The finaliser of SplitMix64.
std::uint64_t scramble(std::uint64_t bits)
{
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31U;
}

class Displacer {
public:
    explicit Displacer(const RandomRecipe& recipe)
        : m_recipe(recipe), m_last(1 << recipe.detail), m_heights(m_last + 1, m_last + 1)
    {
        for (const int row : {0, m_last}) {
            for (const int column : {0, m_last}) {
                m_heights.set(column, row, static_cast<float>(0.2 * recipe.relief * noise({column, row})));
            }
        }
    }

    /// Adds the samples that lie `half` apart, between those that lie twice as far.
    void refine(int half, double amplitude)
    {
        const auto squares = static_cast<std::size_t>(m_last / (2 * half));
        parallelFor(squares, [&](std::size_t square) {
            displaceRow({half, (2 * static_cast<int>(square) + 1) * half}, half, diagonals, amplitude);
        });
        parallelFor(2 * squares + 1, [&](std::size_t line) {
            displaceRow({line % 2 == 0 ? half : 0, static_cast<int>(line) * half}, half, axes, 0.7 * amplitude);
        });
    }

    [[nodiscard]] HeightTiles take() { return std::move(m_heights); }

private:
    /// From -1 to 1. It depends on the place alone, not on the order of work or on the detail.
    [[nodiscard]] double noise(const glm::ivec2& sample) const
    {
        const int toFullScale = 24 - m_recipe.detail;
        const auto x = static_cast<std::uint64_t>(sample.x) << toFullScale;
        const auto y = static_cast<std::uint64_t>(sample.y) << toFullScale;
        const std::uint64_t bits = scramble(scramble(m_recipe.seed + 0x9E3779B97F4A7C15U) ^ (x << 32U | y));
        return static_cast<double>(bits >> 11U) * 0x1p-52 - 1.0;
    }

    [[nodiscard]] bool isInside(const glm::ivec2& sample) const
    {
        return sample.x >= 0 && sample.y >= 0 && sample.x <= m_last && sample.y <= m_last;
    }

    /// The mean of the four neighbours, bent by the next ones out. A plain mean leaves a spike at every old sample.
    [[nodiscard]] double smoothHeight(const glm::ivec2& sample, int half, const Directions& directions) const
    {
        const auto height = [&](const glm::ivec2& at) { return double{m_heights.at(at.x, at.y)}; };

        double sum = 0.0;
        int lines = 0;
        for (std::size_t line = 0; line < 2; ++line) {
            const glm::ivec2 step = directions[line] * half;
            if (!isInside(sample + step) || !isInside(sample - step)) {
                continue;
            }
            const double inner = height(sample + step) + height(sample - step);
            const bool hasOuter = isInside(sample + 3 * step) && isInside(sample - 3 * step);
            const double outer = hasOuter ? height(sample + 3 * step) + height(sample - 3 * step) : inner;
            sum += (9.0 * inner - outer) / 16.0;
            ++lines;
        }
        return sum / lines;
    }

    void displaceRow(glm::ivec2 sample, int half, const Directions& directions, double amplitude)
    {
        for (; sample.x <= m_last; sample.x += 2 * half) {
            const double height = smoothHeight(sample, half, directions) + amplitude * noise(sample);
            m_heights.set(sample.x, sample.y, static_cast<float>(height));
        }
    }

    RandomRecipe m_recipe;
    int m_last;
    HeightTiles m_heights;
};

}  // namespace

HeightTiles diamondSquare(const RandomRecipe& recipe, const Progress& progress)
{
    Displacer displacer(recipe);
    double amplitude = recipe.relief;
    for (int level = 0; level < recipe.detail; ++level) {
        const int half = 1 << (recipe.detail - level - 1);
        progress.report("Generating", 0.25 / half / half);

        const auto scale = static_cast<std::size_t>(level);
        displacer.refine(half, amplitude * (scale < largestScales.size() ? largestScales[scale] : 1.0));
        amplitude *= recipe.roughness;
    }
    return displacer.take();
}

}  // namespace fellwalk
