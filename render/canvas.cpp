#include "render/canvas.h"

#include "render/gl.h"

#include <QOpenGLFramebufferObject>

namespace fellwalk {

Canvas::Canvas() = default;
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
    if (m_inUse != nullptr) {
        gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
        gl().glBlitFramebuffer(0, 0, effort.size.width, effort.size.height, 0, 0, target.size.width, target.size.height,
                               GL_COLOR_BUFFER_BIT, effort.size == target.size ? GL_NEAREST : GL_LINEAR);
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl().glViewport(0, 0, target.size.width, target.size.height);
}

std::unique_ptr<QOpenGLFramebufferObject> makeFramebuffer(const PixelSize& size, unsigned colourFormat, int samples)
{
    QOpenGLFramebufferObjectFormat format;
    format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
    format.setInternalTextureFormat(colourFormat);
    format.setSamples(samples);

    auto framebuffer = std::make_unique<QOpenGLFramebufferObject>(size.width, size.height, format);
    if (!framebuffer->isValid()) {
        throw RenderError("The graphics driver cannot draw a picture of " + std::to_string(size.width) + "x" +
                          std::to_string(size.height) + " pixels. Choose a smaller size.");
    }
    return framebuffer;
}

}  // namespace fellwalk
