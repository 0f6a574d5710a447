#pragma once

#include "render/passes/g_buffer.h"
#include "render/passes/screen_pass.h"

namespace fellwalk {

/// Turns light into the colours of a screen, on a picture that has depths of its own for the overlays.
class ToneMapping {
public:
    /// Each `draw` overwrites the surfaces of `buffer`, which must outlive it. Throws RenderError.
    explicit ToneMapping(const GBuffer& buffer);

    /// Leaves `picture` bound. `smoothing` is from 0 to 1, for light that has too few samples of each pixel.
    void draw(const Pass& pass, const Texture& light, double smoothing);

    [[nodiscard]] const Framebuffer& picture() const { return m_picture; }

private:
    ScreenPass m_screen;
    const Texture& m_roughColours;
    Texture m_depths;
    Framebuffer m_rough;
    Framebuffer m_picture;
};

}  // namespace fellwalk
