#pragma once

#include "render/gl.h"
#include "render/programs.h"
#include "render/scenery/scenery_meshes.h"

#include <QOpenGLVertexArrayObject>

#include <deque>
#include <optional>

namespace fellwalk {

/// The inputs of scenery.glsl for one copy.
struct SceneryCopy {
    glm::vec4 footAndSize;
    glm::vec4 traits;
    glm::vec4 landform;
};

/// One mesh of the scenery on the graphics card.
class SceneryModel {
public:
    explicit SceneryModel(const SceneryMesh& mesh);

    [[nodiscard]] std::size_t triangleCount() const { return m_indexCount / 3; }

    void draw();

    /// `copies` is a buffer of SceneryCopy.
    void drawCopies(QOpenGLBuffer& copies, std::size_t first, std::size_t count);

private:
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_vertices{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_indices{QOpenGLBuffer::IndexBuffer};
    std::size_t m_indexCount;
};

/// The small things on the ground, each at two levels of detail.
struct LitterModels {
    SceneryModel nearTuft{tuftMesh(MeshDetail::Near)};
    SceneryModel farTuft{tuftMesh(MeshDetail::Far)};
    SceneryModel nearStone{stoneMesh(MeshDetail::Near)};
    SceneryModel farStone{stoneMesh(MeshDetail::Far)};
};

/// Every plant's mesh, and an atlas of their impostors: pictures of each from a few elevations, for drawing on cards.
class PlantModels {
public:
    /// May leave another framebuffer bound.
    explicit PlantModels(Programs& programs);

    [[nodiscard]] SceneryModel& mesh(int shape) { return m_meshes[static_cast<std::size_t>(shape)]; }
    [[nodiscard]] SceneryModel& card() { return m_card; }

    void bindTextures() const;
    void setImpostorUniforms(Program& program) const;

private:
    [[nodiscard]] std::vector<Rgba> bakeImpostors(Programs& programs);
    void drawAtlas(Programs& programs);

    std::deque<SceneryModel> m_meshes;
    SceneryModel m_card;
    Texture m_foliage;
    std::optional<Texture> m_impostors;       ///< A layer of paint, and one of normals, depths and openness.
    std::vector<glm::vec4> m_impostorBounds;  ///< As impostor.vert has them.
};

}  // namespace fellwalk
