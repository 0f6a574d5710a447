#pragma once

#include "core/lod/occlusion_map.h"
#include "render/framebuffer.h"

namespace fellwalk {

/// What each pixel shows, before it is lit, and the floating-point target that it is lit onto. g_buffer.glsl says what
/// the textures hold.
class GBuffer {
public:
    /// Throws RenderError.
    explicit GBuffer(const glm::ivec2& size);

    [[nodiscard]] const glm::ivec2& size() const { return m_depths.size(); }

    /// Binds it to be drawn on, and fills it with sky.
    void begin() const;

    /// Binds its textures to be read.
    void bindSurfaces() const;

    /// What the surfaces that are drawn so far would hide. It waits for them, which would stall a GPU.
    [[nodiscard]] OcclusionMap occlusionMap(const View& view) const;

    [[nodiscard]] const Framebuffer& surfaces() const { return m_surfaces; }

    /// These have the surfaces' depths.
    [[nodiscard]] const Framebuffer& occlusion() const { return m_occlusion; }
    [[nodiscard]] const Framebuffer& lit() const { return m_lit; }

    [[nodiscard]] const Texture& occlusionImage() const { return m_occlusionImage; }
    [[nodiscard]] const Texture& litImage() const { return m_litImage; }

    /// Once all is lit, these are free for other use.
    [[nodiscard]] const Texture& paintImage() const { return m_paint; }
    [[nodiscard]] const Texture& landformImage() const { return m_landform; }

private:
    Texture m_paint;
    Texture m_normals;
    Texture m_landform;
    Texture m_places;
    Texture m_depths;
    Texture m_occlusionImage;
    Texture m_litImage;
    Framebuffer m_surfaces;
    Framebuffer m_occlusion;
    Framebuffer m_lit;
};

/// A texture with nothing in it yet, to be drawn on.
[[nodiscard]] Texture blankTexture(const glm::ivec2& size, Texture::Format format,
                                   Texture::Filter filter = Texture::Filter::Nearest);

}  // namespace fellwalk
