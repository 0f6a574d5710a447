#pragma once

#include "core/analysis/markup.h"
#include "core/lod/terrain_detail.h"
#include "core/simulation/snapshot.h"

#include <QSurfaceFormat>

#include <functional>
#include <memory>
#include <stdexcept>

namespace fellwalk {

/// OpenGL is missing or too old, or it refused something. The message is for the user.
class RenderError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The format to ask of a context that a Renderer will use.
[[nodiscard]] QSurfaceFormat surfaceFormat();

/// Part of a picture that is too large to draw at once.
struct PictureTile {
    PixelSize whole;
    glm::ivec2 corner{};  ///< The tile's top left pixel in the whole. A margin may put it outside.
};

/// A pixel's colour depends on others up to this far away, so tiles meet without a seam once this much is cropped.
inline constexpr int pictureTileMargin = 64;

struct RenderTarget {
    unsigned framebuffer = 0;  ///< With a texture for colour and a 24-bit depth buffer, and not multisampled.
    PixelSize size;            ///< In device pixels.
    double devicePixelRatio = 1.0;
    bool isMoving = false;     ///< Another frame follows at once, so automatic quality may favour speed.
    bool isOnlyFrame = false;  ///< None follows, so the ground is drawn at its best and nothing is prepared for later.
    std::optional<PictureTile> tile{};  ///< For a target that shows only part of the picture.

    /// Is called between the steps of a frame, many times a second. It may throw, which abandons the frame.
    std::function<void()> onPause{};
};

/// Draws snapshots with OpenGL 3.3. Its context must be current whenever it is made, used or destroyed.
class Renderer {
public:
    /// Throws RenderError.
    Renderer();
    ~Renderer();

    /// Makes the materials and the plants, which the first full picture of natural ground would otherwise wait for.
    /// Throws RenderError.
    void prepareLandscape();

    /// Call it for each terrain that is loaded, before its first frame.
    void setDetail(std::shared_ptr<TerrainDetail> detail);

    /// Returns whether drawing the same again, not moving, would give a better picture. Throws RenderError.
    bool draw(const Snapshot& snapshot, const Markup& markup, const RenderTarget& target);

    /// Whether the full picture is wanted, but is too slow to draw for anything but an only frame. That is so in
    /// software, where a BackgroundRenderer can make it.
    [[nodiscard]] bool leavesOutFullPicture(const Settings& settings) const;

    /// Draws the ground and the solids alone, as metres from the camera, on a target of floats. Other pixels are left
    /// as they are.
    void drawDistances(const Snapshot& snapshot, const RenderTarget& target);

    /// How many triangles of ground the latest frame took.
    [[nodiscard]] std::size_t triangleCount() const;

    /// And how many its layers took.
    [[nodiscard]] std::size_t layerTriangleCount() const;

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

}  // namespace fellwalk
