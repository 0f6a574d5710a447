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

/// Draws finished pictures in a context of its own. Starting OpenGL takes a while, so make it while the terrain loads.
class OffscreenRenderer {
public:
    /// The picture has the size of the snapshot's settings, and its ground is within 2 pixels of the true one. `detail`
    /// is of the snapshot's terrain. Throws RenderError.
    [[nodiscard]] Picture draw(std::shared_ptr<TerrainDetail> detail, const Snapshot& snapshot, const Markup& markup,
                               Depth depth = Depth::Skip);

private:
    OffscreenContext m_context;
    Renderer m_renderer;
};

}  // namespace fellwalk
