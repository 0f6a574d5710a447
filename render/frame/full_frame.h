#pragma once

#include "render/frame/world_drawer.h"
#include "render/passes/lighting.h"
#include "render/passes/tone_mapping.h"
#include "render/scenery/scenery.h"

namespace fellwalk {

/// The full tier. Its passes are: shadow maps, the water's mirror, the G-buffer, ambient occlusion, lighting and sky,
/// tone mapping, and overlays.
class FullFrame {
public:
    /// `world` must outlive it.
    FullFrame(WorldDrawer& world, Rasteriser rasteriser);

    /// Forgets all that it made from the terrain.
    void forgetTerrain();

    /// Makes what does not depend on the terrain. Leaves another framebuffer bound.
    void prepareLandscape();

    /// Each pixel is the mean of `samples`, which is 1 or more. Leaves the target bound. Throws RenderError.
    void draw(const RenderScene& scene, const Markup& markup, const RenderTarget& target, int samples);

private:
    void chooseScenery(const RenderScene& scene, const Markup& markup, std::span<const View> views);
    void castShadows(const RenderScene& scene);
    void drawMirror(const RenderScene& mirrored);
    void drawSample(const RenderScene& scene, bool hasMirror);
    [[nodiscard]] Pass screenPassOf(const RenderScene& scene);
    [[nodiscard]] LightingInputs lightingInputs(const Texture* mirror) const;

    WorldDrawer& m_world;
    Rasteriser m_rasteriser;
    Scenery m_scenery;
    ShadowCascades m_cascades;
    std::optional<HillShadowMap> m_hillShadows;
    std::optional<float> m_ruggedness;
    Lighting m_lighting;

    std::optional<GBuffer> m_buffer;
    std::optional<GBuffer> m_mirror;
    std::optional<ToneMapping> m_toneMapping;
};

}  // namespace fellwalk
