#pragma once

#include "core/geometry/box.h"
#include "core/support/function_ref.h"
#include "render/gl.h"

#include <glm/mat4x4.hpp>

namespace fellwalk {

/// The depth of the first surface that the sun meets, over the whole of a mesh. Positions are at true scale, from the
/// centre of the mesh's bounds.
class ShadowMap {
public:
    /// `drawCasters` gets the matrix from positions to clip space, and the width of a texel in metres.
    ShadowMap(const Box& bounds, const glm::dvec3& sun, FunctionRef<void(const glm::mat4&, double)> drawCasters);

    [[nodiscard]] const glm::dvec3& sun() const { return m_sun; }
    [[nodiscard]] const glm::mat4& toClip() const { return m_toClip; }
    [[nodiscard]] double texelSize() const { return m_texelSize; }
    void bind() const { m_depths.bind(Sampler::ShadowMap); }

private:
    glm::dvec3 m_sun;
    glm::mat4 m_toClip{};
    double m_texelSize = 0.0;
    Texture m_depths;
};

}  // namespace fellwalk
