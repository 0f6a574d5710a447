#pragma once

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace fellwalk {

class Document;
class RouteEditor;

/// A flight's margin, and its heights: all at once, or one waypoint's.
class FlightPanel : public QWidget {
    Q_OBJECT

public:
    FlightPanel(RouteEditor& editor, Document& document, QAction& raise);

    [[nodiscard]] QAction* setAllAction() const { return m_setAll; }

private:
    void refresh();

    RouteEditor& m_editor;
    QDoubleSpinBox* m_height;
    QComboBox* m_datum;
    QDoubleSpinBox* m_waypointHeight;
    QAction* m_setAll;
};

}  // namespace fellwalk
