#include "render/renderer.h"

#include "render/canvas.h"
#include "render/frame/frame_timer.h"
#include "render/frame/full_frame.h"

#include <QOpenGLContext>

namespace fellwalk {
namespace {

const char* const needsOpenGl = "Fellwalk needs OpenGL 3.3 or later";

void requireOpenGl()
{
    const QOpenGLContext* context = QOpenGLContext::currentContext();
    if (context == nullptr) {
        throw RenderError(std::string(needsOpenGl) +
                          ", and this display has none. Install or update its graphics driver.");
    }
    const auto [major, minor] = context->format().version();
    if (context->isOpenGLES() || std::pair(major, minor) < std::pair(3, 3)) {
        throw RenderError(std::string(needsOpenGl) + ", and this display has OpenGL " +
                          (context->isOpenGLES() ? "ES " : "") + std::to_string(major) + "." + std::to_string(minor) +
                          ". Update its graphics driver.");
    }
}

/// A QPainter may have used the context since the last frame, or that frame may have been abandoned.
void takeContext()
{
    QOpenGLExtraFunctions& functions = gl();
    for (const GLenum capability :
         std::array<GLenum, 8>{GL_BLEND, GL_CLIP_DISTANCE0, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DITHER,
                               GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
        functions.glDisable(capability);
    }
    functions.glEnable(GL_DEPTH_TEST);
    functions.glDepthFunc(GL_LESS);
    functions.glDepthMask(GL_TRUE);
    functions.glClearDepthf(1.0F);
    functions.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void releaseContext()
{
    QOpenGLExtraFunctions& functions = gl();
    functions.glDisable(GL_DEPTH_TEST);
    functions.glDepthRangef(0.0F, 1.0F);
    functions.glBindVertexArray(0);
    functions.glBindBuffer(GL_ARRAY_BUFFER, 0);
    functions.glUseProgram(0);
    functions.glActiveTexture(GL_TEXTURE0);
}

}  // namespace

struct Renderer::Parts {
    Rasteriser rasteriser = isSoftwareRasteriser() ? Rasteriser::Software : Rasteriser::Hardware;
    Governor governor{rasteriser};
    FrameTimer timer;
    WorldDrawer world{rasteriser};
    Canvas canvas{rasteriser};
    FullFrame full{world, rasteriser};

    /// A wireline is made from the G-buffer, so it has no lean picture.
    [[nodiscard]] Effort effortFor(const Settings& settings, const RenderTarget& target) const
    {
        Effort effort = governor.effort(settings.quality, target);
        if (settings.shading == Shading::Wireline) {
            effort.size = target.size;
            effort.isFull = true;
        }
        return effort;
    }

    void drawFrame(const RenderScene& scene, const Markup& markup, const RenderTarget& target)
    {
        takeContext();
        if (scene.effort.isFull) {
            world.beginFrame(scene, markup);
            full.draw(scene, markup, target, target.isMoving ? 1 : std::max(scene.effort.samples, 1));
        } else {
            drawLean(scene, markup, target);
        }
        releaseContext();
    }

    void drawLean(const RenderScene& scene, const Markup& markup, const RenderTarget& target)
    {
        // The canvas comes before the paint, because Qt unbinds a texture when it makes a framebuffer.
        world.select(scene);
        canvas.begin(scene.effort, target);
        world.beginFrame(scene, markup);
        gl().glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        world.drawSolids(scene, Output::Colour);
        world.drawOverlays(scene, markup, false);
        canvas.end(scene.effort, target);
    }

    void drawGoverned(const RenderScene& scene, const Markup& markup, const RenderTarget& target)
    {
        if (const std::optional<FrameTimer::Duration> taken = timer.takeResult()) {
            governor.recordTime(*taken, target.size);
        }
        timer.begin();
        drawFrame(scene, markup, target);
        timer.end();
        governor.recordTriangles(world.triangleCount());
    }
};

QSurfaceFormat surfaceFormat()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    return format;
}

Renderer::Renderer()
{
    requireOpenGl();
    m_parts = std::make_unique<Parts>();
    releaseContext();
}

Renderer::~Renderer() = default;

void Renderer::prepareLandscape()
{
    takeContext();
    m_parts->full.prepareLandscape();
    releaseContext();
}

void Renderer::setDetail(std::shared_ptr<TerrainDetail> detail)
{
    if (detail != m_parts->world.detail()) {
        m_parts->full.forgetTerrain();
        m_parts->world.setDetail(std::move(detail));
        releaseContext();
    }
}

bool Renderer::draw(const Snapshot& snapshot, const Markup& markup, const RenderTarget& target)
{
    if (target.size.width <= 0 || target.size.height <= 0) {
        return false;
    }

    Parts& parts = *m_parts;
    const Effort effort = parts.effortFor(snapshot.settings, target);
    RenderScene scene(snapshot, effort, target.devicePixelRatio * effort.size.height / target.size.height, target.tile);
    scene.mayWait = target.isOnlyFrame;
    scene.onPause = target.onPause;
    if (target.isMoving && !snapshot.settings.quality) {
        parts.drawGoverned(scene, markup, target);
    } else {
        parts.drawFrame(scene, markup, target);
    }
    if (!target.isOnlyFrame) {
        parts.world.prepareForMoreFrames();
    }

    RenderTarget atRest = target;
    atRest.isMoving = false;
    const bool lacksSamples = target.isMoving && effort.isFull && effort.samples > 0;
    return parts.world.isDrapeComing() || lacksSamples || parts.effortFor(snapshot.settings, atRest) != effort;
}

bool Renderer::leavesOutFullPicture(const Settings& settings) const
{
    return m_parts->rasteriser == Rasteriser::Software && settings.quality.value_or(Quality::High) == Quality::High &&
           settings.shading != Shading::Wireline;
}

void Renderer::drawDistances(const Snapshot& snapshot, const RenderTarget& target)
{
    RenderTarget picture = target;
    picture.isOnlyFrame = true;
    const Effort effort = m_parts->governor.effort(Quality::Medium, picture);
    const RenderScene scene(snapshot, effort, target.devicePixelRatio, target.tile);

    takeContext();
    m_parts->world.select(scene);
    m_parts->canvas.begin(effort, target);
    gl().glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    m_parts->world.drawSolids(scene, Output::Distance);
    releaseContext();
}

std::size_t Renderer::triangleCount() const
{
    return m_parts->world.triangleCount();
}

std::size_t Renderer::layerTriangleCount() const
{
    return m_parts->world.layerTriangleCount();
}

}  // namespace fellwalk
