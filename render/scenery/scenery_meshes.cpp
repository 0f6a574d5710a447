#include "render/scenery/scenery_meshes.h"

#include "render/materials/foliage_tiles.h"
#include "render/materials/relief_tile.h"
#include "render/scenery/scatter.h"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace fellwalk {
namespace {

constexpr glm::vec3 upward(0.0F, 0.0F, 1.0F);

glm::vec3 inTile(float across, float along, FoliageTile tile)
{
    return {across, along, static_cast<float>(tile)};
}

glm::vec3 levelBearing(float angle)
{
    return {std::cos(angle), std::sin(angle), 0.0F};
}

/// A tube of bark through some points, each with its radius in w.
void addLimb(SceneryMesh& mesh, std::span<const glm::vec4> path, std::uint32_t sides)
{
    const glm::vec3 along = glm::normalize(glm::vec3(path.back() - path.front()));
    const glm::vec3 right = glm::normalize(glm::cross(along, glm::vec3(0.8F, 0.6F, 0.01F)));
    for (const glm::vec4& point : path) {
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float round = static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec3 turn = levelBearing(round * glm::two_pi<float>());
            const glm::vec3 outward = turn.x * right + turn.y * glm::cross(along, right);
            const float length = glm::distance(glm::vec3(point), glm::vec3(path.front()));
            mesh.vertices.push_back({glm::vec3(point) + point.w * outward,
                                     outward,
                                     {0.55F, 1.0F},
                                     inTile(round, 9.0F * length, FoliageTile::Bark)});
        }
    }
    mesh.joinGrid(static_cast<std::uint32_t>(path.size()), sides + 1);
}

/// A branch of a spruce: one spray that droops and lifts at its tip, and one that hangs from it.
void addSpray(SceneryMesh& mesh, const glm::vec3& root, const glm::vec3& outward, float length, Dice& dice)
{
    const float droop = 0.75F - 1.05F * root.z + dice.between(-0.12F, 0.12F);
    const float tone = dice.between(0.8F, 1.2F);
    const glm::vec3 sideways = glm::cross(upward, outward);
    const float roll = dice.between(-0.45F, 0.45F);

    for (const glm::vec3& across : {sideways + roll * upward, 0.7F * (upward - roll * sideways)}) {
        for (const float along : {0.0F, 0.55F, 1.0F}) {
            const glm::vec3 rib = root + length * along * (outward - upward * droop * (1.0F - 0.35F * along));
            for (const float edge : {-1.0F, 1.0F}) {
                const glm::vec3 normal = outward + 0.55F * upward + 0.45F * edge * across;
                const float openness = std::min(0.2F + 0.65F * along + 0.35F * root.z, 1.0F);
                mesh.vertices.push_back({rib + 0.42F * length * edge * across,
                                         glm::normalize(normal),
                                         {openness, tone},
                                         inTile(0.5F + 0.5F * edge, along, FoliageTile::Needles)});
            }
        }
        mesh.joinGrid(3, 2);
    }
}

SceneryMesh coniferMesh(Dice& dice)
{
    constexpr int branches = 130;
    constexpr float goldenAngle = 2.39996F;

    SceneryMesh mesh;
    const std::array<glm::vec4, 4> trunk{
        {{0, 0, -0.06F, 0.02F}, {0, 0, 0.03F, 0.012F}, {0, 0, 0.5F, 0.008F}, {0, 0, 0.99F, 0.001F}}};
    addLimb(mesh, trunk, 7);

    const float lowest = dice.between(0.12F, 0.26F);
    const float width = dice.between(0.17F, 0.23F);
    for (int branch = 0; branch < branches; ++branch) {
        const float up = std::pow(static_cast<float>(branch) / branches, 0.9F);
        const float length = (width * std::pow(1.0F - up, 0.9F) + 0.018F) * dice.between(0.65F, 1.15F);
        const float angle = goldenAngle * static_cast<float>(branch) + dice.between(-0.4F, 0.4F);
        addSpray(mesh, upward * glm::mix(lowest, 0.985F, up), levelBearing(angle), length, dice);
    }
    return mesh;
}

