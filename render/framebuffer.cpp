#include "render/framebuffer.h"

#include "render/renderer.h"

#include <QOpenGLContext>

#include <array>

namespace fellwalk {

Framebuffer::Framebuffer(std::initializer_list<const Texture*> colours, const Texture* depths)
    : m_size((*colours.begin())->size())
{
    gl().glGenFramebuffers(1, &m_id);
    bind();
    GLenum attachment = GL_COLOR_ATTACHMENT0;
    for (const Texture* colour : colours) {
        gl().glFramebufferTexture2D(GL_FRAMEBUFFER, attachment++, GL_TEXTURE_2D, colour->id(), 0);
    }
    if (depths != nullptr) {
        gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depths->id(), 0);
    }
    finishMaking(colours.size());
}

Framebuffer::Framebuffer(const Texture& depths, int layer) : m_size(depths.size())
{
    gl().glGenFramebuffers(1, &m_id);
    bind();
    gl().glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths.id(), 0, layer);
    gl().glReadBuffer(GL_NONE);
    finishMaking(0);
}

void Framebuffer::finishMaking(std::size_t colourCount) const
{
    constexpr std::array<GLenum, 4> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                                GL_COLOR_ATTACHMENT3};
    gl().glDrawBuffers(static_cast<GLsizei>(colourCount), attachments.data());
    if (gl().glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        gl().glDeleteFramebuffers(1, &m_id);
        throw RenderError("The graphics driver cannot draw a picture of " + std::to_string(m_size.x) + "x" +
                          std::to_string(m_size.y) + " pixels. Choose a smaller size.");
    }
}

Framebuffer::~Framebuffer()
{
    if (QOpenGLContext::currentContext() != nullptr) {
        gl().glDeleteFramebuffers(1, &m_id);
    }
}

void Framebuffer::bind() const
{
    gl().glBindFramebuffer(GL_FRAMEBUFFER, m_id);
    gl().glViewport(0, 0, m_size.x, m_size.y);
}

std::vector<Rgba> Framebuffer::read(unsigned count) const
{
    const std::size_t area = static_cast<std::size_t>(m_size.x) * static_cast<std::size_t>(m_size.y);
    std::vector<Rgba> texels(count * area);
    bind();
    for (unsigned attachment = 0; attachment < count; ++attachment) {
        gl().glReadBuffer(GL_COLOR_ATTACHMENT0 + attachment);
        gl().glReadPixels(0, 0, m_size.x, m_size.y, GL_RGBA, GL_UNSIGNED_BYTE, &texels[attachment * area]);
    }
    gl().glReadBuffer(GL_COLOR_ATTACHMENT0);
    return texels;
}

void Framebuffer::copyTo(GLuint other, GLbitfield parts) const
{
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_id);
    gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other);
    gl().glBlitFramebuffer(0, 0, m_size.x, m_size.y, 0, 0, m_size.x, m_size.y, parts, GL_NEAREST);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, other);
}

}  // namespace fellwalk
