#pragma once

#include "render/ground_paint.h"
#include "render/scene.h"

#include <cstddef>

namespace fellwalk {

/// Draws one terrain's triangles.
class Ground {
public:
    virtual ~Ground() = default;

    /// Selects the frame's triangles, uploads what they need, and returns their number.
    virtual std::size_t prepare(const RenderScene& scene) = 0;

    virtual void draw(const Pass& pass, const GroundPaint& paint) = 0;

    /// Onto a shadow map, without changing what is selected. A grid's shadows are cast another way.
    virtual void drawShadow(const Pass& /*pass*/) {}

    /// Whether its last `draw` had a map of its own shadows, which `useShadowMap` lends to mesh_shadows.glsl.
    [[nodiscard]] virtual bool hasShadowMap() const { return false; }
    virtual void useShadowMap(Program& /*program*/, const RenderScene& /*scene*/) const {}
};

}  // namespace fellwalk