/// Leaves lie round the outside of a few lobes, and the lobes fill an egg.
struct Crown {
    glm::vec3 centre;
    glm::vec3 radii;
    int lobes;
    float lobeRadius;
    int cardsInLobe;
    float cardSize;
};

void addLobe(SceneryMesh& mesh, const Crown& crown, const glm::vec3& centre, float radius, Dice& dice)
{
    const float lobeTone = dice.between(0.85F, 1.15F);
    for (int card = 0; card < crown.cardsInLobe; ++card) {
        const glm::vec3 outward = glm::normalize(dice.direction() + 0.35F * upward);
        const glm::vec3 middle = centre + outward * radius * dice.between(0.55F, 1.0F) * glm::vec3(1.0F, 1.0F, 0.8F);
        const glm::vec3 facing = glm::normalize(outward + 0.9F * dice.direction());
        const glm::vec3 right = glm::normalize(glm::cross(facing, dice.direction()));
        const float size = crown.cardSize * dice.between(0.4F, 0.6F);
        const float tone = lobeTone * dice.between(0.85F, 1.15F);

        // They are lit as the lobe and the crown would be, which is how a tree looks from a few steps away.
        for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
            const glm::vec3 position = middle + size * (corner.x * right + corner.y * glm::cross(facing, right));
            const glm::vec3 inCrown = (position - crown.centre) / (crown.radii + crown.lobeRadius);
            const glm::vec3 normal = (position - centre) / radius + 0.8F * inCrown + 0.6F * facing + 0.2F * upward;
            const float openness =
                std::clamp(0.85F * glm::length(inCrown) + 0.25F * (inCrown.z + outward.z), 0.15F, 1.0F);
            mesh.vertices.push_back({position,
                                     glm::normalize(normal),
                                     {openness, tone},
                                     inTile(0.5F + 0.5F * corner.x, 0.5F + 0.5F * corner.y, FoliageTile::Leaves)});
        }
        mesh.joinGrid(2, 2);
    }
}

SceneryMesh leafyMesh(const Crown& crown, float trunkRadius, Dice& dice)
{
    SceneryMesh mesh;
    const glm::vec3 fork(dice.bearing() * 0.015F, std::max(crown.centre.z - crown.radii.z - 0.06F, 0.04F));
    const std::array<glm::vec4, 4> trunk{{{0, 0, -0.06F, 1.8F * trunkRadius},
                                          {0, 0, 0.03F, trunkRadius},
                                          {fork, 0.8F * trunkRadius},
                                          {crown.centre, 0.3F * trunkRadius}}};
    addLimb(mesh, trunk, 7);

    for (int lobe = 0; lobe < crown.lobes; ++lobe) {
        const float rise = 1.0F - 1.8F * static_cast<float>(lobe) / static_cast<float>(crown.lobes);
        const glm::vec3 way =
            levelBearing(2.39996F * static_cast<float>(lobe)) * std::sqrt(1.0F - rise * rise) + rise * upward;
        const glm::vec3 centre = crown.centre + crown.radii * way * dice.between(0.6F, 1.1F);
        addLobe(mesh, crown, centre, crown.lobeRadius * dice.between(0.7F, 1.25F), dice);

        const glm::vec3 start = glm::mix(fork, crown.centre, 0.4F + 0.4F * rise);
        const glm::vec3 elbow = glm::mix(start, centre, glm::vec3(0.35F, 0.35F, 0.55F)) + 0.02F * dice.direction();
        const std::array<glm::vec4, 3> limb{
            {{start, 0.4F * trunkRadius}, {elbow, 0.3F * trunkRadius}, {centre, 0.1F * trunkRadius}}};
        addLimb(mesh, limb, 3);
    }
    return mesh;
}

}  // namespace

