#include "ui/views/top_down_view.h"

#include "ui/document/document.h"
#include "ui/map/motion_layers.h"
#include "ui/map/storey.h"
#include "ui/views/legend_card.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/hud_label.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace fellwalk {
namespace {

constexpr double zoomPerNotch = 1.35;
constexpr double grabReach = 8.0;  // pixels

// The viewer may stray this share of the way to the edge before the map moves. A map that moved with every step
// would be hard to read.
constexpr double freeRange = 0.45;

// The endless floor has no whole to show, and its local metres mean little from further out than this.
constexpr double floorReach = 1.25 * Floor::period;
constexpr double coarsestFloorScale = 1e6;  // metres per pixel

/// Pans as little as it takes, if the area fits at all.
void keepInView(const Box& area, MapExtent& extent)
{
    // Of the way to the edge. The rest is for the corners' labels, and the words at the top of the view.
    constexpr double usableShare = 0.7;

    const glm::dvec2 room = usableShare * extent.reach() - plan(area.size()) / 2.0;
    if (room.x >= 0.0 && room.y >= 0.0) {
        extent.centre = glm::clamp(extent.centre, plan(area.centre()) - room, plan(area.centre()) + room);
    }
}

void drawScaleBar(QPainter& painter, const MapExtent& extent)
{
    constexpr double longest = 90.0;  // pixels
    constexpr double padding = 6.0;

    const double metres = roundStep(longest * extent.metresPerPixel);
    const double length = metres / extent.metresPerPixel;
    const QString text = metres >= 1.0 ? distanceText(metres) : roundedText(metres, 3) + " m";

    QRectF plate(0.0, 0.0, length + painter.fontMetrics().horizontalAdvance(text) + 3.0 * padding,
                 painter.fontMetrics().height() + 4.0);
    plate.moveBottomLeft({hudMargin, extent.size.height() - hudMargin});
    paintHudBackground(painter, plate);

    const QPointF left(plate.left() + padding, plate.center().y() + 3.0);
    const QPointF right = left + QPointF(length, 0.0);
    const QPointF tick(0.0, -6.0);
    painter.setPen(QPen(toQt(overlay::text), 1.5));
    painter.drawPolyline(QPolygonF({left + tick, left, right, right + tick}));
    painter.drawText(plate.adjusted(0.0, 0.0, -padding, 0.0), Qt::AlignRight | Qt::AlignVCenter, text);
}

void drawCaption(QPainter& painter, const std::vector<CaptionLine>& lines)
{
    constexpr int padding = 6;

    const QFontMetrics metrics = painter.fontMetrics();
    QSize size;
    for (const CaptionLine& line : lines) {
        size.rwidth() = std::max(size.width(), metrics.horizontalAdvance(line.text));
    }
    size.setHeight(static_cast<int>(lines.size()) * metrics.height());
    paintHudBackground(painter, QRect({hudMargin, hudMargin}, size + QSize(2 * padding, 2 * padding)));

    QPoint pen(hudMargin + padding, hudMargin + padding + metrics.ascent());
    for (const CaptionLine& line : lines) {
        painter.setPen(toQt(line.colour));
        painter.drawText(pen, line.text);
        pen.ry() += metrics.height();
    }
}

}  // namespace

TopDownView::TopDownView(Document& document, MapCursor& mapCursor)
    : m_document(document), m_mapCursor(mapCursor), m_relief(document.tileStream())
{
    setObjectName("top-down-view");
    setAccessibleName("Map");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(120, 100);
    m_extent.size = sizeHint();
    new LegendCard(document, LegendCard::Of::Map, *this);

    connect(&document, &Document::opened, this, &TopDownView::showWholeTerrain);
    connect(&document, &Document::terrainChanged, this, &TopDownView::takeTerrain);
    connect(&document, &Document::movedThrottled, this, &TopDownView::follow);
    connect(&document, &Document::moved, this, [this] {
        if (m_isMain) {
            follow();
        }
    });
    connect(&document, &Document::settingsChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::markupChanged, this, qOverload<>(&QWidget::update));
    connect(&m_relief, &ReliefCache::improved, this, qOverload<>(&QWidget::update));
    connect(&m_plan, &PlanCache::improved, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::layersPlaced, this, qOverload<>(&QWidget::update));
    connect(&mapCursor, &MapCursor::toolChanged, this,
            [this] { setCursor(m_mapCursor.hasTool() ? Qt::CrossCursor : Qt::ArrowCursor); });
}

