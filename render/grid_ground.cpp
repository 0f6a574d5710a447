#include "render/grid_ground.h"

#include "core/support/parallel.h"

#include <algorithm>

namespace fellwalk {
namespace {

// About 30 MB, and enough for most of a full turn on the spot.
constexpr std::size_t spareTiles = 256;

/// From over the ground, the underside of a grid is always behind its top.
bool isOverGround(const RenderScene& scene)
{
    return scene.snapshot.ground->groundBelow(scene.eye()).has_value();
}

/// Triangles are too coarse to give the height for lines and sharp edges, but reading it from a tile takes time.
bool needsFineHeights(const RenderScene& scene)
{
    return scene.settings.contours || scene.waterLevel || scene.palette.shading() == Shading::Height;
}

}  // namespace

GridGround::GridGround(const Heightfield& grid, const GridErrors& errors)
    : m_grid(grid), m_errors(errors), m_ruggedness(ruggednessOf(grid))
{
    m_layout.create();
    m_vertices.setUsagePattern(QOpenGLBuffer::StreamDraw);
    m_indices.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

std::size_t GridGround::prepare(const RenderScene& scene)
{
    const GridTolerance tolerance{scene.groundTolerance(), scene.effort.texelPixels * scene.view.pixelSize(),
                                  scene.effort.skipsHidden && isOverGround(scene)};
    m_selection = selectTriangles(m_grid, m_errors, scene.view, tolerance);
    castShadows(scene.shadowCaster());
    uploadTiles();

    m_layout.bind();
    fill(m_vertices, std::as_bytes(std::span(m_selection.vertices)));
    fill(m_indices, std::as_bytes(std::span(m_selection.indices)));
    setAttribute(Attribute::Position, 3, GL_FLOAT);
    return m_selection.indices.size() / 3;
}

void GridGround::castShadows(const std::optional<glm::dvec3>& sun)
{
    if (sun == m_sun) {
        return;
    }
    m_sun = sun;
    m_shadows = sun ? std::optional(HillShadows(m_grid, *sun)) : std::nullopt;
    m_tiles.clear();
}

void GridGround::uploadTiles()
{
    ++m_frame;
    std::vector<GridTile> missing;
    for (const GridBatch& batch : m_selection.batches) {
        if (const auto found = m_tiles.find(batch.tile); found != m_tiles.end()) {
            found->second.lastFrame = m_frame;
        } else {
            missing.push_back(batch.tile);
        }
    }

    std::vector<Relief> reliefs(missing.size());
    parallelFor(missing.size(), [&](std::size_t tile) {
        reliefs[tile] = reliefOf(m_grid, missing[tile], m_ruggedness, m_shadows ? &*m_shadows : nullptr);
    });

    constexpr glm::ivec2 size(GridTile::texelsAcross);
    for (std::size_t tile = 0; tile < missing.size(); ++tile) {
        const Relief& relief = reliefs[tile];
        Texture texels(size, Texture::Format::Colour, relief.texels.data(), Texture::Filter::Linear);
        Texture heights(size, Texture::Format::Float, relief.heights.data(), Texture::Filter::Linear);
        m_tiles.emplace(missing[tile],
                        TileTextures{std::move(texels), std::move(heights), relief.normalScale, m_frame});
    }

    while (m_tiles.size() > m_selection.batches.size() + spareTiles) {
        m_tiles.erase(std::ranges::min_element(m_tiles, {}, [](const auto& entry) { return entry.second.lastFrame; }));
    }
}

void GridGround::draw(const Pass& pass, const GroundPaint& paint)
{
    const RenderScene& scene = pass.scene;
    const GridLayout& layout = m_grid.layout();
    Program& program = paint.use(pass, "grid", needsFineHeights(scene) ? Features{"FINE_HEIGHTS"} : Features{});
    program.set("cellSize", std::max(layout.cellSize().x, layout.cellSize().y));

    if (isOverGround(scene)) {
        gl().glEnable(GL_CULL_FACE);
    }
    m_layout.bind();
    Backlog backlog;
    for (const GridBatch& batch : m_selection.batches) {
        if (!pass.reaches(batch.depths)) {
            continue;
        }
        const TileTextures& textures = m_tiles.at(batch.tile);
        const GridLayout texels{layout.toLocal({batch.tile.column, batch.tile.row}),
                                layout.steps * static_cast<double>(batch.tile.step)};
        textures.relief.bind(Sampler::Relief);
        textures.heights.bind(Sampler::Heights);
        program.set("toTile", textureMapping(scene, texels, glm::ivec2(GridTile::texelsAcross)));
        program.set("normalScale", textures.normalScale);
        drawTriangles(batch.firstIndex, batch.indexCount);
        backlog.add(batch.indexCount / 3);
    }
    gl().glDisable(GL_CULL_FACE);
}

}  // namespace fellwalk
