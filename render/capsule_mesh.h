#pragma once

#include "render/gl.h"
#include "render/props.h"

#include <QOpenGLVertexArrayObject>

namespace fellwalk {

/// Draws capsules, lit as the ground is.
class CapsuleMesh {
public:
    CapsuleMesh();

    void draw(const Pass& pass, std::span<const Capsule> capsules);

private:
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_vertices{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer m_indices{QOpenGLBuffer::IndexBuffer};
    std::size_t m_indexCount = 0;
};

}  // namespace fellwalk
