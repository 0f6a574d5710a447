#include "render/shadow_map.h"

#include <QScopeGuard>

#include <glm/matrix.hpp>

#include <algorithm>

namespace fellwalk {
namespace {

constexpr int side = 2048;

}  // namespace

ShadowMap::ShadowMap(const Box& bounds, const glm::dvec3& sun, FunctionRef<void(const glm::mat4&, double)> drawCasters)
    : m_sun(sun), m_depths({side, side}, Texture::Format::Shadow, nullptr, Texture::Filter::Linear)
{
    const glm::dvec3 level(-sun.y, sun.x, 0.0);
    const glm::dvec3 across = glm::length(level) > 1e-6 ? glm::normalize(level) : glm::dvec3(1.0, 0.0, 0.0);
    const glm::dmat3 axes(across, glm::cross(sun, across), -sun);

    glm::dmat3 rows;
    for (int axis = 0; axis < 3; ++axis) {
        const double reach = 0.51 * glm::dot(glm::abs(axes[axis]), bounds.size()) + 1e-6;
        rows[axis] = axes[axis] / reach;
        m_texelSize = axis < 2 ? std::max(m_texelSize, 2.0 * reach / side) : m_texelSize;
    }
    m_toClip = glm::mat4(glm::mat3(glm::transpose(rows)));

    QOpenGLExtraFunctions& functions = gl();
    GLuint framebuffer = 0;
    functions.glGenFramebuffers(1, &framebuffer);
    const auto freeFramebuffer = qScopeGuard([&] { functions.glDeleteFramebuffers(1, &framebuffer); });

    const GLenum noColour = GL_NONE;
    functions.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    functions.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_depths.id(), 0);
    functions.glDrawBuffers(1, &noColour);
    functions.glReadBuffer(noColour);
    functions.glViewport(0, 0, side, side);
    functions.glClear(GL_DEPTH_BUFFER_BIT);

    // Pushed back by their slope, surfaces do not shade themselves.
    functions.glEnable(GL_POLYGON_OFFSET_FILL);
    functions.glPolygonOffset(1.5F, 4.0F);
    drawCasters(m_toClip, m_texelSize);
    functions.glDisable(GL_POLYGON_OFFSET_FILL);
}

}  // namespace fellwalk
