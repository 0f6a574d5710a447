#include "render/passes/lighting.h"

#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "render/backdrop.h"
#include "render/materials/ground_tiles.h"
#include "render/materials/relief_tile.h"
#include "render/materials/texture_cache.h"

#include <algorithm>

namespace fellwalk {
namespace {

// Radians. Corners are darkened over about this much of the view, if a tile's margin allows it.
constexpr double occlusionAngle = 0.07;

// Metres. Clouds are drawn as if from under them, so they fade as the camera climbs to their height.
constexpr Interval cloudLayer{3000.0, 7000.0};

constexpr int groundMaterials = 6;
constexpr std::size_t groundTileArea = std::size_t{TilingField::side} * TilingField::side;

std::vector<Rgba> makeGroundTexels()
{
    std::vector<Rgba> texels(groundMaterials * groundTileArea);
    parallelFor(groundMaterials, [&](std::size_t layer) {
        std::ranges::copy(groundTile(static_cast<GroundMaterial>(layer)),
                          std::span(texels).subspan(layer * groundTileArea).begin());
    });
    return texels;
}

std::vector<Rgba> groundTexels()
{
    return cachedTexels("ground", groundMaterials * groundTileArea, [] { return makeGroundTexels(); });
}

bool needsMaterials(const RenderScene& scene)
{
    return scene.palette.showsNaturalCover() && !scene.terrain.surface->isEndless();
}

/// The side of a drape's finest pixel that is drawn, in metres.
double drapeTexelOf(const RenderScene& scene)
{
    const Drape* drape = scene.terrain.drape.get();
    if (drape == nullptr || scene.palette.shading() != Shading::Surface) {
        return 0.0;
    }
    const double texel = (drape->high.x - drape->low.x) / drape->image.width;
    return drape->source ? std::min(texel, 0.3) : texel;
}

void setShores(Program& program, const RenderScene& scene, const LightingInputs& inputs)
{
    constexpr double far = 1e30;
    const Box bounds = scene.terrain.surface->bounds();
    glm::dvec4 shores(plan(bounds.low - scene.eye()), plan(bounds.high - scene.eye()));
    if (inputs.mirror == nullptr) {
        shores = glm::dvec4(far);
    } else if (scene.surround() == Surround::Sea || scene.terrain.surface->isEndless()) {
        shores = {-far, -far, far, far};
    }
    program.set("shores", glm::vec4(shores));
    program.set("isSea", scene.isCoast() ? 1.0 : 0.0);
}

Features lightingFeatures(const RenderScene& scene, const LightingInputs& inputs)
{
    Features features;
    const auto addIf = [&](bool isWanted, std::string_view feature) {
        if (isWanted) {
            features.push_back(feature);
        }
    };
    addIf(needsMaterials(scene), "MATERIALS");
    addIf(scene.palette.shading() == Shading::Clay, "CLAY");
    addIf(scene.snapshot.world && scene.snapshot.world->hasSolidLayers(), "SOLIDS");
    addIf(checkerLevel(scene).has_value(), "CHECKER");
    addIf(!inputs.cascades.isEmpty(), "CASCADES");
    addIf(inputs.hillShadows != nullptr, "HILL_SHADOWS");
    addIf(inputs.shadowingMesh != nullptr, "MESH_SHADOWS");
    return features;
}

}  // namespace

void Lighting::startMaterials()
{
    if (!m_groundTiles && !m_groundTexels.valid()) {
        m_groundTexels = std::async(std::launch::async, groundTexels);
    }
}

void Lighting::prepare(const RenderScene& scene)
{
    if (scene.palette.shading() == Shading::Wireline) {
        return;
    }
    m_sky.prepare(scene);
    if (needsMaterials(scene)) {
        startMaterials();
    }
}

void Lighting::bindGroundTiles()
{
    if (!m_groundTiles) {
        std::vector<Rgba> texels = m_groundTexels.get();
        m_groundTiles.emplace(glm::ivec2(TilingField::side), groundMaterials, Texture::Format::Colour, texels.data(),
                              Texture::Filter::Mipmapped, Texture::Wrap::Repeat);
        returnPages(std::as_writable_bytes(std::span(texels)));
    }
    m_groundTiles->bind(Sampler::GroundTiles);
}

void Lighting::draw(const Pass& pass, const GBuffer& buffer, const LightingInputs& inputs, float weight)
{
    buffer.bindSurfaces();
    const bool isWireline = pass.scene.palette.shading() == Shading::Wireline;
    const bool hasOcclusion = !isWireline && !pass.scene.mirrorLevel;
    if (hasOcclusion) {
        findOcclusion(pass, buffer);
    }

    buffer.lit().bind();
    if (weight < 1.0F) {
        gl().glEnable(GL_BLEND);
        gl().glBlendColor(0.0F, 0.0F, 0.0F, weight);
        gl().glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    }
    if (isWireline) {
        m_screen.draw(pass.use("screen", "wireline"), pass.scene, ScreenPass::Pixels::All);
    } else {
        if (inputs.mirror != nullptr) {
            inputs.mirror->bind(Sampler::Mirror);
        } else {
            inputs.paint.bindStandIn(Sampler::Mirror);
        }
        lightSurfaces(pass, inputs, hasOcclusion);
        drawSky(pass, inputs);
    }
    gl().glDisable(GL_BLEND);
}

void Lighting::findOcclusion(const Pass& pass, const GBuffer& buffer)
{
    buffer.occlusion().bind();
    gl().glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    gl().glClear(GL_COLOR_BUFFER_BIT);

    Program& program = pass.use("screen", "occlusion");
    program.set("widestTap", std::min(occlusionAngle / pass.scene.view.pixelSize(), 0.75 * pictureTileMargin));
    m_screen.draw(program, pass.scene, ScreenPass::Pixels::Surfaces);
    buffer.occlusionImage().bind(Sampler::Occlusion);
}

void Lighting::lightSurfaces(const Pass& pass, const LightingInputs& inputs, bool hasOcclusion)
{
    const RenderScene& scene = pass.scene;
    if (needsMaterials(scene)) {
        bindGroundTiles();
    }
    if (!hasOcclusion) {
        inputs.paint.bindStandIn(Sampler::Occlusion);
    }

    Program& program = inputs.paint.useForCover(pass, "screen", "lighting", lightingFeatures(scene, inputs));
    SkyTables::setUniforms(program, scene);
    inputs.cascades.setUniforms(program, scene);
    if (inputs.hillShadows != nullptr) {
        inputs.hillShadows->bind();
        inputs.hillShadows->setUniforms(program, scene);
    }
    if (inputs.shadowingMesh != nullptr) {
        inputs.shadowingMesh->useShadowMap(program, scene);
    }
    setShores(program, scene, inputs);
    program.set("canopyRange", glm::vec2(inputs.canopyRange.low, inputs.canopyRange.high));
    program.set("drapeTexel", drapeTexelOf(scene));
    program.set("occlusionStrength", hasOcclusion ? 0.85 : 0.0);
    m_screen.draw(program, scene, ScreenPass::Pixels::Surfaces);
}

void Lighting::drawSky(const Pass& pass, const LightingInputs& inputs)
{
    const RenderScene& scene = pass.scene;
    const double overGround = scene.eye().z / scene.settings.exaggeration - scene.palette.heights().high;
    Program& program = pass.use("screen", "full_sky", scene.daylight.starlight > 0.0F ? Features{"STARS"} : Features{});
    SkyTables::setUniforms(program, scene);
    setShores(program, scene, inputs);
    program.set("starlight", scene.daylight.starlight);
    program.set("air", scene.daylight.air);
    program.set("cloudiness",
                scene.daylight.air * (1.0 - glm::smoothstep(cloudLayer.low, cloudLayer.high, overGround)));
    m_screen.draw(program, scene, ScreenPass::Pixels::Sky);
}

}  // namespace fellwalk
