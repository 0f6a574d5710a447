#pragma once

#include "render/shader_source.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <map>
#include <memory>
#include <span>
#include <string>

class QOpenGLShaderProgram;

namespace fellwalk {

/// A linked pair of shaders. Uniforms are set while it is in use, and those that it lacks are passed over.
class Program {
public:
    /// Throws RenderError.
    explicit Program(const ShaderSource& source);
    ~Program();

    void use();
    void set(const char* name, double value);
    void set(const char* name, const glm::vec2& value);
    void set(const char* name, const glm::vec3& value);
    void set(const char* name, const glm::vec4& value);
    void set(const char* name, std::span<const glm::vec4> values);
    void set(const char* name, const glm::mat3& value);
    void set(const char* name, const glm::mat4& value);

private:
    std::unique_ptr<QOpenGLShaderProgram> m_program;
};

/// Compiles each program when it is first wanted.
class Programs {
public:
    /// Throws RenderError.
    Program& use(std::string_view vertex, std::string_view fragment, const Features& features = {},
                 Uniforms uniforms = Uniforms::Direct);

private:
    std::map<std::string, Program> m_programs;
};

}  // namespace fellwalk
