#pragma once

#include "core/analysis/route.h"

#include <QPixmap>
#include <QWidget>

namespace fellwalk {

/// Height against distance along a route, with a cursor that follows the mouse.
class ProfileChart : public QWidget {
    Q_OBJECT

public:
    ProfileChart();

    void setProfile(const RouteProfile& profile);

    /// Shows where a traveller has got to, while the mouse is elsewhere.
    void setTravelled(std::optional<double> distance);

    [[nodiscard]] std::optional<ProfilePoint> hoveredPoint() const;
    [[nodiscard]] QPointF pixelOf(double distance, double height) const;

signals:
    void hoverChanged();
    void pointChosen(const fellwalk::ProfilePoint& point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    void paintChart();
    void paintAxes(QPainter& painter) const;
    void paintBands(QPainter& painter, const std::vector<Interval>& stretches, const QBrush& brush) const;
    void paintRun(QPainter& painter, const ProfileRun& run) const;
    void paintCursor(QPainter& painter, double distance) const;

    RouteProfile m_profile;
    Interval m_heights;
    std::optional<double> m_hovered;
    std::optional<double> m_travelled;
    QPixmap m_chart;  ///< All but the cursor. Null when it is stale.
};

}  // namespace fellwalk