void TopDownView::showWholeTerrain()
{
    if (!m_document.hasTerrain()) {
        return;
    }
    const bool isFloor = m_document.terrain().surface->isEndless();
    const Box round = Box::around(m_document.snapshot().eye.position, glm::dvec3(floorReach));
    lookAt(MapExtent::framing(isFloor ? round : m_document.terrain().surface->bounds(), size(), 1.04));
    m_showsWholeTerrain = !isFloor;
}

void TopDownView::showCurrentTriangle()
{
    if (m_document.hasTerrain()) {
        lookAt(MapExtent::framing(m_document.snapshot().footing.triangle.bounds(), size(), 3.2));
    }
}

void TopDownView::reveal(const Box& area)
{
    constexpr double leastPixels = 40.0;

    const Box column = Box::around(area.centre(), {plan(area.size()) / 2.0, infinity});
    const bool isPlain = m_extent.contains(area) && m_extent.pixelsAcross(area) >= leastPixels;
    if (!isPlain && m_extent.pixelsAcross(area) > 0.0 && column.overlaps(m_bounds)) {
        lookAt(MapExtent::framing(area, size(), 1.5));
    }
}

void TopDownView::zoom(double factor)
{
    const QPointF viewer = m_extent.toPixel(plan(m_document.snapshot().eye.position));
    const QRectF whole = rect();
    zoomAbout(whole.contains(viewer) ? viewer : whole.center(), factor);
}

void TopDownView::setMain(bool isMain)
{
    m_isMain = isMain;
}

void TopDownView::takeTerrain()
{
    m_relief.clear();
    m_plan.clear();
    const Box bounds = m_document.terrain().surface->bounds();
    const bool hasNewSize = plan(bounds.size()) != plan(std::exchange(m_bounds, bounds).size());
    if (m_showsWholeTerrain || hasNewSize) {
        showWholeTerrain();
    }
}

void TopDownView::follow()
{
    if (!m_document.hasTerrain()) {
        return;
    }

    // A map that was panned away stays there until the viewer moves.
    const glm::dvec2 viewer = plan(m_document.snapshot().eye.position);
    const bool hasMoved = std::exchange(m_followed, viewer) != viewer;
    if (hasMoved && m_document.settings().map.follow && !m_press && !m_extent.contains(m_bounds)) {
        const glm::dvec2 range = freeRange * m_extent.reach();
        m_extent.centre = glm::clamp(m_extent.centre, viewer - range, viewer + range);
        if (m_document.settings().map.triangle) {
            keepInView(m_document.snapshot().footing.triangle.bounds(), m_extent);
        }
    }
    update();
}

void TopDownView::zoomAbout(const QPointF& pixel, double factor)
{
    if (!m_document.hasTerrain()) {
        return;
    }

    const double coarsest = std::min(MapExtent::framing(m_bounds, size(), 4.0).metresPerPixel, coarsestFloorScale);
    MapExtent extent = m_extent;
    extent.metresPerPixel = std::clamp(extent.metresPerPixel / factor, MapExtent::finestScale, coarsest);
    extent.centre += m_extent.toLocal(pixel) - extent.toLocal(pixel);
    lookAt(extent);
}

void TopDownView::lookAt(const MapExtent& extent)
{
    m_extent = extent;
    m_showsWholeTerrain = false;

    // A move that the map has not yet followed must not take it away again from where it has just been put.
    m_followed = plan(m_document.snapshot().eye.position);
    update();
}

