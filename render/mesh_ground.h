#pragma once

#include "core/lod/terrain_detail.h"
#include "render/ground.h"

#include <QOpenGLVertexArrayObject>

#include <map>

namespace fellwalk {

/// A mesh is uploaded whole, and each frame draws the chunks that it needs.
class MeshGround final : public Ground {
public:
    /// `detail` must outlive it.
    explicit MeshGround(const TerrainDetail& detail);

    std::size_t prepare(const RenderScene& scene) override;
    void draw(const Pass& pass, const GroundPaint& paint) override;

private:
    struct ShadowMap {
        glm::dvec3 sun;
        glm::mat3 toClip;
        double texelSize;
        Texture depths;
    };

    void uploadPaint(const MeshAppearance& appearance);
    void castShadows(const std::optional<glm::dvec3>& sun);
    [[nodiscard]] Features featuresOf(const RenderScene& scene) const;
    void useMaterial(Program& program, std::uint16_t number) const;

    const TerrainDetail& m_detail;
    std::shared_ptr<const MeshChunks> m_chunks;
    std::vector<const MeshChunk*> m_selection;
    std::optional<ShadowMap> m_shadows;
    std::map<const Image*, Texture> m_textures;  ///< With a white one for null, if there are any.

    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_vertices{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_colours{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_textureCoordinates{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_faces{QOpenGLBuffer::IndexBuffer};
};

}  // namespace fellwalk
