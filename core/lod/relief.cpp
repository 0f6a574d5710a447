#include "core/lod/relief.h"

#include "core/lod/grid_samples.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

constexpr int tileSide = GridTile::texelsAcross;

// The texels round a tile that its own are compared with.
constexpr std::ptrdiff_t apron = 3;
constexpr std::ptrdiff_t paddedSide = tileSide + 2 * apron;

/// Gives each void the height of the sample `back` places before it in its line.
void carryOverVoids(std::vector<float>& heights, std::ptrdiff_t lineStep, std::ptrdiff_t back)
{
    for (std::ptrdiff_t line = 0; line < paddedSide; ++line) {
        float* height = heights.data() + line * lineStep + (back < 0 ? (1 - paddedSide) * back : 0);
        for (std::ptrdiff_t place = 1; place < paddedSide; ++place) {
            height += back;
            *height = std::isnan(*height) ? height[-back] : *height;
        }
    }
}

std::vector<float> heightsAround(const Heightfield& grid, const GridTile& tile)
{
    const glm::ivec2 first = glm::ivec2(tile.column, tile.row) - static_cast<int>(apron) * tile.step;
    std::vector<float> heights = readSamples(grid.heights(), first, glm::ivec2(paddedSide), tile.step);

    const auto isVoid = [](float height) { return std::isnan(height); };
    if (std::ranges::any_of(heights, isVoid)) {
        carryOverVoids(heights, paddedSide, 1);
        carryOverVoids(heights, paddedSide, -1);
        carryOverVoids(heights, 1, paddedSide);
        carryOverVoids(heights, 1, -paddedSide);
        std::ranges::replace_if(heights, isVoid, static_cast<float>(grid.bounds().low.z));
    }
    return heights;
}

std::uint8_t signedByte(float value)
{
    return static_cast<std::uint8_t>(128.5F + 127.0F * value);
}

/// From -1 to 1, by how far a sample stands above a ring of others. A rise of `telling` metres gives a half.
float prominence(const float* height, float telling)
{
    constexpr std::ptrdiff_t slant = 2;
    const float ring = height[apron] + height[-apron] + height[apron * paddedSide] + height[-apron * paddedSide] +
                       height[slant * (paddedSide + 1)] + height[slant * (paddedSide - 1)] +
                       height[-slant * (paddedSide + 1)] + height[-slant * (paddedSide - 1)];
    const float rise = *height - ring / 8.0F;
    return rise / (std::abs(rise) + telling);
}

void addShadows(Relief& relief, const GridTile& tile, const HillShadows& shadows, float spacing)
{
    const float blur = std::max(spacing, shadows.spacing());
    std::size_t index = 0;
    for (int y = 0; y < tileSide; ++y) {
        for (int x = 0; x < tileSide; ++x, ++index) {
            // The edge is spread over about a texel, on level and on steep ground alike.
            auto& texel = relief.texels[index];
            const float tilt = static_cast<float>(std::abs(texel.x - 128) + std::abs(texel.y - 128)) / 127.0F;
            const float softness = shadows.fall() + 0.7F * tilt * relief.normalScale * blur;
            const float top = shadows.topAt(glm::ivec2(tile.column, tile.row) + glm::ivec2(x, y) * tile.step);
            const float sunlight = 1.0F + (relief.heights[index] - top) / softness;
            texel.z = static_cast<std::uint8_t>(255.0F * std::clamp(sunlight, 0.0F, 1.0F));
        }
    }
}

}  // namespace

float ruggednessOf(const Heightfield& grid)
{
    constexpr int cellsAcross = 48;
    constexpr float least = 0.004F;  // below it, a survey's rounding would pass for hills

    const glm::ivec2 cells(grid.columns() - 1, grid.rows() - 1);
    const glm::vec2 cellSize(grid.layout().cellSize());
    float sum = 0.0F;
    float count = 0.0F;
    for (int y = 0; y < cellsAcross; ++y) {
        for (int x = 0; x < cellsAcross; ++x) {
            const glm::ivec2 cell = cells * glm::ivec2(x, y) / cellsAcross;
            const glm::vec2 next(grid.heights().at(cell.x + 1, cell.y), grid.heights().at(cell.x, cell.y + 1));
            const float gradient = glm::length((next - grid.heights().at(cell.x, cell.y)) / cellSize);
            if (gradient > 0.0F) {  // neither a void nor a sea
                sum += gradient;
                ++count;
            }
        }
    }
    return std::max(sum / std::max(count, 1.0F), least);
}

Relief reliefOf(const Heightfield& grid, const GridTile& tile, float ruggedness, const HillShadows* shadows)
{
    const std::vector<float> around = heightsAround(grid, tile);
    const glm::dmat2 steps = grid.layout().steps * static_cast<double>(tile.step);
    const glm::mat2 toGradient(glm::transpose(glm::inverse(steps)) / 2.0);
    const auto spacing = static_cast<float>(std::sqrt(glm::determinant(steps)));

    constexpr std::size_t count = std::size_t{tileSide} * tileSide;
    Relief relief{std::vector<glm::vec<4, std::uint8_t>>(count), 1e-3F, std::vector<float>(count)};
    std::vector<glm::vec3> shapes(count);

    std::size_t index = 0;
    for (std::ptrdiff_t y = 0; y < tileSide; ++y) {
        const float* height = around.data() + (y + apron) * paddedSide + apron;
        for (int x = 0; x < tileSide; ++x, ++height, ++index) {
            const glm::vec2 downhill =
                toGradient * glm::vec2(height[-1] - height[1], height[-paddedSide] - height[paddedSide]);
            shapes[index] = {downhill / std::sqrt(1.0F + glm::dot(downhill, downhill)),
                             prominence(height, spacing * ruggedness)};
            relief.heights[index] = *height;
        }
    }

    for (const glm::vec3& shape : shapes) {
        relief.normalScale = std::max(relief.normalScale, std::max(std::abs(shape.x), std::abs(shape.y)));
    }
    std::ranges::transform(shapes, relief.texels.begin(), [gain = 1.0F / relief.normalScale](const glm::vec3& shape) {
        return glm::vec<4, std::uint8_t>(signedByte(shape.x * gain), signedByte(shape.y * gain), 255,
                                         signedByte(shape.z));
    });

    if (shadows != nullptr) {
        addShadows(relief, tile, *shadows, spacing);
    }
    return relief;
}

}  // namespace fellwalk
