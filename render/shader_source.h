#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fellwalk {

/// Names to #define. A software rasteriser runs both sides of every branch, so what is off must be compiled out.
using Features = std::vector<std::string_view>;

/// How a fragment shader gets its uniforms.
enum class Uniforms {
    Direct,

    /// As flat inputs from the vertex shader. llvmpipe gathers each float of a uniform lane by lane, for every block of
    /// pixels, and that takes longer than all the rest of the shading. A flat input is a single load, though each one
    /// adds a little to the cost of a triangle.
    Relayed,
};

struct ShaderSource {
    std::string vertex;
    std::string fragment;
};

/// The shaders are named without their extensions. In their files `#include "file"` takes in another, and each uniform
/// is declared on a line of its own, outside any #if. Throws RenderError.
[[nodiscard]] ShaderSource shaderSource(std::string_view vertex, std::string_view fragment, const Features& features,
                                        Uniforms uniforms);

}  // namespace fellwalk
