#pragma once

#include "render/renderer.h"

#include <cstddef>
#include <optional>

namespace fellwalk {

/// How much work one frame is worth.
struct Effort {
    double groundPixels = 2.0;  ///< The most that the drawn ground may stray from the true one.
    double texelPixels = 3.0;   ///< The largest that a texel of its shading may look.
    int samples = 0;            ///< For multisampling, or zero for none.
    PixelSize size;             ///< Of the picture that is drawn, and then stretched over the target.

    bool operator==(const Effort&) const = default;
};

enum class Rasteriser { Hardware, Software };

/// Turns the quality setting into an effort. On auto, a software rasteriser gets a budget of pixels and triangles
/// while the view moves, and the best picture when it stops.
class Governor {
public:
    explicit Governor(Rasteriser rasteriser) : m_rasteriser(rasteriser) {}

    [[nodiscard]] Effort effort(std::optional<Quality> quality, const RenderTarget& target) const;

    /// Tells it how many triangles a moving frame took, so that the next comes closer to the budget.
    void record(std::size_t triangles);

private:
    Rasteriser m_rasteriser;
    double m_movingPixels = 6.0;
};

}  // namespace fellwalk
