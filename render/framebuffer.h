#pragma once

#include "core/terrain/appearance.h"
#include "render/gl.h"

#include <initializer_list>
#include <vector>

namespace fellwalk {

/// A framebuffer object, and its owner. The textures that are attached to it are not its own.
class Framebuffer {
public:
    /// `depths` may be null. Leaves it bound. Throws RenderError.
    Framebuffer(std::initializer_list<const Texture*> colours, const Texture* depths);

    /// For one layer of an array of Shadow textures.
    Framebuffer(const Texture& depths, int layer);

    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer();

    /// Sets the viewport to all of it, too.
    void bind() const;

    /// `parts` are the buffer bits of glBlitFramebuffer. The other has the same size, and is left bound.
    void copyTo(GLuint other, GLbitfield parts) const;

    /// The texels of its first `count` textures, which are Colour, one after another and bottom row first. Leaves it
    /// bound.
    [[nodiscard]] std::vector<Rgba> read(unsigned count) const;

    [[nodiscard]] GLuint id() const { return m_id; }

private:
    void finishMaking(std::size_t colourCount) const;

    GLuint m_id = 0;
    glm::ivec2 m_size;
};

}  // namespace fellwalk
