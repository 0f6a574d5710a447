#pragma once

#include "render/ground.h"
#include "render/passes/g_buffer.h"
#include "render/passes/hill_shadow_map.h"
#include "render/passes/screen_pass.h"
#include "render/passes/shadow_cascades.h"
#include "render/passes/sky_tables.h"

#include <future>

namespace fellwalk {

/// What the earlier passes of a frame have made ready.
struct LightingInputs {
    const GroundPaint& paint;
    const ShadowCascades& cascades;
    const HillShadowMap* hillShadows = nullptr;
    const Ground* shadowingMesh = nullptr;  ///< Only if it has a shadow map.
    Interval canopyRange;

    /// What the water mirrors. Null if it is out of sight, or if this is that picture.
    const Texture* mirror = nullptr;
};

/// Turns a G-buffer's surfaces into light: materials, sun, sky, water and haze.
class Lighting {
public:
    /// Has the materials made in the background, if they are not yet.
    void startMaterials();

    /// Brings the tables and the materials up to date, for each `draw` of the frame.
    void prepare(const RenderScene& scene);

    /// Adds it to the G-buffer's lit image, with that `weight` against what is there.
    void draw(const Pass& pass, const GBuffer& buffer, const LightingInputs& inputs, float weight);

private:
    void bindGroundTiles();
    void findOcclusion(const Pass& pass, const GBuffer& buffer);
    void lightSurfaces(const Pass& pass, const LightingInputs& inputs, bool hasOcclusion);
    void drawSky(const Pass& pass, const LightingInputs& inputs);

    ScreenPass m_screen;
    SkyTables m_sky;
    std::future<std::vector<Rgba>> m_groundTexels;  ///< They are made while the earlier passes are drawn.
    std::optional<Texture> m_groundTiles;
};

}  // namespace fellwalk
