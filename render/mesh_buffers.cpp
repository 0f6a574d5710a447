#include "render/mesh_buffers.h"

#include "render/ground_paint.h"

#include <cstddef>

namespace fellwalk {

MeshBuffers::MeshBuffers(const TerrainDetail& detail) : m_appearance(detail.terrain().appearance)
{
    m_layout.create();
    m_layout.bind();
    lend(m_vertices, std::as_bytes(std::span(detail.vertices())));
    setAttribute(Attribute::Position, 3, GL_FLOAT, sizeof(MeshVertex), offsetof(MeshVertex, position));
    setAttribute(Attribute::Normal, 4, GL_SHORT, sizeof(MeshVertex), offsetof(MeshVertex, normal));
    if (m_appearance) {
        uploadPaint(*m_appearance);
    }
}

void MeshBuffers::uploadPaint(const MeshAppearance& appearance)
{
    if (!appearance.vertexColours.empty()) {
        lend(m_colours, std::as_bytes(std::span(appearance.vertexColours)));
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
        lend(m_textureCoordinates, std::as_bytes(std::span(appearance.textureCoordinates)));
        setAttribute(Attribute::TextureCoordinate, 2, GL_FLOAT);
    }
}

void MeshBuffers::setFaces(std::span<const FaceIndices> faces)
{
    m_layout.bind();
    lend(m_faces, std::as_bytes(faces));
}

Features MeshBuffers::paintFeatures() const
{
    Features features;
    if (m_colours.isCreated()) {
        features.emplace_back("VERTEX_COLOURS");
    }
    if (!m_textures.empty()) {
        features.emplace_back("TEXTURED");
    }
    return features;
}

std::optional<glm::vec3> MeshBuffers::useMaterial(std::uint16_t number) const
{
    const bool isKnown = m_appearance && number < m_appearance->materials.size();
    if (!m_textures.empty()) {
        m_textures.at(isKnown ? m_appearance->materials[number].texture.get() : nullptr).bind(Sampler::Material);
    }
    return isKnown ? std::optional(m_appearance->materials[number].colour) : std::nullopt;
}

}  // namespace fellwalk
