#include "render/materials/ground_tiles.h"

#include "render/materials/relief_tile.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace fellwalk {
namespace {

constexpr auto tileSide = static_cast<float>(TilingField::side);

glm::vec2 anyPlace(Dice& dice)
{
    return glm::vec2{dice.between(1.0F, 2.0F), dice.between(1.0F, 2.0F)} * tileSide;
}

/// A broken stone: a tilted top, cut by steep sides.
void addStone(ReliefTile& tile, float radius, float base, Dice& dice)
{
    std::array<glm::vec2, 6> sides{};
    const float turn = dice.between(0.0F, glm::two_pi<float>());
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const float angle = turn + (static_cast<float>(side) + dice.between(-0.3F, 0.3F)) * glm::pi<float>() / 3.0F;
        sides[side] = glm::vec2(std::cos(angle), std::sin(angle)) * dice.between(1.1F, 2.0F) / radius;
    }
    const glm::vec2 tilt = dice.bearing() * 0.45F;
    const float tone = dice.between(-0.25F, 0.4F);
    const glm::ivec2 centre = anyPlace(dice);

    const auto reach = static_cast<int>(1.2F * radius);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const glm::vec2 offset(x, y);
            float inside = 1.0F;
            for (const glm::vec2& side : sides) {
                inside = std::min(inside, 1.0F - glm::dot(side, offset));
            }
            if (inside > 0.0F) {
                const float top = 0.4F * radius + glm::dot(tilt, offset);
                tile.heap(centre + glm::ivec2(x, y), base + std::min(top, 1.1F * radius * inside), tone);
            }
        }
    }
}

/// Most are small, as they are in life.
void addStones(ReliefTile& tile, int count, float smallest, float largest, float heapDepth, Dice& dice)
{
    for (int stone = 0; stone < count; ++stone) {
        const float radius = smallest / std::sqrt(dice.share() + smallest * smallest / (largest * largest));
        addStone(tile, radius, dice.between(0.0F, heapDepth), dice);
    }
}

/// Blades that lean out from the middles of tufts, over a dark thatch.
ReliefTile turfTile(Dice& dice)
{
    ReliefTile tile;
    forEachTexel([&](const glm::ivec2& texel) { tile.tones[texel] = -0.7F; });
    for (int tuft = 0; tuft < 1500; ++tuft) {
        const glm::vec2 root = anyPlace(dice);
        const float vigour = dice.between(0.5F, 1.0F);
        const float tuftTone = dice.between(-0.2F, 0.2F);
        for (int blade = 0; blade < 16; ++blade) {
            glm::vec2 way = dice.bearing();
            glm::vec2 place = root + way * dice.between(0.0F, 7.0F);
            const glm::vec2 curl = dice.bearing() * 0.03F;
            const float tone = tuftTone + dice.between(-0.3F, 0.3F) + (dice.share() < 0.06F ? 0.6F : 0.0F);
            const float base = dice.between(0.0F, 3.0F);
            const auto length = static_cast<int>(vigour * dice.between(14.0F, 36.0F));
            for (int step = 0; step < length; ++step, way += curl, place += way) {
                const float along = static_cast<float>(step) / static_cast<float>(length);
                tile.heap(place, base + 3.0F * along * vigour, tone + 0.5F * along);
            }
        }
    }
    return tile;
}

ReliefTile earthTile(Dice& dice)
{
    ReliefTile tile;
    tile.heights.addFractal({11, 11}, 4.0F, 0.62F, dice);
    tile.tones.addFractal({11, 11}, 0.09F, 1.05F, dice);
    addStones(tile, 3000, 1.6F, 15.0F, 2.0F, dice);
    tile.shadeHollows(3, 0.16F);
    return tile;
}

ReliefTile screeTile(Dice& dice)
{
    ReliefTile tile;
    forEachTexel([&](const glm::ivec2& texel) { tile.tones[texel] = -0.35F; });
    addStones(tile, 6500, 4.0F, 34.0F, 5.0F, dice);
    tile.heights.addFractal({60, 60}, 0.7F, 0.6F, dice);
    tile.tones.addFractal({40, 40}, 0.07F, 1.0F, dice);
    tile.shadeHollows(3, 0.13F);
    return tile;
}

struct Block {
    glm::vec2 centre;  ///< In cells.
    glm::vec2 tilt;
    float level;
};

/// One for each cell, over three tiles each way, so that a search round the middle tile need not wrap.
std::vector<Block> repeatedBlocks(const glm::uvec2& cells, Dice& dice)
{
    std::vector<Block> once(std::size_t{cells.x} * cells.y);
    for (Block& block : once) {
        block = {{dice.share(), dice.share()}, dice.bearing() * dice.share(), dice.between(-1.0F, 1.0F)};
    }

    std::vector<Block> blocks;
    for (unsigned y = 0; y < 3 * cells.y; ++y) {
        for (unsigned x = 0; x < 3 * cells.x; ++x) {
            blocks.emplace_back(once[y % cells.y * cells.x + x % cells.x]).centre += glm::vec2(x, y);
        }
    }
    return blocks;
}

