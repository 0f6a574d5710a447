#pragma once

#include "core/support/function_ref.h"
#include "core/terrain/diamond_square.h"
#include "core/terrain/terrain.h"

// Small terrains for the tests of what is drawn.

namespace fellwalk {

inline std::shared_ptr<Terrain> terrainOn(std::shared_ptr<const Surface> surface)
{
    auto terrain = std::make_shared<Terrain>();
    terrain->surface = std::move(surface);
    return terrain;
}

inline std::shared_ptr<Terrain> gridOf(const glm::ivec2& size, const GridLayout& layout,
                                       FunctionRef<double(int column, int row)> height)
{
    HeightTiles heights(size.x, size.y);
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            heights.set(column, row, static_cast<float>(height(column, row)));
        }
    }
    return terrainOn(std::make_shared<Heightfield>(std::move(heights), layout));
}

/// At most 513 samples a side.
inline std::shared_ptr<Terrain> hillsOf(const glm::ivec2& size, const GridLayout& layout)
{
    const HeightTiles hills = diamondSquare({.seed = 7, .detail = 9, .relief = 60.0 * layout.cellSize().x});
    return gridOf(size, layout, [&](int column, int row) { return hills.at(column, row); });
}

enum class Joining { Indexed, Soup, MisWound };

/// The same triangles as a grid has.
inline std::shared_ptr<Terrain> meshOf(const Terrain& terrain, Joining joining = Joining::Indexed)
{
    std::vector<glm::dvec3> corners;
    terrain.surface->forEachTriangle(terrain.surface->bounds(), [&](FaceId, const Triangle& triangle) {
        corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
    });

    std::vector<glm::dvec3> vertices;
    std::vector<std::uint32_t> numbers = weld(corners);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        if (joining == Joining::Soup || numbers[corner] == corner) {
            numbers[corner] = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(corners[corner]);
        } else {
            numbers[corner] = numbers[numbers[corner]];
        }
    }

    std::vector<FaceIndices> faces;
    for (std::size_t corner = 0; corner < corners.size(); corner += 3) {
        const std::size_t turn = joining == Joining::MisWound && faces.size() % 3 == 0 ? 2 : 0;
        faces.push_back({numbers[corner + turn], numbers[corner + 1], numbers[corner + 2 - turn]});
    }
    return terrainOn(std::make_shared<HalfEdgeMesh>(std::move(vertices), std::move(faces)));
}

inline void forEachSample(const Heightfield& grid, FunctionRef<void(const glm::ivec2&, const glm::dvec3&)> visit)
{
    for (int row = 0; row < grid.rows(); ++row) {
        for (int column = 0; column < grid.columns(); ++column) {
            visit({column, row}, {grid.layout().toLocal({column, row}), grid.heights().at(column, row)});
        }
    }
}

}  // namespace fellwalk
