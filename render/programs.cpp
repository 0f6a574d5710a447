#include "render/programs.h"

#include "render/gl.h"
#include "render/renderer.h"

#include <QFile>
#include <QOpenGLShaderProgram>

#include <array>

namespace fellwalk {
namespace {

// In the order of Sampler.
constexpr std::array samplerNames{"paletteTable", "noiseTile",       "drapeImage", "viewshedMask", "reliefTile",
                                  "heightTile",   "materialTexture", "shadowMap",  "checkerTile"};

/// A shader's text, with each `#include "file"` replaced by that file's.
QByteArray expanded(const QByteArray& name)
{
    QFile file(":/shaders/" + QString::fromLatin1(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw RenderError("The shader " + name.toStdString() + " is missing from this build.");
    }

    QByteArray text;
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        text += line.startsWith("#include \"") ? expanded(line.split('"').at(1)) : line;
    }
    return text;
}

QByteArray source(std::string_view name, const char* extension, const Features& features)
{
    QByteArray text = "#version 330 core\n";
    for (const std::string_view feature : features) {
        text += "#define " + QByteArrayView(feature).toByteArray() + '\n';
    }
    return text + expanded(QByteArrayView(name).toByteArray() + extension);
}

}  // namespace

Program::Program(std::string_view vertex, std::string_view fragment, const Features& features)
    : m_program(std::make_unique<QOpenGLShaderProgram>())
{
    if (!m_program->addShaderFromSourceCode(QOpenGLShader::Vertex, source(vertex, ".vert", features)) ||
        !m_program->addShaderFromSourceCode(QOpenGLShader::Fragment, source(fragment, ".frag", features)) ||
        !m_program->link()) {
        throw RenderError("The graphics driver refused the " + std::string(fragment) +
                          " shader: " + m_program->log().toStdString());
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

void Program::set(const char* name, const glm::mat3& value)
{
    gl().glUniformMatrix3fv(m_program->uniformLocation(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* name, const glm::mat4& value)
{
    gl().glUniformMatrix4fv(m_program->uniformLocation(name), 1, GL_FALSE, &value[0].x);
}

Program& Programs::use(std::string_view vertex, std::string_view fragment, const Features& features)
{
    std::string key = std::string(vertex).append(" ").append(fragment);
    for (const std::string_view feature : features) {
        key.append(" ").append(feature);
    }

    Program& program = m_programs.try_emplace(key, vertex, fragment, features).first->second;
    program.use();
    return program;
}

}  // namespace fellwalk
