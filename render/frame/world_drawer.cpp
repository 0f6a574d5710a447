#include "render/frame/world_drawer.h"

#include "render/grid_ground.h"
#include "render/layers/drawers.h"
#include "render/materials/texture_cache.h"
#include "render/mesh_ground.h"
#include "render/noise.h"
#include "render/streamed_ground.h"

namespace fellwalk {
namespace {

/// Null for the endless floor, which is all backdrop.
std::unique_ptr<Ground> groundOf(const TerrainDetail& detail)
{
    if (detail.terrain().tiles) {
        return std::make_unique<StreamedGround>(detail);
    }
    if (const HeightLattice* lattice = detail.terrain().surface->lattice()) {
        return std::make_unique<GridGround>(*lattice->inMemory(), detail.gridErrors());
    }
    return detail.chunks() ? std::make_unique<MeshGround>(detail) : nullptr;
}

Image cachedNoiseTile()
{
    constexpr std::size_t count = std::size_t{noiseTileSide} * noiseTileSide;
    return {noiseTileSide, noiseTileSide, cachedTexels("noise", count, [] { return noiseTile().pixels; })};
}

std::span<const Layer> layersOf(const RenderScene& scene)
{
    return scene.snapshot.world ? scene.snapshot.world->drawnLayers() : std::span<const Layer>();
}

}  // namespace

const Heightfield* overviewOf(const Terrain& terrain)
{
    const HeightLattice* lattice = terrain.surface->lattice();
    return lattice != nullptr ? lattice->overview() : nullptr;
}

WorldDrawer::WorldDrawer(Rasteriser rasteriser) : m_rasteriser(rasteriser), m_noise(cachedNoiseTile()), m_paint(m_noise)
{
    for (const DrawerRow& row : drawerRows()) {
        m_drawers.push_back(row.make());
    }
}

void WorldDrawer::setDetail(std::shared_ptr<TerrainDetail> detail)
{
    if (detail == m_detail) {
        return;
    }
    m_ground.reset();
    m_plinth.reset();
    m_detail = nullptr;
    if (detail) {
        m_ground = groundOf(*detail);
        if (const Heightfield* grid = overviewOf(detail->terrain())) {
            m_plinth.emplace(*grid);
        }
    }
    m_detail = std::move(detail);
}

void WorldDrawer::beginFrame(const RenderScene& scene, const Markup& markup)
{
    const glm::dvec2 place = plan(scene.snapshot.eye.position);
    m_travelled += glm::distance(m_lastPlace, place);
    m_lastPlace = place;
    m_props = floorMarkersOf(scene);
    std::ranges::copy(avatarOf(scene.snapshot, m_travelled), std::back_inserter(m_props));

    m_paint.prepare(scene, markup.viewshed);
    m_isDrapeComing = m_paint.sharpenDrape(scene, scene.mayWait);
}

void WorldDrawer::select(const RenderScene& scene)
{
    if (!m_detail || (!scene.terrain.surface->isEndless() && m_detail->terrain().surface != scene.terrain.surface)) {
        throw RenderError("The terrain was drawn before it was made ready.");
    }
    m_triangleCount = m_ground ? m_ground->prepare(scene) : 0;
    selectLayers(scene);
}

void WorldDrawer::selectLayers(const RenderScene& scene)
{
    m_layerTriangleCount = 0;
    for (const std::unique_ptr<LayerDrawer>& drawer : m_drawers) {
        m_layerTriangleCount += drawer->prepare(scene, layersOf(scene));
    }
}

/// Relaying saves on each pixel and costs on each triangle.
Uniforms WorldDrawer::uniformsFor(const RenderScene& scene, Output output, std::size_t triangles) const
{
    constexpr double pixelsToBreakEven = 4.0;
    const double pixels = static_cast<double>(scene.effort.size.width) * scene.effort.size.height;
    const bool pays = output != Output::Surfaces && pixels > pixelsToBreakEven * static_cast<double>(triangles);
    return m_rasteriser == Rasteriser::Software && pays ? Uniforms::Relayed : Uniforms::Direct;
}

void WorldDrawer::forEachRange(const RenderScene& scene, Output output, FunctionRef<void(const Pass&)> draw)
{
    const std::vector<Interval> ranges = scene.depthRanges();
    const float share = Backdrop::nearestDepth / static_cast<float>(ranges.size());
    for (std::size_t range = 0; range < ranges.size(); ++range) {
        gl().glDepthRangef(share * static_cast<float>(range), share * static_cast<float>(range + 1));
        draw({scene, m_programs, ranges[range], output, uniformsFor(scene, output, m_triangleCount)});
    }
}

void WorldDrawer::drawSolids(const RenderScene& scene, Output output)
{
    // Nearly every pixel is shaded only once.
    forEachRange(scene, output, [&](const Pass& pass) {
        if (output != Output::Distance) {
            m_capsules.draw(pass, m_props);
        }
        for (const std::unique_ptr<LayerDrawer>& drawer : m_drawers) {
            drawer->drawOpaque(pass);
        }
        if (m_plinth) {
            m_plinth->draw(pass);
        }
        if (m_ground) {
            m_ground->draw(pass, m_paint);
        }
    });
    m_backdrop.draw({scene, m_programs, {scene.nearPlane(), infinity}, output, uniformsFor(scene, output, 0)}, m_paint);
}

void WorldDrawer::drawShadowCasters(const Pass& pass, bool withGround)
{
    m_capsules.draw(pass, m_props);
    for (const std::unique_ptr<LayerDrawer>& drawer : m_drawers) {
        if (drawer->castsShadows()) {
            drawer->prepare(pass.scene, layersOf(pass.scene));
            drawer->drawOpaque(pass);
        }
    }
    if (m_ground && withGround) {
        m_ground->drawShadow(pass);
    }
}

void WorldDrawer::drawOverlays(const RenderScene& scene, const Markup& markup, bool hasShadowMaps)
{
    m_annotations.prepare(scene, markup, hasShadowMaps ? std::span<const Capsule>() : m_props);
    forEachRange(scene, Output::Colour, [&](const Pass& pass) {
        for (const std::unique_ptr<LayerDrawer>& drawer : m_drawers) {
            drawer->drawOverlay(pass);
        }
        m_annotations.draw(pass);
    });
}

void WorldDrawer::prepareForMoreFrames()
{
    m_detail->simplify();
    for (const std::unique_ptr<LayerDrawer>& drawer : m_drawers) {
        drawer->prepareForMoreFrames();
    }
}

}  // namespace fellwalk
