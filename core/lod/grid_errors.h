#pragma once

#include "core/support/progress.h"
#include "core/terrain/heightfield.h"

#include <bit>
#include <cstdint>
#include <vector>

namespace fellwalk {

/// The errors of a grid's right-triangulated hierarchy, at a byte a sample.
///
/// Two triangles cover a square whose side is a power of two, and each splits at the middle of its long side, down to
/// the grid's own triangles. A sample's error bounds how far the ground lies from the two triangles that split there,
/// over every sample that they cover. Where they hold both ground and void, it is at least their width. It is never
/// less than an error further down, which is what keeps a selection free of cracks.
class GridErrors {
public:
    /// The hierarchy's square is at least 2^smallestLevel cells a side.
    static constexpr int smallestLevel = 7;

    explicit GridErrors(const Heightfield& grid, const Progress& progress = {});

    /// The hierarchy's square has 2^rootLevel cells a side. Past the grid's end it is void.
    [[nodiscard]] int rootLevel() const { return static_cast<int>(m_levels.size()); }

    /// In true metres, at any sample of the square but its four corners.
    [[nodiscard]] float at(const glm::ivec2& sample) const
    {
        const int level = std::countr_zero(static_cast<unsigned>(sample.x | sample.y));
        const glm::ivec2 halves = sample >> level;
        const Square square = m_levels[static_cast<std::size_t>(level)].at(halves >> 1);
        if ((halves.x & 1) == 0) {
            return decode(square.west);
        }
        return decode((halves.y & 1) == 0 ? square.south : square.centre);
    }

private:
    /// A float cut down to three bits of fraction and five of exponent, rounded up.
    using Code = std::uint8_t;

    /// The samples at the middle of a square and of two of its sides.
    struct Square {
        Code centre = 0;
        Code south = 0;
        Code west = 0;
    };

    /// Level `n` has squares of 2^(n + 1) cells a side.
    struct Level {
        glm::ivec2 size{};
        std::vector<Square> squares;

        [[nodiscard]] Square at(const glm::ivec2& place) const
        {
            if (place.x < 0 || place.y < 0 || place.x >= size.x || place.y >= size.y) {
                return {};
            }
            return squares[static_cast<std::size_t>(place.y) * static_cast<std::size_t>(size.x) +
                           static_cast<std::size_t>(place.x)];
        }
    };

    static constexpr int droppedBits = 20;
    static constexpr std::uint32_t codeOffset = (127 - 14) << 3;  // the least error is about 2^-14 m

    [[nodiscard]] static Code encode(float error);

    [[nodiscard]] static float decode(Code code)
    {
        if (code == 255) {
            return std::numeric_limits<float>::infinity();
        }
        return code == 0 ? 0.0F : std::bit_cast<float>((code + codeOffset) << droppedBits);
    }

    void measureRow(const Heightfield& grid, int level, int row);

    std::vector<Level> m_levels;
};

}  // namespace fellwalk
