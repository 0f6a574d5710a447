#include "render/mesh_ground.h"

#include "core/lod/sun_depths.h"

#include <cstddef>

namespace fellwalk {

MeshGround::MeshGround(const TerrainDetail& detail) : m_detail(detail)
{
    m_layout.create();
    m_layout.bind();
    fill(m_vertices, std::as_bytes(std::span(detail.vertices())));
    setAttribute(Attribute::Position, 3, GL_FLOAT, sizeof(MeshVertex), offsetof(MeshVertex, position));
    setAttribute(Attribute::Normal, 4, GL_SHORT, sizeof(MeshVertex), offsetof(MeshVertex, normal));
    if (detail.terrain().appearance) {
        uploadPaint(*detail.terrain().appearance);
    }
}

void MeshGround::uploadPaint(const MeshAppearance& appearance)
{
    if (!appearance.vertexColours.empty()) {
        fill(m_colours, std::as_bytes(std::span(appearance.vertexColours)));
        setAttribute(Attribute::Colour, 4, GL_UNSIGNED_BYTE);
    }
    if (appearance.textureCoordinates.empty()) {
        return;
    }

    for (const Material& material : appearance.materials) {
        if (material.texture && !m_textures.contains(material.texture.get())) {
            m_textures.emplace(material.texture.get(), textureOf(*material.texture, Texture::Wrap::Repeat));
        }
    }
    if (!m_textures.empty()) {
        m_textures.emplace(nullptr, textureOf({1, 1, {Rgba(255)}}, Texture::Wrap::Repeat));
        fill(m_textureCoordinates, std::as_bytes(std::span(appearance.textureCoordinates)));
        setAttribute(Attribute::TextureCoordinate, 2, GL_FLOAT);
    }
}

std::size_t MeshGround::prepare(const RenderScene& scene)
{
    m_layout.bind();
    if (std::shared_ptr<const MeshChunks> latest = m_detail.chunks(); latest != m_chunks) {
        fill(m_faces, std::as_bytes(std::span(latest->faces)));
        m_chunks = std::move(latest);
    }
    castShadows(scene.shadowCaster());

    m_selection = selectChunks(*m_chunks, scene.view, scene.groundTolerance());
    std::size_t triangles = 0;
    for (const MeshChunk* chunk : m_selection) {
        triangles += chunk->faceCount;
    }
    return triangles;
}

void MeshGround::castShadows(const std::optional<glm::dvec3>& sun)
{
    if (!sun) {
        m_shadows.reset();
    } else if (!m_shadows || m_shadows->sun != *sun) {
        const SunDepths map = sunDepthsOf(*m_chunks, m_detail.vertices(), m_detail.terrain().surface->bounds(), *sun);
        Texture depths(glm::ivec2(SunDepths::side), Texture::Format::Shadow, map.depths.data(),
                       Texture::Filter::Linear);
        m_shadows = {*sun, glm::mat3(map.toClip), map.texelSize, std::move(depths)};
    }
}

Features MeshGround::featuresOf(const RenderScene& scene) const
{
    Features features;
    if (m_shadows) {
        features.emplace_back("SHADOW_MAP");
    }
    if (m_detail.terrain().appearance && scene.palette.shading() == Shading::Surface) {
        features.emplace_back("PAINTED");
        if (m_colours.isCreated()) {
            features.emplace_back("VERTEX_COLOURS");
        }
        if (!m_textures.empty()) {
            features.emplace_back("TEXTURED");
        }
    }
    return features;
}

void MeshGround::useMaterial(Program& program, std::uint16_t number) const
{
    const MeshAppearance* appearance = m_detail.terrain().appearance.get();
    const bool isKnown = appearance != nullptr && number < appearance->materials.size();
    const Material material = isKnown ? appearance->materials[number] : Material();
    program.set("materialColour", material.colour);
    if (!m_textures.empty()) {
        m_textures.at(material.texture.get()).bind(Sampler::Material);
    }
}

void MeshGround::draw(const Pass& pass, const GroundPaint& paint)
{
    const RenderScene& scene = pass.scene;
    Program& program = paint.use(pass, "mesh", featuresOf(scene));

    // Taken away in two parts, the eye leaves nearby vertices as exact as they are stored.
    const glm::dvec3 trueEye = scene.eye() / glm::dvec3(1.0, 1.0, scene.settings.exaggeration);
    const glm::dvec3 eye = trueEye - scene.terrain.surface->bounds().centre();
    const glm::dvec3 coarseEye = glm::round(eye * 16.0) / 16.0;
    program.set("coarseEye", glm::vec3(coarseEye));
    program.set("fineEye", glm::vec3(eye - coarseEye));
    if (m_shadows) {
        m_shadows->depths.bind(Sampler::ShadowMap);
        program.set("toShadowMap", m_shadows->toClip);
        program.set("shadowTexel", m_shadows->texelSize);
        program.set("groundTolerance", scene.groundTolerance());
    }

    m_layout.bind();
    std::optional<std::uint16_t> material;
    Backlog backlog;
    for (const MeshChunk* chunk : m_selection) {
        if (!pass.reaches(scene.view.depths(chunk->bounds))) {
            continue;
        }
        if (material != chunk->material) {
            material = chunk->material;
            useMaterial(program, chunk->material);
        }
        drawTriangles(3 * std::size_t{chunk->firstFace}, 3 * std::size_t{chunk->faceCount});
        backlog.add(chunk->faceCount);
    }
}

}  // namespace fellwalk
