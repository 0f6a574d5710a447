#include "render/passes/g_buffer.h"

#include <algorithm>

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

OcclusionMap GBuffer::occlusionMap(const View& view) const
{
    OcclusionMap map(view, size());
    std::vector<glm::vec2> places(static_cast<std::size_t>(size().x));
    std::vector<float> ranges(places.size());

    // They are read as they are stored, since a driver's conversions are slow.
    m_surfaces.bind();
    gl().glReadBuffer(GL_COLOR_ATTACHMENT3);
    for (int row = 0; row < size().y; ++row) {
        gl().glReadPixels(0, row, size().x, 1, GL_RG, GL_FLOAT, places.data());
        std::ranges::transform(places, ranges.begin(), [](const glm::vec2& place) { return place.x; });
        map.addRow(row, ranges);
    }
    gl().glReadBuffer(GL_COLOR_ATTACHMENT0);
    return map;
}

void GBuffer::bindSurfaces() const
{
    m_paint.bind(Sampler::SurfacePaint);
    m_normals.bind(Sampler::SurfaceNormal);
    m_landform.bind(Sampler::SurfaceLandform);
    m_places.bind(Sampler::SurfacePlace);
}

}  // namespace fellwalk
