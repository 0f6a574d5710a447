#include "render/scenery/scenery_models.h"

#include "render/framebuffer.h"
#include "render/materials/foliage_tiles.h"
#include "render/scenery/scatter.h"

#include <glm/gtc/constants.hpp>

#include <cstddef>

namespace fellwalk {
namespace {

constexpr int impostorSide = 192;
constexpr int impostorElevations = 4;
constexpr glm::ivec2 atlasSize(plantShapes* impostorSide, impostorElevations* impostorSide);

// Half a cell's width, in the plant's heights. It leaves a margin, which keeps neighbours apart in the mipmaps.
constexpr float impostorRadius = 0.6F;

SceneryMesh cardMesh()
{
    SceneryMesh card{std::vector<SceneryVertex>(4), {}};
    card.joinGrid(2, 2);
    return card;
}

Texture emptyAtlas()
{
    return {atlasSize, Texture::Format::Colour, nullptr, Texture::Filter::Linear};
}

/// The least and the greatest shares of a cell's side that its plant covers.
glm::vec4 coveredPartOf(std::span<const Rgba> atlas, const glm::ivec2& cell)
{
    glm::ivec2 low(impostorSide);
    glm::ivec2 high(0);
    for (glm::ivec2 texel(0); texel.y < impostorSide; ++texel.y) {
        const glm::vec<2, std::size_t> start(cell * impostorSide + glm::ivec2(0, texel.y));
        const std::span<const Rgba> row = atlas.subspan(start.y * atlasSize.x + start.x, impostorSide);
        for (texel.x = 0; texel.x < impostorSide; ++texel.x) {
            if (row[static_cast<std::size_t>(texel.x)].a != 0) {
                low = glm::min(low, texel);
                high = glm::max(high, texel + 1);
            }
        }
    }
    return glm::vec4(low, high) / float{impostorSide};
}

}  // namespace

SceneryModel::SceneryModel(const SceneryMesh& mesh) : m_indexCount(mesh.indices.size())
{
    m_layout.create();
    m_layout.bind();
    fill(m_vertices, std::as_bytes(std::span(mesh.vertices)));
    fill(m_indices, std::as_bytes(std::span(mesh.indices)));
    setAttribute(Attribute::Position, 3, GL_FLOAT, sizeof(SceneryVertex), offsetof(SceneryVertex, position));
    setAttribute(Attribute::Normal, 3, GL_FLOAT, sizeof(SceneryVertex), offsetof(SceneryVertex, normal));
    setAttribute(Attribute::Colour, 2, GL_FLOAT, sizeof(SceneryVertex), offsetof(SceneryVertex, shade));
    setAttribute(Attribute::TextureCoordinate, 3, GL_FLOAT, sizeof(SceneryVertex), offsetof(SceneryVertex, coordinate));
}

void SceneryModel::draw()
{
    m_layout.bind();
    drawTriangles(0, m_indexCount);
}

void SceneryModel::drawCopies(QOpenGLBuffer& copies, std::size_t first, std::size_t count)
{
    m_layout.bind();
    copies.bind();
    setCopyAttributes(4, first * sizeof(SceneryCopy));
    drawTriangleCopies(0, m_indexCount, count);
}

PlantModels::PlantModels(Programs& programs)
    : m_card(cardMesh()),
      m_foliage(glm::ivec2(foliageTileSide), foliageTileCount, Texture::Format::Colour, foliageTiles().data(),
                Texture::Filter::Mipmapped, Texture::Wrap::Repeat),
      m_impostorPaint(emptyAtlas()),
      m_impostorShape(emptyAtlas())
{
    for (int shape = 0; shape < plantShapes; ++shape) {
        m_meshes.emplace_back(plantMesh(shape));
    }
    bakeImpostors(programs);
}

void PlantModels::bakeImpostors(Programs& programs)
{
    const Texture depths(atlasSize, Texture::Format::DepthStencil, nullptr, Texture::Filter::Nearest);
    const Framebuffer atlas({&m_impostorPaint, &m_impostorShape}, &depths);
    gl().glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    drawAtlas(programs);

    const std::vector<Rgba> paint = atlas.read(0);
    const std::vector<Rgba> shapes = atlas.read(1);
    m_impostorPaint = {atlasSize, Texture::Format::Colour, paint.data(), Texture::Filter::Mipmapped};
    m_impostorShape = {atlasSize, Texture::Format::Colour, shapes.data(), Texture::Filter::Mipmapped};
    for (int cell = 0; cell < plantShapes * impostorElevations; ++cell) {
        m_impostorBounds.push_back(coveredPartOf(paint, {cell % plantShapes, cell / plantShapes}));
    }
}

void PlantModels::drawAtlas(Programs& programs)
{
    gl().glDepthRangef(0.0F, 1.0F);
    m_foliage.bind(Sampler::Foliage);
    Program& program = programs.use("impostor_bake", "impostor_bake");
    Backlog backlog;
    for (int row = 0; row < impostorElevations; ++row) {
        const float elevation = glm::half_pi<float>() * static_cast<float>(row) / (impostorElevations - 1);
        const glm::vec3 right(1.0F, 0.0F, 0.0F);
        const glm::vec3 toCamera(0.0F, -std::cos(elevation), std::sin(elevation));
        program.set("toCell", glm::transpose(glm::mat3(right, glm::cross(toCamera, right), toCamera)) / impostorRadius);
        for (int shape = 0; shape < plantShapes; ++shape) {
            gl().glViewport(shape * impostorSide, row * impostorSide, impostorSide, impostorSide);
            mesh(shape).draw();
            backlog.add(mesh(shape).triangleCount());
        }
    }
}

void PlantModels::bindTextures() const
{
    m_foliage.bind(Sampler::Foliage);
    m_impostorPaint.bind(Sampler::ImpostorPaint);
    m_impostorShape.bind(Sampler::ImpostorShape);
}

void PlantModels::setImpostorUniforms(Program& program) const
{
    static_assert(plantShapes * impostorElevations == 32, "impostor.vert has room for this many");
    program.set("impostorBounds", m_impostorBounds);
    program.set("impostorCells", glm::vec3(plantShapes, impostorElevations, impostorRadius));
}

}  // namespace fellwalk
