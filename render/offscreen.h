#pragma once

#include "render/renderer.h"

#include <QImage>

#include <memory>
#include <vector>

class QOffscreenSurface;
class QOpenGLContext;

namespace fellwalk {

struct Picture {
    QImage colour;
    std::vector<float> depth;  ///< Metres from the eye along each pixel's ray, NaN for sky. Top row first.
};

enum class Depth { Skip, Keep };

/// An OpenGL context with no window, current on this thread from when it is made. Needs a QGuiApplication.
class OffscreenContext {
public:
    /// Throws RenderError.
    OffscreenContext();
    ~OffscreenContext();

private:
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
};

/// Draws one finished picture of `snapshot.settings.size`, with the ground within 2 pixels of the true one, in a
/// context of its own. Needs a QGuiApplication. Throws RenderError.
[[nodiscard]] Picture renderPicture(const Snapshot& snapshot, const Markup& markup, Depth depth = Depth::Skip);

}  // namespace fellwalk
