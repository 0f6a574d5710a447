#pragma once

#include "core/lod/sun_depths.h"
#include "core/lod/terrain_detail.h"
#include "render/ground.h"
#include "render/mesh_buffers.h"

#include <future>

namespace fellwalk {

/// A mesh is given to OpenGL whole, and each frame draws the chunks that it needs.
class MeshGround final : public Ground {
public:
    /// `detail` must outlive it.
    explicit MeshGround(const TerrainDetail& detail);

    std::size_t prepare(const RenderScene& scene) override;
    void draw(const Pass& pass, const GroundPaint& paint) override;
    void drawShadow(const Pass& pass) override;
    [[nodiscard]] bool hasShadowMap() const override { return m_shadows.has_value(); }
    void useShadowMap(Program& program, const RenderScene& scene) const override;

private:
    struct ShadowMap {
        glm::dmat3 toClip;
        double texelSize;
        Texture depths;
    };

    [[nodiscard]] glm::dvec3 eyeFromCentre(const RenderScene& scene) const;
    void setEye(Program& program, const RenderScene& scene) const;

    /// From over a sheet, each face that is turned away lies behind another.
    [[nodiscard]] bool showsOnlyFronts(const RenderScene& scene) const;

    void castShadows(const std::optional<glm::dvec3>& sun);
    void awaitShadows();
    [[nodiscard]] Features featuresOf(const RenderScene& scene) const;

    const TerrainDetail& m_detail;
    std::shared_ptr<const MeshChunks> m_chunks;
    std::vector<const MeshChunk*> m_selection;
    std::optional<glm::dvec3> m_sun;
    std::future<SunDepths> m_comingShadows;  ///< They are cast while the rest of the frame is prepared.
    std::optional<ShadowMap> m_shadows;
    MeshBuffers m_buffers;
};

}  // namespace fellwalk
