#include "render/mipmaps.h"

#include "core/support/parallel.h"

#include <glm/common.hpp>

#include <algorithm>

namespace fellwalk {
namespace {

/// The two texels that lie nearest to the middle of one in the next mipmap. An odd side has one to spare, and leaving
/// out the middle one keeps the picture from shifting.
std::pair<std::size_t, std::size_t> parentsOf(std::size_t texel, std::size_t side)
{
    const std::size_t first = 2 * texel + (4 * texel + 2 > side ? side % 2 : 0);
    return {std::min(first, side - 1), std::min(first + 1, side - 1)};
}

void halveRows(std::span<const Rgba> upper, std::span<const Rgba> lower, std::span<Rgba> halved)
{
    for (std::size_t column = 0; column < halved.size(); ++column) {
        const auto [left, right] = parentsOf(column, upper.size());
        const glm::uvec4 sum =
            glm::uvec4(upper[left]) + glm::uvec4(upper[right]) + glm::uvec4(lower[left]) + glm::uvec4(lower[right]);

        // Halves are rounded up and down by turns, or each mipmap would be a little lighter than the last.
        halved[column] = (sum + (column % 2 == 0 ? 2U : 1U)) / 4U;
    }
}

}  // namespace

glm::ivec2 nextMipmapSize(const glm::ivec2& size)
{
    return glm::max(size / 2, 1);
}

std::vector<Rgba> nextMipmap(std::span<const Rgba> texels, const glm::ivec2& size)
{
    constexpr std::size_t rowsPerTask = 128;
    const glm::vec<2, std::size_t> whole(size);
    const glm::vec<2, std::size_t> half(nextMipmapSize(size));
    const std::size_t rows = texels.size() / (whole.x * whole.y) * half.y;

    std::vector<Rgba> halved(rows * half.x);
    parallelForRuns(rows, rowsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const std::span<const Rgba> layer = texels.subspan(row / half.y * whole.x * whole.y);
            const auto [upper, lower] = parentsOf(row % half.y, whole.y);
            halveRows(layer.subspan(upper * whole.x, whole.x), layer.subspan(lower * whole.x, whole.x),
                      std::span(halved).subspan(row * half.x, half.x));
        }
    });
    return halved;
}

}  // namespace fellwalk
