#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>

#include <glm/vec2.hpp>

#include <span>

namespace fellwalk {

/// The current context's functions.
[[nodiscard]] QOpenGLExtraFunctions& gl();

/// Binds the buffer, making it if need be, and replaces what it holds.
void fill(QOpenGLBuffer& buffer, std::span<const std::byte> bytes);

/// The same, for bytes that stay as they are for as long as the buffer is drawn. A software rasteriser reads them in
/// place.
void lend(QOpenGLBuffer& buffer, std::span<const std::byte> bytes);

/// The `layout(location)` of each input of a vertex shader.
enum class Attribute : GLuint { Position, Normal, Colour, TextureCoordinate, CoarseEye, FineEye, Turn };

/// Feeds an input from the bound buffer. Integers are read as fractions.
void setAttribute(Attribute attribute, int components, GLenum type, std::size_t stride = 0, std::size_t offset = 0);

/// Feeds the three inputs from CoarseEye on, each with `components` floats for each copy, from `offset` in the bound
/// buffer. OpenGL 3.3 has no first instance, so that is how a draw starts at a later copy.
void setCopyAttributes(int components, std::size_t offset);

/// Draws a run of the bound index buffer, which holds 32-bit indices.
void drawTriangles(std::size_t firstIndex, std::size_t indexCount);
void drawTriangleCopies(std::size_t firstIndex, std::size_t indexCount, std::size_t copies);

/// Each sampler in the shaders has a texture unit to itself.
enum class Sampler {
    Palette,
    Noise,
    Drape,
    Viewshed,
    Relief,
    Heights,
    Material,
    ShadowMap,
    Checker,
    Clouds,
    PointDepths,
    DrapeCloseUp1,
    DrapeCloseUp2,
    DrapeCloseUp3,
    SplatWeights,
    SplatTextures,
    SurfacePaint,
    SurfaceNormal,
    SurfaceLandform,
    SurfacePlace,
    GroundTiles,
    SkyTables,
    Cascades,
    HillShadows,
    Occlusion,
    Mirror,
    LitImage,
    Foliage,
    Impostors
};

/// A 2D texture or an array of them, and its owner.
class Texture {
public:
    enum class Format { Colour, Byte, Float, Shadow, DepthStencil, FineColour, FloatPair, Light };
    enum class Filter { Nearest, Linear, Mipmapped };
    enum class Wrap { Clamp, Repeat };

    /// `texels` may be null. A Shadow texture holds depths, and is sampled by comparison. Throws RenderError.
    Texture(const glm::ivec2& size, Format format, const void* texels, Filter filter, Wrap wrap = Wrap::Clamp);

    /// An array, whose texels come layer by layer. Light is given as four floats, and kept as halves.
    Texture(const glm::ivec2& size, int layers, Format format, const void* texels, Filter filter,
            Wrap wrap = Wrap::Clamp);

    Texture(Texture&& other) noexcept;
    Texture& operator=(Texture&& other) noexcept;
    ~Texture();

    [[nodiscard]] GLuint id() const { return m_id; }
    [[nodiscard]] const glm::ivec2& size() const { return m_size; }
    void bind(Sampler sampler) const;

    /// The most texels that a side may have.
    [[nodiscard]] static int largestSide();

private:
    void create(int layers, Format format, const void* texels, Filter filter, Wrap wrap);
    void upload(int level, const glm::ivec2& size, int layers, Format format, const void* texels) const;
    void uploadMipmaps(int layers, const void* colours) const;

    GLuint m_id = 0;
    GLenum m_target = GL_TEXTURE_2D;
    glm::ivec2 m_size{};
};

/// A fence that throttles draw calls, to keep a software rasteriser's queue short. llvmpipe holds some 300 bytes for
/// each triangle that it has yet to fill, and fills none until it is flushed.
class Backlog {
public:
    Backlog();
    Backlog(const Backlog&) = delete;
    Backlog& operator=(const Backlog&) = delete;
    ~Backlog();

    /// Counts triangles that have just been drawn. It may wait for earlier ones.
    void add(std::size_t triangles);

private:
    bool m_isNeeded;
    std::size_t m_unflushed = 0;
    GLsync m_flushed = nullptr;
};

/// Whether the current context draws with the processor.
[[nodiscard]] bool isSoftwareRasteriser();

}  // namespace fellwalk
