#pragma once

#include "ui/controls/map_cursor.h"
#include "ui/map/corner_names.h"
#include "ui/map/plan_cache.h"
#include "ui/map/relief_cache.h"

#include <QWidget>

namespace fellwalk {

class Document;

/// The map: shaded relief, north up, under the layers of map_layers.cpp.
class TopDownView : public QWidget {
    Q_OBJECT

public:
    TopDownView(Document& document, MapCursor& mapCursor);

    [[nodiscard]] const MapExtent& extent() const { return m_extent; }
    [[nodiscard]] bool isSharp() const { return m_relief.isSharp() && m_plan.isSharp(); }

    /// How often the relief has been shaded, which is slow.
    [[nodiscard]] int reliefCount() const { return m_relief.count(); }

    void showWholeTerrain();
    void showCurrentTriangle();

    /// Zooms to an area of the terrain, in local metres, unless it is plain to see already.
    void reveal(const Box& area);

    /// About the viewer if it is in view. Above 1 is inward.
    void zoom(double factor);

    /// As the main view it keeps up with every frame. In its dock, only with every few.
    void setMain(bool isMain);

    [[nodiscard]] QSize sizeHint() const override { return {300, 260}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void takeTerrain();
    void follow();
    void zoomAbout(const QPointF& pixel, double factor);
    void lookAt(const MapExtent& extent);
    [[nodiscard]] CursorHit pointedAt(const QPointF& pixel) const;

    Document& m_document;
    MapCursor& m_mapCursor;
    ReliefCache m_relief;
    PlanCache m_plan;

    MapExtent m_extent;
    CornerNames m_cornerNames;
    Box m_bounds;
    glm::dvec2 m_followed{};
    bool m_showsWholeTerrain = true;
    bool m_isMain = false;

    std::optional<Press> m_press;
    bool m_isToolDragging = false;
};

}  // namespace fellwalk
