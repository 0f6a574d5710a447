#include "render/passes/g_buffer.h"

namespace fellwalk {

Texture blankTexture(const glm::ivec2& size, Texture::Format format, Texture::Filter filter)
{
    return {size, format, nullptr, filter};
}

GBuffer::GBuffer(const glm::ivec2& size)
    : m_paint(blankTexture(size, Texture::Format::Colour, Texture::Filter::Linear)),
      m_normals(blankTexture(size, Texture::Format::FineColour)),
      m_landform(blankTexture(size, Texture::Format::Colour)),
      m_places(blankTexture(size, Texture::Format::FloatPair)),
      m_depths(blankTexture(size, Texture::Format::DepthStencil)),
      m_occlusionImage(blankTexture(size, Texture::Format::Byte, Texture::Filter::Linear)),
      m_litImage(blankTexture(size, Texture::Format::Light, Texture::Filter::Linear)),
      m_surfaces({&m_paint, &m_normals, &m_landform, &m_places}, &m_depths),
      m_occlusion({&m_occlusionImage}, &m_depths),
      m_lit({&m_litImage}, &m_depths)
{
}

void GBuffer::begin() const
{
    m_surfaces.bind();
    gl().glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void GBuffer::bindSurfaces() const
{
    m_paint.bind(Sampler::SurfacePaint);
    m_normals.bind(Sampler::SurfaceNormal);
    m_landform.bind(Sampler::SurfaceLandform);
    m_places.bind(Sampler::SurfacePlace);
}

}  // namespace fellwalk
