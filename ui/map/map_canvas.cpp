#include "ui/map/map_canvas.h"

#include <QPainter>

#include <optional>

namespace fellwalk {
namespace {

// So that a clipped line's cap is out of sight.
constexpr double overhang = 8.0;  // pixels

// A trail or a route may have far more points than the map has pixels.
constexpr double shortestPiece = 1.5;  // pixels

std::optional<QLineF> visiblePart(const MapExtent& extent, const Segment& segment)
{
    const Interval part = SlabTest({segment, glm::dvec3(overhang * extent.metresPerPixel)}).overlap(extent.box());
    if (part.isEmpty()) {
        return std::nullopt;
    }
    return QLineF(extent.toPixel(plan(segment.at(part.low))), extent.toPixel(plan(segment.at(part.high))));
}

}  // namespace

void MapCanvas::line(const glm::dvec3& from, const glm::dvec3& to) const
{
    if (const std::optional<QLineF> part = visiblePart(extent, {from, to})) {
        painter.drawLine(*part);
    }
}

void MapCanvas::polyline(std::span<const glm::dvec3> points) const
{
    std::size_t start = 0;
    for (std::size_t end = 1; end < points.size(); ++end) {
        const double pixels = glm::distance(plan(points[start]), plan(points[end])) / extent.metresPerPixel;
        if (pixels >= shortestPiece || end + 1 == points.size()) {
            line(points[start], points[end]);
            start = end;
        }
    }
}

void MapCanvas::triangle(const Triangle& triangle) const
{
    const std::array corners{pixelOf(triangle[0]), pixelOf(triangle[1]), pixelOf(triangle[2])};
    painter.drawConvexPolygon(corners.data(), static_cast<int>(corners.size()));
}

void MapCanvas::arrow(const QPointF& from, const QPointF& to, const QColor& colour, double width) const
{
    const QLineF back(to, from);
    const double headLength = std::min(4.0 + 2.0 * width, back.length() / 2.0);

    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(back);
    for (const double turn : {-25.0, 25.0}) {
        painter.drawLine(QLineF::fromPolar(headLength, back.angle() + turn).translated(to));
    }
}

void MapCanvas::dot(const QPointF& centre, double radius, const QColor& colour) const
{
    painter.setPen(QPen(QColor(0, 0, 0, 190), 1.0));
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

void MapCanvas::label(const QPointF& centre, const QString& text, const QColor& colour) const
{
    QRectF plate({}, QSizeF(painter.fontMetrics().size(0, text)) + QSizeF(8.0, 2.0));
    plate.moveCenter(centre);

    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 20, 26, 190));
    painter.drawRoundedRect(plate, 3.0, 3.0);
    painter.setPen(colour);
    painter.drawText(plate, Qt::AlignCenter, text);
}

}  // namespace fellwalk
