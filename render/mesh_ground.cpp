#include "render/mesh_ground.h"

#include "core/support/large_pages.h"

#include <algorithm>

namespace fellwalk {

MeshGround::MeshGround(const TerrainDetail& detail) : m_detail(detail), m_buffers(detail) {}

std::size_t MeshGround::prepare(const RenderScene& scene)
{
    if (std::shared_ptr<const MeshChunks> latest = m_detail.chunks(); latest != m_chunks) {
        m_buffers.setFaces(latest->faces);
        m_chunks = std::move(latest);
    }
    castShadows(scene.shadowCaster());

    m_selection = selectChunksWithin(*m_chunks, scene.view, scene.effort.groundPixels);
    std::size_t triangles = 0;
    for (const MeshChunk* chunk : m_selection) {
        triangles += chunk->faceCount;
    }
    return triangles;
}

void MeshGround::castShadows(const std::optional<glm::dvec3>& sun)
{
    if (sun == m_sun) {
        return;
    }
    m_sun = sun;
    m_shadows.reset();
    m_comingShadows = {};
    if (sun) {
        m_comingShadows = std::async(std::launch::async, [&detail = m_detail, chunks = m_chunks, towardsSun = *sun] {
            return sunDepthsOf(*chunks, detail.vertices(), detail.terrain().surface->bounds(), towardsSun);
        });
    }
}

void MeshGround::awaitShadows()
{
    if (m_comingShadows.valid()) {
        SunDepths map = m_comingShadows.get();
        Texture depths(glm::ivec2(SunDepths::side), Texture::Format::Shadow, map.depths.data(),
                       Texture::Filter::Linear);
        m_shadows = {map.toClip, map.texelSize, std::move(depths)};
        returnPages(std::as_writable_bytes(std::span(map.depths)));
    }
}

Features MeshGround::featuresOf(const RenderScene& scene) const
{
    Features features;
    if (m_shadows) {
        features.emplace_back("SHADOW_MAP");
    }
    if (m_detail.terrain().appearance && scene.palette.shading() == Shading::Surface) {
        features.emplace_back("PAINTED");
        std::ranges::copy(m_buffers.paintFeatures(), std::back_inserter(features));
    }
    return features;
}

glm::dvec3 MeshGround::eyeFromCentre(const RenderScene& scene) const
{
    const glm::dvec3 trueEye = scene.eye() / glm::dvec3(1.0, 1.0, scene.settings.exaggeration);
    return trueEye - m_detail.terrain().surface->bounds().centre();
}

void MeshGround::useShadowMap(Program& program, const RenderScene& scene) const
{
    if (m_shadows) {
        m_shadows->depths.bind(Sampler::ShadowMap);
        program.set("toShadowMap", glm::mat3(m_shadows->toClip));
        program.set("eyeInShadowMap", glm::vec3(m_shadows->toClip * eyeFromCentre(scene)));
        program.set("shadowTexel", m_shadows->texelSize);
        program.set("groundTolerance", scene.groundTolerance());
    }
}

void MeshGround::setEye(Program& program, const RenderScene& scene) const
{
    const SplitPoint eye(eyeFromCentre(scene));
    program.set("coarseEye", eye.coarse);
    program.set("fineEye", eye.fine);
}

void MeshGround::drawShadow(const Pass& pass)
{
    awaitShadows();

    // The map of the whole mesh already has its shadows, and a cascade that is hardly finer would add nothing.
    constexpr double worthwhileGain = 3.0;
    const View& view = pass.scene.view;
    const double texel = view.pixelSize() * pass.depths.high;
    if (m_shadows && worthwhileGain * texel > m_shadows->texelSize) {
        return;
    }

    // A chunk that strayed by more than a texel would shade the one that is seen.
    setEye(pass.use("mesh", "depth"), pass.scene);
    m_buffers.bind();
    Backlog backlog;
    for (const MeshChunk* chunk : selectChunks(*m_chunks, view, view.pixelSize())) {
        drawTriangles(3 * std::size_t{chunk->firstFace}, 3 * std::size_t{chunk->faceCount});
        backlog.add(chunk->faceCount);
        pass.scene.pause();
    }
}

bool MeshGround::showsOnlyFronts(const RenderScene& scene) const
{
    const glm::dvec3 trueEye = eyeFromCentre(scene) + m_detail.terrain().surface->bounds().centre();
    return m_chunks->isSheet && !scene.mirrorLevel && m_detail.terrain().surface->groundBelow(trueEye);
}

void MeshGround::draw(const Pass& pass, const GroundPaint& paint)
{
    awaitShadows();
    const RenderScene& scene = pass.scene;
    Program& program = paint.use(pass, "mesh", featuresOf(scene));
    setEye(program, scene);
    useShadowMap(program, scene);

    m_buffers.bind();
    if (showsOnlyFronts(scene)) {
        gl().glEnable(GL_CULL_FACE);
    }
    std::optional<std::uint16_t> material;
    Backlog backlog;
    for (const MeshChunk* chunk : m_selection) {
        if (!pass.reaches(scene.view.depths(chunk->bounds))) {
            continue;
        }
        if (material != chunk->material) {
            material = chunk->material;
            program.set("materialColour", m_buffers.useMaterial(chunk->material).value_or(Material().colour));
        }
        drawTriangles(3 * std::size_t{chunk->firstFace}, 3 * std::size_t{chunk->faceCount});
        backlog.add(chunk->faceCount);
        scene.pause();
    }
    gl().glDisable(GL_CULL_FACE);
}

}  // namespace fellwalk
