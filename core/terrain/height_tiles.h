#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace fellwalk {

/// A grid of heights in metres, kept in square tiles. Row 0 is the south edge, and NaN is a void.
/// Threads may write different samples at once.
class HeightTiles {
public:
    static constexpr int tileSide = 256;

    /// Every sample starts as a void.
    HeightTiles(int columns, int rows);

    // These loop over the samples, so they are compiled where such loops are optimised.
    HeightTiles(const HeightTiles& other);
    HeightTiles(HeightTiles&& other) noexcept;
    HeightTiles& operator=(const HeightTiles& other);
    HeightTiles& operator=(HeightTiles&& other) noexcept;
    ~HeightTiles();

    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] int rows() const { return m_rows; }

    [[nodiscard]] float at(int column, int row) const { return m_samples[indexOf(column, row)]; }
    void set(int column, int row, float height) { m_samples[indexOf(column, row)] = height; }

    /// A cell's south-west, south-east, north-west and north-east samples.
    [[nodiscard, gnu::always_inline]] std::array<float, 4> cell(int column, int row) const
    {
        if (tileOf(column, row) != tileOf(column + 1, row + 1)) [[unlikely]] {
            return {at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)};
        }
        const float* south = &m_samples[indexOf(column, row)];
        return {south[0], south[1], south[m_stride], south[m_stride + 1]};
    }

    /// Copy a run of one row, starting at `column`. The run must lie within the grid.
    void read(int column, int row, std::span<float> heights) const;
    void write(int column, int row, std::span<const float> heights);

private:
    /// Leaves new samples unwritten, so that several threads can be the first to touch their memory.
    template <typename Value>
    struct UnwrittenAllocator : std::allocator<Value> {
        void construct(Value* /*place*/) {}
    };

    [[nodiscard]] std::size_t tileOf(int column, int row) const
    {
        return static_cast<std::size_t>(row) / tileSide * m_tilesAcross + static_cast<std::size_t>(column) / tileSide;
    }

    [[nodiscard]] std::size_t indexOf(int column, int row) const
    {
        return m_tileStarts[tileOf(column, row)] + static_cast<std::size_t>(row) % tileSide * m_stride +
               static_cast<std::size_t>(column) % tileSide;
    }

    int m_columns;
    int m_rows;
    std::size_t m_tilesAcross;
    std::size_t m_stride;
    std::vector<std::size_t> m_tileStarts;  ///< In `m_samples`. After the last tile's comes its end.
    std::vector<float, UnwrittenAllocator<float>> m_samples;
};

}  // namespace fellwalk
