#pragma once

#include "core/support/function_ref.h"
#include "render/annotations.h"
#include "render/backdrop.h"
#include "render/capsule_mesh.h"
#include "render/ground.h"
#include "render/layers/layer_drawer.h"
#include "render/plinth.h"

namespace fellwalk {

/// Draws all that is really there: the ground, the layers, the avatar, and the marks over them. Both tiers use it, and
/// so do the depth image, the mirror and the shadow maps.
class WorldDrawer {
public:
    explicit WorldDrawer(Rasteriser rasteriser);

    /// Does nothing if it has that one already.
    void setDetail(std::shared_ptr<TerrainDetail> detail);

    [[nodiscard]] const std::shared_ptr<TerrainDetail>& detail() const { return m_detail; }
    [[nodiscard]] Programs& programs() { return m_programs; }
    [[nodiscard]] const Image& noise() const { return m_noise; }
    [[nodiscard]] const Ground* ground() const { return m_ground.get(); }
    [[nodiscard]] const GroundPaint& paint() const { return m_paint; }
    [[nodiscard]] std::size_t triangleCount() const { return m_triangleCount; }
    [[nodiscard]] std::size_t layerTriangleCount() const { return m_layerTriangleCount; }
    [[nodiscard]] bool hasProps() const { return !m_props.empty(); }
    [[nodiscard]] bool isDrapeComing() const { return m_isDrapeComing; }

    /// Once for each frame in colour. Throws RenderError.
    void beginFrame(const RenderScene& scene, const Markup& markup);

    /// Selects and uploads what a camera sees. Throws RenderError.
    void select(const RenderScene& scene);
    void selectLayers(const RenderScene& scene);

    /// What was last selected, onto a depth buffer that is clear. In colour, the backdrop fills every other pixel.
    void drawSolids(const RenderScene& scene, Output output);

    /// The layers must be selected again after this.
    void drawShadowCasters(const Pass& pass, bool withGround);

    /// With no `hasShadowMaps`, the avatar gets a blot for a shadow.
    void drawOverlays(const RenderScene& scene, const Markup& markup, bool hasShadowMaps);

    /// Nearest first, each with its own share of the depth buffer.
    void forEachRange(const RenderScene& scene, Output output, FunctionRef<void(const Pass&)> draw);

    /// Starts the work in the background that makes later frames quicker.
    void prepareForMoreFrames();

private:
    [[nodiscard]] Uniforms uniformsFor(const RenderScene& scene, Output output, std::size_t triangles) const;

    Rasteriser m_rasteriser;
    Programs m_programs;
    Image m_noise;
    GroundPaint m_paint;
    Backdrop m_backdrop;
    CapsuleMesh m_capsules;
    Annotations m_annotations;
    std::vector<std::unique_ptr<LayerDrawer>> m_drawers;

    std::shared_ptr<TerrainDetail> m_detail;
    std::unique_ptr<Ground> m_ground;
    std::optional<Plinth> m_plinth;
    std::size_t m_triangleCount = 0;
    std::size_t m_layerTriangleCount = 0;
    bool m_isDrapeComing = false;

    std::vector<Capsule> m_props;
    glm::dvec2 m_lastPlace{};
    double m_travelled = 0.0;
};

/// The grid in memory that stands for a terrain, if it is a grid.
[[nodiscard]] const Heightfield* overviewOf(const Terrain& terrain);

}  // namespace fellwalk
