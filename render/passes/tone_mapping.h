#pragma once

#include "render/passes/g_buffer.h"
#include "render/passes/screen_pass.h"

namespace fellwalk {

/// Turns light into the colours of a screen, on a picture that has depths of its own for the overlays.
class ToneMapping {
public:
    /// `scratch` is a Colour texture of the picture's size, which each `draw` overwrites. Throws RenderError.
    explicit ToneMapping(const Texture& scratch);

    /// Leaves `picture` bound. `smoothing` is from 0 to 1, for light that has too few samples of each pixel.
    void draw(const Pass& pass, const Texture& light, double smoothing);

    [[nodiscard]] const Framebuffer& picture() const { return m_picture; }

private:
    ScreenPass m_screen;
    const Texture& m_roughColours;
    Texture m_colours;
    Texture m_depths;
    Framebuffer m_rough;
    Framebuffer m_picture;
};

}  // namespace fellwalk
