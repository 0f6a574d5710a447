#pragma once

#include "core/lod/terrain_detail.h"
#include "render/gl.h"
#include "render/programs.h"

#include <QOpenGLVertexArrayObject>

#include <map>

namespace fellwalk {

/// A mesh's vertices, paint and faces on the graphics card.
class MeshBuffers {
public:
    /// `detail` must be a mesh's, and must outlive it.
    explicit MeshBuffers(const TerrainDetail& detail);

    void bind() { m_layout.bind(); }

    /// Binds it, too. They must last until the next are set.
    void setFaces(std::span<const FaceIndices> faces);

    /// Those that a shader needs to show its paint: VERTEX_COLOURS and TEXTURED.
    [[nodiscard]] Features paintFeatures() const;

    /// Binds a material's texture, and returns its colour. None if the mesh has no such material.
    std::optional<glm::vec3> useMaterial(std::uint16_t number) const;

private:
    void uploadPaint(const MeshAppearance& appearance);

    std::shared_ptr<const MeshAppearance> m_appearance;
    std::map<const Image*, Texture> m_textures;  ///< With a white one for null, if there are any.

    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_vertices{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_colours{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_textureCoordinates{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_faces{QOpenGLBuffer::IndexBuffer};
};

/// A point as two floats that add up to it. Taken away in turn, they leave nearby vertices as exact as they are stored.
struct SplitPoint {
    explicit SplitPoint(const glm::dvec3& point)
        : coarse(glm::round(point * 16.0) / 16.0), fine(point - glm::dvec3(coarse))
    {
    }

    glm::vec3 coarse;
    glm::vec3 fine;
};

}  // namespace fellwalk