/// Breaks the rock into blocks, as Voronoi cells that are longer than they are tall. Each has its own face, and some of
/// the joints between them have opened.
void addBlocks(ReliefTile& tile, const glm::ivec2& cells, const TilingField& warp, const TilingField& gaping,
               Dice& dice)
{
    const glm::vec2 size = tileSide / glm::vec2(cells);
    const std::vector<Block> blocks = repeatedBlocks(cells, dice);
    forEachTexel([&](const glm::ivec2& texel) {
        const glm::ivec2 elsewhere(texel.y + 171, texel.x + 83);
        const glm::vec2 place = (glm::vec2(texel) + tileSide + glm::vec2(warp[texel], warp[elsewhere])) / size;
        const glm::ivec2 cell(place);
        float first = 9.0F;
        float second = 9.0F;
        const Block* own = blocks.data();
        for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
            const int west = y * 3 * cells.x + cell.x - 1;
            for (const Block& block : std::span(blocks).subspan(static_cast<std::size_t>(west), 3)) {
                const float distance = glm::dot(place - block.centre, place - block.centre);
                own = distance < first ? &block : own;
                second = std::min(second, std::max(distance, first));
                first = std::min(first, distance);
            }
        }

        const float toJoint = (std::sqrt(second) - std::sqrt(first)) * size.y;
        const float open = glm::smoothstep(-0.1F, 0.5F, gaping[elsewhere + cells * 17]);
        const float face = glm::dot(own->tilt, (place - own->centre) * size) * 0.42F + own->level * size.y * 0.05F;
        tile.heights[texel] += face * glm::smoothstep(0.0F, 5.0F, toJoint) - open * size.y * 0.2F / (1.5F + toJoint);
        tile.tones[texel] += 0.07F * own->level - 0.5F * open * (1.0F - glm::smoothstep(0.0F, 2.5F, toJoint));
    });
}

ReliefTile rockTile(Dice& dice)
{
    TilingField warp;
    warp.addFractal({5, 5}, 15.0F, 0.5F, dice);
    TilingField gaping;
    gaping.addNoise({7, 11}, 1.0F, dice);

    ReliefTile tile;
    addBlocks(tile, {4, 7}, warp, gaping, dice);
    addBlocks(tile, {11, 23}, warp, gaping, dice);

    TilingField strata;
    strata.addFractal({1, 19}, 1.0F, 0.7F, dice);
    forEachTexel([&](const glm::ivec2& texel) {
        const float bed = strata[texel + glm::ivec2(0, 0.5F * warp[texel])];
        tile.heights[texel] += 1.3F * bed;
        tile.tones[texel] += 0.07F * bed;
    });
    tile.heights.addFractal({9, 9}, 5.0F, 0.55F, dice);
    tile.tones.addFractal({7, 7}, 0.07F, 0.95F, dice);
    tile.shadeHollows(4, 0.07F);
    return tile;
}

/// Ripples that the wind has made.
ReliefTile sandTile(Dice& dice)
{
    TilingField wander;
    wander.addFractal({5, 7}, 3.5F, 0.35F, dice);
    ReliefTile tile;
    forEachTexel([&](const glm::ivec2& texel) {
        const float phase = glm::two_pi<float>() * static_cast<float>(3 * texel.x + 17 * texel.y) / tileSide;
        tile.heights[texel] = 1.1F * std::sin(phase + wander[texel]);
    });
    tile.heights.addFractal({13, 13}, 1.2F, 0.55F, dice);
    tile.tones.addNoise({300, 300}, 0.16F, dice);
    tile.shadeHollows(6, 0.06F);
    return tile;
}

/// Drifts, drawn out along the wind, with a crust of grains.
ReliefTile snowTile(Dice& dice)
{
    ReliefTile tile;
    tile.heights.addFractal({5, 13}, 5.0F, 0.48F, dice);
    tile.heights.addNoise({200, 200}, 0.25F, dice);
    tile.tones.addNoise({300, 300}, 0.05F, dice);
    tile.shadeHollows(9, 0.035F);
    return tile;
}

struct Recipe {
    ReliefTile (*make)(Dice&);
    float heightRange;
};

// In the order of GroundMaterial.
constexpr std::array<Recipe, 6> recipes{
    {{turfTile, 5.0F}, {earthTile, 7.0F}, {screeTile, 8.0F}, {rockTile, 16.0F}, {sandTile, 8.0F}, {snowTile, 14.0F}}};

}  // namespace

std::vector<Rgba> groundTile(GroundMaterial material)
{
    const auto index = static_cast<unsigned>(material);
    Dice dice(7919 * (index + 1));
    std::vector<Rgba> texels;
    texels.reserve(std::size_t{TilingField::side} * TilingField::side);
    recipes[index].make(dice).appendTo(texels, recipes[index].heightRange);
    return texels;
}

}  // namespace fellwalk
