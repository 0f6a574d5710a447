#include "render/passes/tone_mapping.h"

namespace fellwalk {

ToneMapping::ToneMapping(const GBuffer& buffer)
    : m_roughColours(buffer.paintImage()),
      m_depths(blankTexture(buffer.size(), Texture::Format::DepthStencil)),
      m_rough({&m_roughColours}, nullptr),
      m_picture({&buffer.landformImage()}, &m_depths)
{
}

void ToneMapping::draw(const Pass& pass, const Texture& light, double smoothing)
{
    m_rough.bind();
    light.bind(Sampler::LitImage);
    m_screen.draw(pass.use("screen", "tone_mapping"), pass.scene, ScreenPass::Pixels::All);

    m_picture.bind();
    m_roughColours.bind(Sampler::LitImage);
    Program& program = pass.use("screen", "smooth_edges");
    program.set("strength", smoothing);
    m_screen.draw(program, pass.scene, ScreenPass::Pixels::All);
}

}  // namespace fellwalk