CursorHit TopDownView::pointedAt(const QPointF& pixel) const
{
    const std::shared_ptr<const Surface>& whole = m_document.world().surface(Access::Preview);
    const std::optional<double> cut = mapCutOf(m_document.snapshot());
    const std::shared_ptr<const Surface> storey = cut ? storeySurface(whole, *cut) : whole;
    const Surface& surface = storey->topAt(m_extent.toLocal(pixel)) ? *storey : *whole;
    const glm::dvec2 point = m_extent.toLocal(pixel);
    const double reach = grabReach * m_extent.metresPerPixel;
    if (const std::optional<SurfacePoint> ground = surface.topAt(point)) {
        return {surface.position(*ground), ground->face, reach};
    }
    return {{point, 0.0}, std::nullopt, reach};
}

void TopDownView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!m_document.hasTerrain()) {
        return;
    }

    const Snapshot& snapshot = m_document.snapshot();
    const Progress unwatched;
    m_cornerNames.follow(snapshot);
    const MapCanvas canvas{painter, m_extent, snapshot, m_document.markup(), unwatched, m_cornerNames};
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const std::optional<double> cut = mapCutOf(snapshot);
    m_relief.paint(canvas, cut, devicePixelRatioF());
    m_plan.paint(canvas, cut, devicePixelRatioF());

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_isMain ? font() : smallFont(font()));
    for (const MapLayer* layer : layersOn(snapshot.settings, MapLayer::Kind::Live)) {
        layer->draw(canvas);
    }

    drawScaleBar(painter, m_extent);
    canvas.label({width() - 22.0, 18.0}, "N ↑");
    if (const std::vector<CaptionLine> caption = motionCaption(canvas); !caption.empty()) {
        drawCaption(painter, caption);
    }
}

void TopDownView::resizeEvent(QResizeEvent* /*event*/)
{
    // The same ground stays in view, so that swapping the views enlarges what was being looked at.
    m_extent.metresPerPixel *= std::sqrt(m_extent.size.width() * m_extent.size.height() / (width() * height()));
    m_extent.size = size();
    if (m_showsWholeTerrain) {
        showWholeTerrain();
    }
}

void TopDownView::wheelEvent(QWheelEvent* event)
{
    zoomAbout(event->position(), std::pow(zoomPerNotch, wheelNotches(event->angleDelta())));
}

void TopDownView::mousePressEvent(QMouseEvent* event)
{
    if (m_document.hasTerrain()) {
        m_press.emplace(event->position());
        m_isToolDragging = event->button() == Qt::LeftButton && m_mapCursor.grab(pointedAt(event->position()));
    }
}

void TopDownView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_document.hasTerrain()) {
        return;
    }
    if (!m_press) {
        emit m_mapCursor.hovered(pointedAt(event->position()));
        return;
    }

    const QPointF drag = m_press->dragTo(event->position());
    if (m_press->isDrag() && m_isToolDragging) {
        emit m_mapCursor.dragged(pointedAt(event->position()));
    } else if (m_press->isDrag()) {
        lookAt({m_extent.toLocal(QRectF(rect()).center() - drag), m_extent.metresPerPixel, m_extent.size});
    }
}

void TopDownView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Press> press = std::exchange(m_press, std::nullopt);
    if (!press || press->isDrag()) {
        return;
    }
    if (event->button() == Qt::LeftButton) {
        emit m_mapCursor.clicked(pointedAt(event->position()));
    } else if (event->button() == Qt::RightButton) {
        emit m_mapCursor.rightClicked(pointedAt(event->position()));
    }
}

void TopDownView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_document.hasTerrain() && !m_mapCursor.hasTool() && event->button() == Qt::LeftButton) {
        if (const CursorHit place = pointedAt(event->position()); place.face) {
            m_document.goToPicked(place.point);
        }
    }
}

void TopDownView::leaveEvent(QEvent* /*event*/)
{
    emit m_mapCursor.hovered(std::nullopt);
}

}  // namespace fellwalk