void SceneryMesh::joinGrid(std::uint32_t rows, std::uint32_t columns)
{
    const std::uint32_t first = static_cast<std::uint32_t>(vertices.size()) - rows * columns;
    for (std::uint32_t row = 0; row + 1 < rows; ++row) {
        for (std::uint32_t column = 0; column + 1 < columns; ++column) {
            const std::uint32_t corner = first + row * columns + column;
            const std::uint32_t above = corner + columns;
            indices.insert(indices.end(), {corner, corner + 1, above + 1, corner, above + 1, above});
        }
    }
}

SceneryMesh plantMesh(int shape)
{
    Dice dice(104729U * static_cast<unsigned>(shape + 1));
    if (shape < coniferShapes) {
        return coniferMesh(dice);
    }
    if (shape < coniferShapes + broadleafShapes) {
        const float width = dice.between(0.19F, 0.29F);
        return leafyMesh({{0.0F, 0.0F, 0.57F}, {width, width, 0.29F}, 22, 0.12F, 22, 0.125F}, 0.018F, dice);
    }
    return leafyMesh({{0.0F, 0.0F, 0.33F}, {0.25F, 0.25F, 0.26F}, 9, 0.2F, 20, 0.26F}, 0.012F, dice);
}

SceneryMesh tuftMesh(MeshDetail detail)
{
    constexpr int blades = 34;
    constexpr float halfWidth = 0.0036F;  // metres

    Dice dice(15485863);
    SceneryMesh mesh;
    for (int blade = 0; blade < blades; ++blade) {
        const glm::vec3 root(dice.bearing() * 0.55F * dice.share(), -0.05F);
        const glm::vec3 lean = 0.5F * root + glm::vec3(dice.bearing() * dice.between(0.1F, 0.75F), 0.0F);
        const glm::vec3 toEdge(dice.bearing() * halfWidth * dice.between(0.7F, 1.3F), 0.0F);
        const float height = dice.between(0.35F, 1.0F);
        const float number = dice.share();
        const auto add = [&](float along, float edge) {
            const glm::vec3 rib = root + lean * along * along + upward * height * along * (1.3F - 0.3F * along);
            mesh.vertices.push_back({rib, toEdge * edge, {along, number}});
        };

        add(0.0F, -1.0F);
        add(0.0F, 1.0F);
        if (detail == MeshDetail::Near) {
            add(0.55F, -0.85F);
            add(0.55F, 0.85F);
            mesh.joinGrid(2, 2);
        }
        add(1.0F, 0.05F);
        const auto tip = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
        mesh.indices.insert(mesh.indices.end(), {tip - 2, tip - 1, tip});
    }
    return mesh;
}

SceneryMesh stoneMesh(MeshDetail detail)
{
    // A ball that planes have been cut from.
    Dice dice(32452843);
    std::array<glm::vec4, 22> cuts{};
    for (glm::vec4& cut : cuts) {
        cut = glm::vec4{dice.direction(), dice.between(0.33F, 0.5F)};
    }

    const std::uint32_t rows = detail == MeshDetail::Near ? 11 : 4;
    const std::uint32_t columns = detail == MeshDetail::Near ? 21 : 7;
    SceneryMesh mesh;
    for (std::uint32_t index = 0; index < rows * columns; ++index) {
        const std::uint32_t row = index / columns;
        const float latitude =
            glm::mix(-0.7F, glm::half_pi<float>(), static_cast<float>(row) / static_cast<float>(rows - 1));
        const float longitude =
            glm::two_pi<float>() * static_cast<float>(index % columns) / static_cast<float>(columns - 1);
        const glm::vec3 way = levelBearing(longitude) * std::cos(latitude) + upward * std::sin(latitude);

        SceneryVertex vertex{0.6F * way, way};
        for (const glm::vec4& cut : cuts) {
            if (const float reach = glm::dot(vertex.position, glm::vec3(cut)); reach > cut.w) {
                vertex = {vertex.position * cut.w / reach, glm::normalize(glm::vec3(cut) + 0.3F * way)};
            }
        }
        vertex.position.z += 0.08F;
        mesh.vertices.push_back(vertex);
    }
    mesh.joinGrid(rows, columns);
    return mesh;
}

}  // namespace fellwalk
