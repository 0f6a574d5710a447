#include "render/passes/shadow_cascades.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

constexpr std::size_t mostCascades = 4;
constexpr double cascadeRatio = 6.0;

// Metres. The finest has a texel of about a centimetre, which is enough for the walker's own shadow.
constexpr double leastCascadeReach = 9.0;

// Metres towards the sun. Anything farther off that casts a shadow is a hill, and those have a map of their own.
constexpr double casterReach = 3000.0;

// A surface is pushed back by this many texels' worth of its slope, or it would stripe itself with shadow.
constexpr float cascadeSlopeBias = 1.2F;

/// Looking along the sun's rays.
glm::dquat sunlightOrientation(const Sun& sun)
{
    const glm::dvec3 way = -sun.direction;
    return orientationOf({glm::degrees(std::atan2(way.x, way.y)), glm::degrees(std::asin(way.z))});
}

}  // namespace

ShadowCascades::ShadowCascades(Rasteriser rasteriser) : m_side(rasteriser == Rasteriser::Software ? 1280 : 2048) {}

std::vector<ShadowCascades::Cube> ShadowCascades::cubesFor(const RenderScene& scene, const Box& receivers) const
{
    // They double in steps as the camera climbs, since a size that changed all the time would shimmer.
    const double toAvatar = glm::distance(scene.eye(), scene.snapshot.eye.position);
    const double toNearest = toAvatar > 0.0 ? toAvatar : glm::distance(scene.eye(), scene.snapshot.footing.position);
    double reach =
        leastCascadeReach * std::exp2(std::ceil(std::log2(std::max(2.0 * toNearest / leastCascadeReach, 1.0))));

    const double wholeReach = 0.6 * glm::length(receivers.size());
    std::vector<Cube> cubes;
    for (; cubes.size() < mostCascades; reach *= cascadeRatio) {
        if (reach > wholeReach / 1.5) {
            cubes.push_back({receivers.centre(), wholeReach});
            break;
        }

        // Its middle moves by whole texels, so that the edges of shadows keep still.
        const double texel = 2.0 * reach / m_side;
        const glm::dvec3 middle = glm::round(m_toSunAxes * scene.eye() / texel) * texel;
        cubes.push_back({middle * m_toSunAxes, reach});
    }
    return cubes;
}

void ShadowCascades::draw(const RenderScene& scene, Programs& programs, const Box& receivers, DrawCasters drawCasters)
{
    const Pose sunlight{{}, sunlightOrientation(scene.snapshot.sun)};
    m_toSunAxes = glm::transpose(glm::dmat3(sunlight.right(), sunlight.up(), sunlight.forward()));
    m_cubes = cubesFor(scene, receivers);
    if (m_layers.size() < m_cubes.size()) {
        m_layers.clear();
        const auto count = static_cast<int>(m_cubes.size());
        m_depths.emplace(glm::ivec2(m_side), count, Texture::Format::Shadow, nullptr, Texture::Filter::Linear);
        for (int layer = 0; layer < count; ++layer) {
            m_layers.emplace_back(*m_depths, layer);
        }
    }

    // What lies between the sun and a cube is flattened onto its face.
    QOpenGLExtraFunctions& functions = gl();
    functions.glEnable(GL_DEPTH_CLAMP);
    functions.glEnable(GL_POLYGON_OFFSET_FILL);
    functions.glPolygonOffset(cascadeSlopeBias, 2.0F);
    functions.glDepthRangef(0.0F, 1.0F);
    for (std::size_t index = 0; index < m_cubes.size(); ++index) {
        m_layers[index].bind();
        functions.glClear(GL_DEPTH_BUFFER_BIT);
        drawCube(scene, programs, m_cubes[index], drawCasters);
        scene.pause();
    }
    functions.glDisable(GL_POLYGON_OFFSET_FILL);
    functions.glDisable(GL_DEPTH_CLAMP);
    m_depths->bind(Sampler::Cascades);
}

void ShadowCascades::drawCube(const RenderScene& scene, Programs& programs, const Cube& cube,
                              DrawCasters drawCasters) const
{
    // Each drawer chooses what to draw for a camera that is far off along the sun's rays, with a very long lens.
    const double distance = 2.0 * casterReach + 20.0 * cube.reach;
    Snapshot fromSun = scene.snapshot;
    fromSun.camera = {cube.centre + distance * scene.snapshot.sun.direction, sunlightOrientation(scene.snapshot.sun)};
    fromSun.settings.fov = 2.0 * glm::degrees(std::atan(1.5 * cube.reach / distance));
    fromSun.settings.curvature = 0.0;

    // Its pixels are the map's texels, and a shadow needs less detail than the thing itself.
    const PixelSize size{m_side * 3 / 2, m_side * 3 / 2};
    RenderScene sunScene(fromSun, {.groundPixels = 8.0, .size = size}, 1.0);
    sunScene.onPause = scene.onPause;

    // It is orthographic, but w is the distance, as it would be in perspective.
    glm::dmat4 toClip(m_toSunAxes * (distance / cube.reach));
    toClip[3] = glm::dvec4(0.0, 0.0, -distance * distance / cube.reach, distance);
    Pass pass{sunScene, programs, {0.0, distance + cube.reach}, Output::Depth};
    pass.toClip = toClip;
    drawCasters(pass, cube.reach);
}

void ShadowCascades::setUniforms(Program& program, const RenderScene& scene) const
{
    glm::mat4 cubes(0.0F);
    for (std::size_t index = 0; index < m_cubes.size(); ++index) {
        const Cube& cube = m_cubes[index];
        cubes[static_cast<int>(index)] = glm::vec4(m_toSunAxes * (cube.centre - scene.eye()), 1.0 / cube.reach);
    }
    program.set("toSunAxes", glm::mat3(m_toSunAxes));
    program.set("cascadeCubes", cubes);
    program.set("cascadeTexels", m_side);
}

}  // namespace fellwalk
