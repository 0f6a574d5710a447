#include "render/programs.h"

#include "render/gl.h"
#include "render/renderer.h"

#include <QOpenGLShaderProgram>

#include <array>

namespace fellwalk {
namespace {

// In the order of Sampler.
constexpr std::array samplerNames{
    "paletteTable",    "noiseTile",    "drapeImage",   "viewshedMask",  "reliefTile",     "heightTile",
    "materialTexture", "shadowMap",    "checkerTile",  "cloudTile",     "pointDepths",    "closeUp1",
    "closeUp2",        "closeUp3",     "splatWeights", "splatTextures", "surfacePaint",   "surfaceNormal",
    "surfaceLandform", "surfacePlace", "groundTiles",  "skyTables",     "shadowCascades", "hillShadowTops",
    "occlusionImage",  "mirrorImage",  "litImage",     "foliageTiles",  "impostors"};

}  // namespace

Program::Program(const ShaderSource& source) : m_program(std::make_unique<QOpenGLShaderProgram>())
{
    if (!m_program->addShaderFromSourceCode(QOpenGLShader::Vertex, source.vertex.c_str()) ||
        !m_program->addShaderFromSourceCode(QOpenGLShader::Fragment, source.fragment.c_str()) || !m_program->link()) {
        throw RenderError("The graphics driver refused a shader: " + m_program->log().toStdString());
    }

    use();
    for (std::size_t unit = 0; unit < samplerNames.size(); ++unit) {
        m_program->setUniformValue(samplerNames[unit], static_cast<GLint>(unit));
    }
}

Program::~Program() = default;

void Program::use()
{
    m_program->bind();
}

void Program::set(const char* name, double value)
{
    m_program->setUniformValue(name, static_cast<GLfloat>(value));
}

void Program::set(const char* name, const glm::vec2& value)
{
    m_program->setUniformValue(name, value.x, value.y);
}

void Program::set(const char* name, const glm::vec3& value)
{
    m_program->setUniformValue(name, value.x, value.y, value.z);
}

void Program::set(const char* name, const glm::vec4& value)
{
    m_program->setUniformValue(name, value.x, value.y, value.z, value.w);
}

void Program::set(const char* name, std::span<const glm::vec4> values)
{
    m_program->setUniformValueArray(name, &values.front().x, static_cast<int>(values.size()), 4);
}

void Program::set(const char* name, const glm::mat3& value)
{
    gl().glUniformMatrix3fv(m_program->uniformLocation(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* name, const glm::mat4& value)
{
    gl().glUniformMatrix4fv(m_program->uniformLocation(name), 1, GL_FALSE, &value[0].x);
}

Program& Programs::use(std::string_view vertex, std::string_view fragment, const Features& features, Uniforms uniforms)
{
    std::string key = std::string(vertex).append(uniforms == Uniforms::Direct ? " " : " relayed to ").append(fragment);
    for (const std::string_view feature : features) {
        key.append(" ").append(feature);
    }

    auto found = m_programs.find(key);
    if (found == m_programs.end()) {
        found = m_programs.try_emplace(key, shaderSource(vertex, fragment, features, uniforms)).first;
    }
    found->second.use();
    return found->second;
}

}  // namespace fellwalk
