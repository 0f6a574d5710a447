#pragma once

#include "render/renderer.h"

#include <QImage>

#include <memory>
#include <vector>

class QOffscreenSurface;
class QOpenGLContext;
class QOpenGLFramebufferObject;

namespace fellwalk {

struct Picture {
    QImage colour;
    std::vector<float> depth;  ///< Metres from the eye along each pixel's ray, NaN for sky. Top row first.
};

enum class Depth { Skip, Keep };

/// Only the GUI thread may make one. With it, another thread can have an offscreen context.
[[nodiscard]] std::shared_ptr<QOffscreenSurface> makeOffscreenSurface();

/// An OpenGL context with no window, current on this thread from when it is made. Needs a QGuiApplication.
class OffscreenContext {
public:
    /// Throws RenderError.
    OffscreenContext();
    explicit OffscreenContext(std::shared_ptr<QOffscreenSurface> surface);
    ~OffscreenContext();

private:
    std::shared_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
};

/// Draws finished pictures in a context of its own. Starting OpenGL takes a while, so make it while the terrain loads.
/// What it uploads of a terrain is kept for the next picture that has the same `detail`.
class OffscreenRenderer {
public:
    OffscreenRenderer();
    explicit OffscreenRenderer(std::shared_ptr<QOffscreenSurface> surface);
    ~OffscreenRenderer();

    /// As Renderer's. It is for when there is time to spare.
    void prepareLandscape() { m_renderer.prepareLandscape(); }

    /// The picture has the size of the snapshot's settings, and its ground is within 2 pixels of the true one. `detail`
    /// is of the snapshot's terrain. Throws RenderError.
    [[nodiscard]] Picture draw(std::shared_ptr<TerrainDetail> detail, const Snapshot& snapshot, const Markup& markup,
                               Depth depth = Depth::Skip);

    /// A part of that picture, which may reach outside it, as QImage::Format_RGBX8888 and with no labels. Lines are
    /// `pixelRatio` times their usual width.
    [[nodiscard]] Picture drawTile(const std::shared_ptr<TerrainDetail>& detail, const Snapshot& snapshot,
                                   const Markup& markup, const QRect& part, double pixelRatio, Depth depth);

private:
    OffscreenContext m_context;
    Renderer m_renderer;
    std::shared_ptr<TerrainDetail> m_detail;  ///< The one that the renderer has.
    std::unique_ptr<QOpenGLFramebufferObject> m_colours;
    std::unique_ptr<QOpenGLFramebufferObject> m_distances;
};

}  // namespace fellwalk
