#include "ui/map/map_layers.h"

#include "render/palette.h"
#include "ui/map/motion_layers.h"
#include "ui/widgets/display_text.h"

#include <QPainter>

#include <cmath>

namespace fellwalk {
namespace {

// Any finer, and lines hide the ground.
constexpr double finestSpacing = 8.0;  // pixels

void drawMetreGrid(const MapCanvas& canvas)
{
    const double spacing =
        std::max(1.0, std::pow(10.0, std::ceil(std::log10(2.0 * finestSpacing * canvas.extent.metresPerPixel))));
    const Frame& frame = canvas.snapshot.terrain->frame;
    const glm::dvec2 zero = frame.isInDegrees ? glm::dvec2(0.0) : glm::mod(frame.toLocal({}), spacing);
    const Box view = canvas.extent.box();
    const glm::dvec2 first = zero + spacing * glm::floor((plan(view.low) - zero) / spacing);
    const int count = static_cast<int>(std::max(view.size().x, view.size().y) / spacing) + 2;

    canvas.painter.setPen(QPen(toQt(tint::metreGrid), 0.0));
    for (int line = 0; line < count; ++line) {
        const glm::dvec2 at = first + spacing * line;
        canvas.line({at.x, view.low.y, 0.0}, {at.x, view.high.y, 0.0});
        canvas.line({view.low.x, at.y, 0.0}, {view.high.x, at.y, 0.0});
    }
}

bool hasTinyCells(const MapCanvas& canvas, double pixels)
{
    const HeightLattice* grid = canvas.snapshot.terrain->surface->lattice();
    return grid != nullptr && glm::length(grid->layout().cellSize()) < pixels * canvas.extent.metresPerPixel;
}

void forEachSideInView(const MapCanvas& canvas, FunctionRef<void(EdgeId, const Triangle&)> visit)
{
    canvas.snapshot.ground->forEachTriangle(canvas.extent.box(), [&](FaceId face, const Triangle& triangle) {
        canvas.progress.report("Drawing the map", 0.0);
        for (int side = 0; side < 3; ++side) {
            visit({face, side}, triangle);
        }
    });
}

void drawWireframe(const MapCanvas& canvas)
{
    if (hasTinyCells(canvas, finestSpacing)) {
        return;
    }

    // Flat, dim ground lets the lines and the other layers' colours stand out.
    canvas.painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    canvas.painter.fillRect(QRectF({}, canvas.extent.size), toQt(diagram::dimming));
    canvas.painter.setCompositionMode(QPainter::CompositionMode_SourceOver);

    canvas.painter.setPen(QPen(toQt(diagram::wireframe), 0.7));
    forEachSideInView(canvas, [&](EdgeId edge, const Triangle& triangle) {
        if (canvas.extent.pixelsAcross(triangle.bounds()) >= finestSpacing) {
            canvas.line(triangle[edge.side], triangle[edge.side + 1]);
        }
    });
}

/// A grid's half-edges lack twins just where its ground ends, which is quicker to find by pixels than by tiny cells.
void drawEndOfGround(const MapCanvas& canvas)
{
    const auto isGround = [&](int x, int y) {
        return canvas.snapshot.ground->topAt(canvas.extent.toLocal(QPointF(x, y))).has_value();
    };
    const QSize size = canvas.extent.size.toSize();
    for (int y = 0; y < size.height(); ++y) {
        canvas.progress.report("Drawing the map", 0.0);
        for (int x = 0; x < size.width(); ++x) {
            const bool here = isGround(x, y);
            if (here != isGround(x + 1, y) || here != isGround(x, y + 1)) {
                canvas.painter.drawPoint(x, y);
            }
        }
    }
}

void drawBoundary(const MapCanvas& canvas)
{
    canvas.painter.setPen(QPen(toQt(diagram::boundary), 2.0, Qt::SolidLine, Qt::RoundCap));
    if (hasTinyCells(canvas, 2.0)) {
        drawEndOfGround(canvas);
        return;
    }
    forEachSideInView(canvas, [&](EdgeId edge, const Triangle& triangle) {
        if (!canvas.snapshot.ground->across(edge)) {
            canvas.line(triangle[edge.side], triangle[edge.side + 1]);
        }
    });
}

void drawTrail(const MapCanvas& canvas)
{
    for (const std::vector<glm::dvec3>& run : canvas.snapshot.trailRuns()) {
        canvas.polyline(run, toQt(tint::position), 1.8);
    }
}

void drawMarkup(const MapCanvas& canvas)
{
    for (const Polyline& line : canvas.markup.lines) {
        canvas.polyline(line.points, toQt(line.colour), line.width);
    }
    for (const Marker& marker : canvas.markup.markers) {
        canvas.dot(canvas.pixelOf(marker.point), marker.size / 2.0, toQt(marker.colour));
    }
}

/// Each goes over its marker, or else under it. One that would cover another either way is left out.
void drawMarkerNames(const MapCanvas& canvas)
{
    const QFontMetrics metrics = canvas.painter.fontMetrics();
    const QRectF view({}, canvas.extent.size);
    std::vector<QRectF> plates;
    for (const Marker& marker : canvas.markup.markers) {
        const QPointF place = canvas.pixelOf(marker.point);
        if (marker.name.empty() || !view.contains(place)) {
            continue;
        }
        const QString name = metrics.elidedText(toQt(marker.name).simplified(), Qt::ElideRight, 10 * metrics.height());
        QRectF plate(0.0, 0.0, metrics.horizontalAdvance(name) + metrics.height() / 2.0, metrics.height() + 2.0);
        const double x = std::max(std::min(place.x(), view.right() - plate.width() / 2.0), plate.width() / 2.0);
        for (const double side : {-1.0, 1.0}) {
            plate.moveCenter({x, place.y() + side * (marker.size + plate.height() / 2.0)});
            const auto isCovered = [&](const QRectF& other) { return other.intersects(plate); };
            if (plate.top() >= 0.0 && std::ranges::none_of(plates, isCovered)) {
                canvas.label(plate.center(), name);
                plates.push_back(plate);
                break;
            }
        }
    }
}

void drawViewCone(const MapCanvas& canvas)
{
    constexpr double length = 64.0;  // pixels
    constexpr double sixteenths = 16.0;

    const Settings& settings = canvas.snapshot.settings;
    const double aspect = static_cast<double>(settings.size.width) / settings.size.height;
    const double width = 2.0 * glm::degrees(std::atan(aspect * std::tan(glm::radians(settings.fov / 2.0))));
    const double rightEdge = 90.0 - canvas.snapshot.readout.attitude.heading - width / 2.0;
    const QPointF eye = canvas.pixelOf(canvas.snapshot.eye.position);

    QRadialGradient glow(eye, length);
    glow.setColorAt(0.0, toQt(overlay::cone));
    glow.setColorAt(1.0, withAlpha(overlay::cone, 20));
    QRadialGradient rim(eye, length);
    rim.setColorAt(0.0, toQt(overlay::coneRim));
    rim.setColorAt(1.0, Qt::transparent);

    canvas.painter.setPen(QPen(rim, 1.0));
    canvas.painter.setBrush(glow);
    canvas.painter.drawPie(QRectF(eye - QPointF(length, length), eye + QPointF(length, length)),
                           qRound(rightEdge * sixteenths), qRound(width * sixteenths));
}

void drawViewer(const MapCanvas& canvas)
{
    constexpr double radius = 6.0;  // pixels

    const QPointF eye = canvas.pixelOf(canvas.snapshot.eye.position);
    QRadialGradient sphere(eye - QPointF(radius, radius) / 3.0, 1.5 * radius);
    sphere.setColorAt(0.0, toQt(overlay::glint));
    sphere.setColorAt(0.4, toQt(tint::position));
    sphere.setColorAt(1.0, toQt(tint::position).darker(260));

    canvas.painter.setPen(QPen(toQt(tint::positionRim), 1.2));
    canvas.painter.setBrush(sphere);
    canvas.painter.drawEllipse(eye, radius, radius);
}

bool always(const Settings& /*settings*/)
{
    return true;
}

template <bool MapLayers::* layer>
bool when(const Settings& settings)
{
    return settings.map.*layer;
}

using enum MapLayer::Kind;

// From the bottom up.
constexpr std::array mapLayers{
    MapLayer{Still, [](const Settings& settings) { return settings.metreGrid; }, drawMetreGrid},
    MapLayer{Still, when<&MapLayers::wireframe>, drawWireframe},
    MapLayer{Still, when<&MapLayers::boundary>, drawBoundary},
    MapLayer{Live, when<&MapLayers::examined>, drawExamined},
    MapLayer{Live, always, drawViewCone},
    MapLayer{Live, always, drawMarkup},
    MapLayer{Live, when<&MapLayers::trail>, drawTrail},
    MapLayer{Live, always, drawMarkerNames},
    MapLayer{Live, when<&MapLayers::triangle>, drawCurrentTriangle},
    MapLayer{Live, when<&MapLayers::halfEdges>, drawCrossedHalfEdges},
    MapLayer{Live, when<&MapLayers::normal>, drawNormals},
    MapLayer{Live, always, drawViewer},
    MapLayer{Live, when<&MapLayers::contacts>, drawContacts},
};

}  // namespace

std::vector<const MapLayer*> layersOn(const Settings& settings, MapLayer::Kind kind)
{
    std::vector<const MapLayer*> found;
    for (const MapLayer& layer : mapLayers) {
        if (layer.kind == kind && layer.isOn(settings)) {
            found.push_back(&layer);
        }
    }
    return found;
}

}  // namespace fellwalk
