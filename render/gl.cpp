#include "render/gl.h"

#include "render/mipmaps.h"
#include "render/renderer.h"

#include <QOpenGLContext>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace fellwalk {
namespace {

struct Storage {
    GLint internal;
    GLenum channels;
    GLenum type;
};

// In the order of Texture::Format. Colours are stored as plain bytes and decoded in the shader, because llvmpipe
// filters sRGB textures far more slowly.
constexpr std::array<Storage, 8> storages{{
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {GL_R32F, GL_RED, GL_FLOAT},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {GL_RG32F, GL_RG, GL_FLOAT},
    {GL_RGBA16F, GL_RGBA, GL_FLOAT},
}};

// No sampler reads this unit, so making a texture disturbs none that is bound.
constexpr GLenum spareUnit = GL_TEXTURE31;

/// OpenGL takes an offset into a buffer in the guise of a pointer.
const void* asPointer(std::size_t offset)
{
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

void checkMemory()
{
    if (gl().glGetError() == GL_OUT_OF_MEMORY) {
        throw RenderError("There is not enough graphics memory to draw this terrain.");
    }
}

/// In software it can take minutes over one frame. docs/rendering.md says why.
bool filtersAnisotropically()
{
    return !isSoftwareRasteriser() &&
           QOpenGLContext::currentContext()->hasExtension("GL_EXT_texture_filter_anisotropic");
}

/// For the texture that is bound to `target`.
void setSampling(GLenum target, Texture::Format format, Texture::Filter filter, Texture::Wrap wrap)
{
    QOpenGLExtraFunctions& functions = gl();
    const bool isMipmapped = filter == Texture::Filter::Mipmapped;
    const GLint blending = filter == Texture::Filter::Nearest ? GL_NEAREST : GL_LINEAR;
    const GLint wrapping = wrap == Texture::Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    functions.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, isMipmapped ? GL_LINEAR_MIPMAP_LINEAR : blending);
    functions.glTexParameteri(target, GL_TEXTURE_MAG_FILTER, blending);
    functions.glTexParameteri(target, GL_TEXTURE_WRAP_S, wrapping);
    functions.glTexParameteri(target, GL_TEXTURE_WRAP_T, wrapping);
    if (format == Texture::Format::Shadow) {
        functions.glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    if (isMipmapped && filtersAnisotropically()) {
        functions.glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8.0F);
    }
}

/// Makes the bytes themselves the buffer's storage, if the driver will have them.
bool pin(QOpenGLBuffer& buffer, std::span<const std::byte> bytes)
{
    constexpr GLenum externalMemory = 0x9160;  // GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD
    if (bytes.empty() || !QOpenGLContext::currentContext()->hasExtension("GL_AMD_pinned_memory")) {
        return false;
    }
    buffer.create();
    gl().glBindBuffer(externalMemory, buffer.bufferId());
    gl().glBufferData(externalMemory, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    gl().glBindBuffer(externalMemory, 0);
    return gl().glGetError() == GL_NO_ERROR;
}

}  // namespace

QOpenGLExtraFunctions& gl()
{
    return *QOpenGLContext::currentContext()->extraFunctions();
}

void fill(QOpenGLBuffer& buffer, std::span<const std::byte> bytes)
{
    buffer.create();
    buffer.bind();
    gl().glBufferData(buffer.type(), std::ssize(bytes), bytes.data(), buffer.usagePattern());
    if (buffer.usagePattern() == QOpenGLBuffer::StaticDraw) {
        checkMemory();
    }
}

void lend(QOpenGLBuffer& buffer, std::span<const std::byte> bytes)
{
    if (isSoftwareRasteriser() && pin(buffer, bytes)) {
        buffer.bind();
    } else {
        fill(buffer, bytes);
    }
}

void setAttribute(Attribute attribute, int components, GLenum type, std::size_t stride, std::size_t offset)
{
    const auto location = static_cast<GLuint>(attribute);
    gl().glEnableVertexAttribArray(location);
    gl().glVertexAttribPointer(location, components, type, type != GL_FLOAT, static_cast<GLsizei>(stride),
                               asPointer(offset));
}

void setCopyAttributes(int components, std::size_t offset)
{
    const std::size_t size = static_cast<std::size_t>(components) * sizeof(float);
    for (const Attribute input : {Attribute::CoarseEye, Attribute::FineEye, Attribute::Turn}) {
        setAttribute(input, components, GL_FLOAT, 3 * size, offset);
        gl().glVertexAttribDivisor(static_cast<GLuint>(input), 1);
        offset += size;
    }
}

void drawTriangles(std::size_t firstIndex, std::size_t indexCount)
{
    gl().glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT,
                        asPointer(firstIndex * sizeof(GLuint)));
}

