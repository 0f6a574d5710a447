#include "render/scenery/scenery_models.h"

#include "render/framebuffer.h"
#include "render/materials/foliage_tiles.h"
#include "render/materials/texture_cache.h"
#include "render/scenery/scatter.h"

#include <glm/gtc/constants.hpp>

#include <cstddef>

namespace fellwalk {
namespace {

constexpr int impostorSide = 192;
constexpr int impostorElevations = 4;
constexpr glm::ivec2 atlasSize(plantShapes* impostorSide, impostorElevations* impostorSide);
constexpr std::size_t atlasArea = std::size_t{atlasSize.x} * atlasSize.y;

// Half a cell's width, in the plant's heights. It leaves a margin, which keeps neighbours apart in the mipmaps.
constexpr float impostorRadius = 0.6F;

SceneryMesh cardMesh()
{
    SceneryMesh card{std::vector<SceneryVertex>(4), {}};
    card.joinGrid(2, 2);
    return card;
}

Texture foliageTexture()
{
    constexpr std::size_t count = std::size_t{foliageTileSide} * foliageTileSide * foliageTileCount;
    const std::vector<Rgba> texels = cachedTexels("foliage", count, [] { return foliageTiles(); });
    return {glm::ivec2(foliageTileSide), foliageTileCount,     Texture::Format::Colour, texels.data(),
            Texture::Filter::Mipmapped,  Texture::Wrap::Repeat};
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

PlantModels::PlantModels(Programs& programs) : m_card(cardMesh()), m_foliage(foliageTexture())
{
    for (int shape = 0; shape < plantShapes; ++shape) {
        m_meshes.emplace_back(plantMesh(shape));
    }

    const std::vector<Rgba> atlases = cachedTexels("impostors", 2 * atlasArea, [&] { return bakeImpostors(programs); });
    m_impostors.emplace(atlasSize, 2, Texture::Format::Colour, atlases.data(), Texture::Filter::Mipmapped);
    for (int cell = 0; cell < plantShapes * impostorElevations; ++cell) {
        m_impostorBounds.push_back(coveredPartOf(atlases, {cell % plantShapes, cell / plantShapes}));
    }
}

std::vector<Rgba> PlantModels::bakeImpostors(Programs& programs)
{
    const Texture paint = emptyAtlas();
    const Texture shapes = emptyAtlas();
    const Texture depths(atlasSize, Texture::Format::DepthStencil, nullptr, Texture::Filter::Nearest);
    const Framebuffer atlas({&paint, &shapes}, &depths);
    gl().glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    drawAtlas(programs);
    return atlas.read(2);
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
    m_impostors->bind(Sampler::Impostors);
}

void PlantModels::setImpostorUniforms(Program& program) const
{
    static_assert(plantShapes * impostorElevations == 32, "impostor.vert has room for this many");
    program.set("impostorBounds", m_impostorBounds);
    program.set("impostorCells", glm::vec4(plantShapes, impostorElevations, impostorRadius, impostorSide));
}

}  // namespace fellwalk
