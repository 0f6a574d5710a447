#include "render/frame/full_frame.h"

#include "core/lod/relief.h"

#include <algorithm>

namespace fellwalk {
namespace {

/// Whether any ray of the picture points down at water.
bool seesWater(const RenderScene& scene)
{
    const bool isFlood = scene.waterLevel > scene.terrain.surface->bounds().low.z * scene.settings.exaggeration;
    if (!scene.waterLevel || scene.eye().z <= *scene.waterLevel || !(isFlood || scene.surround() == Surround::Sea)) {
        return false;
    }
    const Pose& camera = scene.view.camera();
    const glm::dvec2 tilt(camera.right().z, camera.up().z);
    const glm::dvec2 lowest = glm::min(tilt * scene.view.windowLow(), tilt * scene.view.windowHigh());
    return camera.forward().z + lowest.x + lowest.y < 0.0 && scene.palette.shading() != Shading::Wireline;
}

/// From as far under the water as the camera is over it. Its picture is the reflection, upside down.
Snapshot mirroredSnapshot(const RenderScene& scene)
{
    Snapshot mirrored = scene.snapshot;
    const glm::dquat turn = mirrored.camera.orientation;
    mirrored.camera.position.z = 2.0 * scene.waterLevel.value_or(0.0) - scene.eye().z;
    mirrored.camera.orientation = {turn.w, -turn.x, -turn.y, turn.z};
    return mirrored;
}

RenderScene mirroredScene(const RenderScene& scene, const Snapshot& mirrored, std::optional<PictureTile> tile)
{
    Effort effort = scene.effort;
    effort.groundPixels *= 2.0;
    effort.texelPixels *= 2.0;
    if (tile) {
        tile->corner.y = tile->whole.height - tile->corner.y - effort.size.height;
    }

    RenderScene reflection(mirrored, effort, scene.pixelRatio, tile);
    reflection.mirrorLevel = scene.waterLevel;
    reflection.onPause = scene.onPause;
    return reflection;
}

/// Where in its pixel a sample lies, from -0.5 to 0.5. It is Roberts's R2 sequence, and the first is in the middle.
glm::dvec2 sampleOffset(int sample)
{
    return glm::fract(0.5 + glm::dvec2(0.7548777, 0.5698403) * static_cast<double>(sample)) - 0.5;
}

bool hasShownLayers(const RenderScene& scene)
{
    return scene.snapshot.world && std::ranges::any_of(scene.snapshot.world->drawnLayers(), &Layer::isShown);
}

/// In world space, with room for the trees.
Box shadowReceiversOf(const RenderScene& scene)
{
    Box bounds = scene.terrain.surface->bounds();
    for (const Layer& layer : scene.snapshot.world ? scene.snapshot.world->drawnLayers() : std::span<const Layer>()) {
        if (layer.isShown() &&
            layer.content->bounds().overlaps({{plan(bounds.low), -infinity}, {plan(bounds.high), infinity}})) {
            bounds.high.z = std::max(bounds.high.z, layer.content->bounds().high.z);
        }
    }
    const glm::dvec3 toWorld(1.0, 1.0, scene.settings.exaggeration);
    return {bounds.low * toWorld, bounds.high * toWorld};
}

}  // namespace

FullFrame::FullFrame(WorldDrawer& world, Rasteriser rasteriser)
    : m_world(world), m_rasteriser(rasteriser), m_scenery(world.noise()), m_cascades(rasteriser)
{
}

void FullFrame::forgetTerrain()
{
    m_scenery.clear();
    m_hillShadows.reset();
    m_ruggedness.reset();
}

void FullFrame::prepareLandscape()
{
    m_lighting.startMaterials();
    m_scenery.plantModels(m_world.programs());
}

void FullFrame::draw(const RenderScene& scene, const Markup& markup, const RenderTarget& target, int samples)
{
    // The ground is selected first. That brings in the tiles that the scenery stands on, and starts a mesh's shadows.
    m_world.select(scene);

    const glm::ivec2 size(target.size.width, target.size.height);
    if (!m_buffer || !m_toneMapping || m_buffer->size() != size) {
        m_toneMapping.reset();
        m_toneMapping.emplace(m_buffer.emplace(size));
    }
    m_lighting.prepare(scene);

    const Snapshot fromBelow = mirroredSnapshot(scene);
    const RenderScene mirrored = mirroredScene(scene, fromBelow, target.tile);
    const bool hasMirror = seesWater(scene);
    chooseScenery(scene, markup, hasMirror ? std::vector{scene.view, mirrored.view} : std::vector{scene.view});
    castShadows(scene);
    if (hasMirror) {
        drawMirror(mirrored);
        m_world.select(scene);
    } else if (!m_cascades.isEmpty()) {
        m_world.selectLayers(scene);
    }

    for (int sample = 0; sample < samples; ++sample) {
        RenderScene jittered = scene;
        jittered.view = scene.view.cropped(sampleOffset(sample), size);
        jittered.sample = sample;
        drawSample(jittered, hasMirror);
    }

    m_toneMapping->draw(screenPassOf(scene), m_buffer->litImage(), samples > 1 ? 0.35 : 1.0);
    m_world.drawOverlays(scene, markup, !m_cascades.isEmpty());
    m_toneMapping->picture().copyTo(target.framebuffer, GL_COLOR_BUFFER_BIT);
}

void FullFrame::chooseScenery(const RenderScene& scene, const Markup& markup, std::span<const View> views)
{
    if (!Scenery::suits(scene, markup)) {
        m_scenery.clear();
        return;
    }
    if (!m_ruggedness) {
        const Heightfield* grid = scene.terrain.tiles ? nullptr : overviewOf(scene.terrain);
        m_ruggedness = grid != nullptr ? ruggednessOf(*grid) : m_world.detail()->ruggedness();
    }
    m_scenery.prepare(scene, views, *m_ruggedness, m_world.programs());
}

void FullFrame::castShadows(const RenderScene& scene)
{
    // A grid's own shadows are in its relief, and a mesh's in a map of the whole, which is too coarse to stand in.
    const std::optional<glm::dvec3> sun = scene.shadowCaster();
    const Heightfield* grid = overviewOf(scene.terrain);
    const bool isEndless = scene.terrain.surface->isEndless();
    const bool hasThings = hasShownLayers(scene) || !m_scenery.isEmpty() || (m_world.hasProps() && !isEndless);
    const bool isOnMesh = scene.terrain.surface->indexedTriangles() && scene.settings.camera != CameraKind::Overview;

    if (!sun || grid == nullptr || !hasThings) {
        m_hillShadows.reset();
    } else if (!m_hillShadows || m_hillShadows->sun() != *sun) {
        m_hillShadows.emplace(*grid, *sun);
    }

    m_cascades.clear();
    if (sun && (hasThings || isOnMesh)) {
        const Box receivers = shadowReceiversOf(scene);
        m_cascades.draw(scene, m_world.programs(), receivers, [&](const Pass& pass, double reach) {
            const bool isWhole = 2.0 * reach > glm::length(receivers.size());
            m_world.drawShadowCasters(pass, !isWhole || hasShownLayers(scene));
            m_scenery.drawLargeThings(pass, m_world.paint(), isWhole ? infinity : 2.0 * reach);
        });
    }
}

void FullFrame::drawMirror(const RenderScene& mirrored)
{
    // Ripples blur it, so it has half the pixels each way.
    const glm::ivec2 size = (m_buffer->size() + 1) / 2;
    if (!m_mirror || m_mirror->size() != size) {
        m_mirror.emplace(size);
    }

    m_world.select(mirrored);
    m_mirror->begin();
    m_world.drawSolids(mirrored, Output::Surfaces);
    m_world.forEachRange(mirrored, Output::Surfaces,
                         [&](const Pass& pass) { m_scenery.drawLargeThings(pass, m_world.paint(), infinity); });
    m_lighting.draw(screenPassOf(mirrored), *m_mirror, lightingInputs(nullptr), 1.0F);
}

void FullFrame::drawSample(const RenderScene& scene, bool hasMirror)
{
    m_buffer->begin();
    m_world.drawSolids(scene, Output::Surfaces);

    // The overlays get the depths as they are now, so that no route or outline is lost in the grass.
    if (scene.sample == 0) {
        m_buffer->surfaces().copyTo(m_toneMapping->picture().id(), GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        m_buffer->surfaces().bind();
    }
    if (scene.sample == 0 && m_rasteriser == Rasteriser::Software && !m_scenery.isEmpty()) {
        m_scenery.leaveOutHidden(m_buffer->occlusionMap(scene.view));
    }
    m_world.forEachRange(scene, Output::Surfaces, [&](const Pass& pass) { m_scenery.draw(pass, m_world.paint()); });

    const LightingInputs inputs = lightingInputs(hasMirror ? &m_mirror->litImage() : nullptr);
    m_lighting.draw(screenPassOf(scene), *m_buffer, inputs, 1.0F / static_cast<float>(scene.sample + 1));
}

Pass FullFrame::screenPassOf(const RenderScene& scene)
{
    return {scene, m_world.programs(), {scene.nearPlane(), infinity}};
}

LightingInputs FullFrame::lightingInputs(const Texture* mirror) const
{
    const Ground* ground = m_world.ground();
    return {.paint = m_world.paint(),
            .cascades = m_cascades,
            .hillShadows = m_hillShadows ? &*m_hillShadows : nullptr,
            .shadowingMesh = ground != nullptr && ground->hasShadowMap() ? ground : nullptr,
            .canopyRange = m_scenery.canopyRange(),
            .mirror = mirror};
}

}  // namespace fellwalk