void drawTriangleCopies(std::size_t firstIndex, std::size_t indexCount, std::size_t copies)
{
    gl().glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT,
                                 asPointer(firstIndex * sizeof(GLuint)), static_cast<GLsizei>(copies));
}

Texture::Texture(const glm::ivec2& size, Format format, const void* texels, Filter filter, Wrap wrap) : m_size(size)
{
    create(1, format, texels, filter, wrap);
}

Texture::Texture(const glm::ivec2& size, int layers, Format format, const void* texels, Filter filter, Wrap wrap)
    : m_target(GL_TEXTURE_2D_ARRAY), m_size(size)
{
    create(layers, format, texels, filter, wrap);
}

void Texture::create(int layers, Format format, const void* texels, Filter filter, Wrap wrap)
{
    if (std::max(m_size.x, m_size.y) > largestSide()) {
        throw RenderError("The graphics driver cannot hold a picture of " + std::to_string(m_size.x) + "x" +
                          std::to_string(m_size.y) + " pixels. Choose a smaller size.");
    }

    QOpenGLExtraFunctions& functions = gl();
    functions.glGenTextures(1, &m_id);
    functions.glActiveTexture(spareUnit);
    functions.glBindTexture(m_target, m_id);
    setSampling(m_target, format, filter, wrap);

    try {
        upload(0, m_size, layers, format, texels);
        if (filter == Filter::Mipmapped && format == Format::Colour && texels != nullptr) {
            uploadMipmaps(layers, texels);
        } else if (filter == Filter::Mipmapped) {
            functions.glGenerateMipmap(m_target);
        }
        checkMemory();
    } catch (...) {
        functions.glDeleteTextures(1, &m_id);
        throw;
    }
}

void Texture::upload(int level, const glm::ivec2& size, int layers, Format format, const void* texels) const
{
    QOpenGLExtraFunctions& functions = gl();
    const auto [internal, channels, type] = storages[static_cast<std::size_t>(format)];
    functions.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (m_target == GL_TEXTURE_2D) {
        functions.glTexImage2D(m_target, level, internal, size.x, size.y, 0, channels, type, texels);
    } else {
        functions.glTexImage3D(m_target, level, internal, size.x, size.y, layers, 0, channels, type, texels);
    }
    functions.glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void Texture::uploadMipmaps(int layers, const void* colours) const
{
    const glm::vec<3, std::size_t> extent(m_size, layers);
    std::span texels(static_cast<const Rgba*>(colours), extent.x * extent.y * extent.z);
    std::vector<Rgba> mipmap;
    int level = 0;
    for (glm::ivec2 size = m_size; size != glm::ivec2(1); texels = mipmap) {
        mipmap = nextMipmap(texels, size);
        size = nextMipmapSize(size);
        upload(++level, size, layers, Format::Colour, mipmap.data());
    }
}

Texture::Texture(Texture&& other) noexcept
    : m_id(std::exchange(other.m_id, 0)), m_target(other.m_target), m_size(other.m_size)
{
}

Texture& Texture::operator=(Texture&& other) noexcept
{
    std::swap(m_id, other.m_id);
    m_target = other.m_target;
    m_size = other.m_size;
    return *this;
}

Texture::~Texture()
{
    if (m_id != 0 && QOpenGLContext::currentContext() != nullptr) {
        gl().glDeleteTextures(1, &m_id);
    }
}

void Texture::bind(Sampler sampler) const
{
    gl().glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(sampler));
    gl().glBindTexture(m_target, m_id);
}

int Texture::largestSide()
{
    GLint side = 0;
    gl().glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

Backlog::Backlog() : m_isNeeded(isSoftwareRasteriser()) {}

Backlog::~Backlog()
{
    gl().glDeleteSync(m_flushed);
}

void Backlog::add(std::size_t triangles)
{
    constexpr std::size_t trianglesPerFlush = 16'000;
    m_unflushed += triangles;
    if (!m_isNeeded || m_unflushed < trianglesPerFlush) {
        return;
    }

    m_unflushed = 0;
    if (GLsync earlier = std::exchange(m_flushed, gl().glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))) {
        gl().glClientWaitSync(earlier, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        gl().glDeleteSync(earlier);
    }
}

bool isSoftwareRasteriser()
{
    constexpr std::array<std::string_view, 5> names{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const std::string_view renderer = reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER));
    return std::ranges::any_of(names, [&](std::string_view name) { return renderer.find(name) != renderer.npos; });
}

}  // namespace fellwalk
