#include "core/terrain/height_tiles.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <limits>

namespace fellwalk {
namespace {

constexpr std::size_t tileWidth = HeightTiles::tileSide;

std::size_t tilesFor(int samples)
{
    return (static_cast<std::size_t>(samples) + tileWidth - 1) / tileWidth;
}

/// How many of `wanted` samples from `column` on lie in one tile.
std::size_t runInTile(int column, std::size_t wanted)
{
    return std::min(wanted, tileWidth - static_cast<std::size_t>(column) % tileWidth);
}

}  // namespace

HeightTiles::HeightTiles(int columns, int rows)
    : m_columns(columns),
      m_rows(rows),
      m_tilesAcross(tilesFor(columns)),
      m_stride(std::min(tileWidth, static_cast<std::size_t>(columns)))
{
    const std::size_t tiles = m_tilesAcross * tilesFor(rows);
    m_tileStarts.resize(tiles + 1);
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        const std::size_t rowsLeft = static_cast<std::size_t>(rows) - tile / m_tilesAcross * tileWidth;
        m_tileStarts[tile + 1] = m_tileStarts[tile] + m_stride * std::min(tileWidth, rowsLeft);
    }

    // Each thread takes whole large pages.
    constexpr std::size_t samplesInRun = std::size_t{1} << 21U;
    reserveLarge(m_samples, m_tileStarts.back());
    m_samples.resize(m_tileStarts.back());
    parallelForRuns(m_samples.size(), samplesInRun, [&](std::size_t begin, std::size_t end) {
        std::ranges::fill(std::span(m_samples).subspan(begin, end - begin), std::numeric_limits<float>::quiet_NaN());
    });
}

HeightTiles::HeightTiles(const HeightTiles& other) = default;
HeightTiles::HeightTiles(HeightTiles&& other) noexcept = default;
HeightTiles& HeightTiles::operator=(const HeightTiles& other) = default;
HeightTiles& HeightTiles::operator=(HeightTiles&& other) noexcept = default;
HeightTiles::~HeightTiles() = default;

void HeightTiles::read(int column, int row, std::span<float> heights) const
{
    while (!heights.empty()) {
        const std::size_t run = runInTile(column, heights.size());
        std::copy_n(&m_samples[indexOf(column, row)], run, heights.begin());
        heights = heights.subspan(run);
        column += static_cast<int>(run);
    }
}

void HeightTiles::write(int column, int row, std::span<const float> heights)
{
    while (!heights.empty()) {
        const std::size_t run = runInTile(column, heights.size());
        std::copy_n(heights.begin(), run, &m_samples[indexOf(column, row)]);
        heights = heights.subspan(run);
        column += static_cast<int>(run);
    }
}

}  // namespace fellwalk
