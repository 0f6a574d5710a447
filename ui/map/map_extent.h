#pragma once

#include "core/geometry/box.h"

#include <QPointF>
#include <QSizeF>

namespace fellwalk {

/// The part of the terrain that a map shows, north up. Pixels are device-independent, from the top left.
struct MapExtent {
    glm::dvec2 centre{};  ///< Local metres.
    double metresPerPixel = 1.0;
    QSizeF size;

    [[nodiscard]] QPointF toPixel(const glm::dvec2& point) const
    {
        const glm::dvec2 offset = (point - centre) / metresPerPixel;
        return {size.width() / 2.0 + offset.x, size.height() / 2.0 - offset.y};
    }

    [[nodiscard]] glm::dvec2 toLocal(const QPointF& pixel) const
    {
        return centre + metresPerPixel * glm::dvec2(pixel.x() - size.width() / 2.0, size.height() / 2.0 - pixel.y());
    }

    /// Metres from the centre to the edges.
    [[nodiscard]] glm::dvec2 reach() const { return metresPerPixel / 2.0 * glm::dvec2(size.width(), size.height()); }

    /// At every height.
    [[nodiscard]] Box box() const { return Box::around({centre, 0.0}, {reach(), infinity}); }

    [[nodiscard]] bool contains(const Box& other) const
    {
        const Box own = box();
        return own.low.x <= other.low.x && own.low.y <= other.low.y && other.high.x <= own.high.x &&
               other.high.y <= own.high.y;
    }

    /// How many pixels the longer side of a box takes.
    [[nodiscard]] double pixelsAcross(const Box& other) const
    {
        return glm::max(other.size().x, other.size().y) / metresPerPixel;
    }

    /// Shows all of `other`, with `margin` times its size.
    [[nodiscard]] static MapExtent framing(const Box& other, const QSizeF& size, double margin)
    {
        const double scale = glm::max(other.size().x / size.width(), other.size().y / size.height());
        return {plan(other.centre()), glm::max(scale * margin, finestScale), size};
    }

    static constexpr double finestScale = 1e-4;  // metres per pixel
};

}  // namespace fellwalk
