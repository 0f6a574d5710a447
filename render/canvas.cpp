#include "render/canvas.h"

#include "render/gl.h"
#include "render/retouch.h"

#include <QOpenGLFramebufferObject>

#include <algorithm>

namespace fellwalk {
namespace {

void resize(Image& image, const PixelSize& size)
{
    image.width = size.width;
    image.height = size.height;
    image.pixels.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
}

/// Replaces the colours of a framebuffer of the picture's size.
void upload(const Image& picture, unsigned framebuffer)
{
    QOpenGLExtraFunctions& functions = gl();
    GLint texture = 0;
    functions.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    functions.glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    functions.glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture));
    functions.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture.width, picture.height, GL_RGBA, GL_UNSIGNED_BYTE,
                              picture.pixels.data());
    functions.glBindTexture(GL_TEXTURE_2D, 0);
}

}  // namespace

Canvas::Canvas(Rasteriser rasteriser) : m_rasteriser(rasteriser) {}

Canvas::~Canvas() = default;

void Canvas::begin(const Effort& effort, const RenderTarget& target)
{
    m_inUse = nullptr;
    if (effort.samples > 0 || effort.size != target.size) {
        // Automatic quality goes back and forth between the two, so both are kept.
        std::unique_ptr<QOpenGLFramebufferObject>& picture = effort.samples > 0 ? m_multisampled : m_reduced;
        if (!picture || picture->size() != QSize(effort.size.width, effort.size.height)) {
            picture = makeFramebuffer(effort.size, GL_RGBA8, effort.samples);
        }
        m_inUse = picture.get();
    }

    gl().glBindFramebuffer(GL_FRAMEBUFFER, m_inUse != nullptr ? m_inUse->handle() : target.framebuffer);
    gl().glViewport(0, 0, effort.size.width, effort.size.height);
}

void Canvas::end(const Effort& effort, const RenderTarget& target)
{
    if (m_rasteriser == Rasteriser::Software && effort.samples == 0) {
        retouch(effort, target);
    } else if (m_inUse != nullptr) {
        gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
        gl().glBlitFramebuffer(0, 0, effort.size.width, effort.size.height, 0, 0, target.size.width, target.size.height,
                               GL_COLOR_BUFFER_BIT, effort.size == target.size ? GL_NEAREST : GL_LINEAR);
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl().glViewport(0, 0, target.size.width, target.size.height);
}

void Canvas::retouch(const Effort& effort, const RenderTarget& target)
{
    resize(m_drawn, effort.size);
    gl().glReadPixels(0, 0, m_drawn.width, m_drawn.height, GL_RGBA, GL_UNSIGNED_BYTE, m_drawn.pixels.data());
    smoothEdges(m_drawn);
    if (effort.size == target.size) {
        upload(m_drawn, target.framebuffer);
        return;
    }

    resize(m_stretched, target.size);
    stretch(m_drawn, m_stretched);
    upload(m_stretched, target.framebuffer);
}

std::unique_ptr<QOpenGLFramebufferObject> makeFramebuffer(const PixelSize& size, unsigned colourFormat, int samples)
{
    QOpenGLFramebufferObjectFormat format;
    format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
    format.setInternalTextureFormat(colourFormat);
    format.setSamples(samples);

    const bool fits = std::max(size.width, size.height) <= Texture::largestSide();
    auto framebuffer = fits ? std::make_unique<QOpenGLFramebufferObject>(size.width, size.height, format) : nullptr;
    if (!framebuffer || !framebuffer->isValid()) {
        throw RenderError("The graphics driver cannot draw a picture of " + std::to_string(size.width) + "x" +
                          std::to_string(size.height) + " pixels. Choose a smaller size.");
    }
    return framebuffer;
}

}  // namespace fellwalk
