#pragma once

#include "ui/tools/launch_sight.h"
#include "ui/tools/route_editor.h"
#include "ui/tools/tool_page.h"

#include <filesystem>

class QComboBox;
class QLabel;
class QTabWidget;

namespace fellwalk {

class FlightPanel;
class FrameLoop;
class ProfileChart;
class RouteFollower;
class ViewLayout;
class WaypointTable;
struct Workspace;

/// The scene's routes: drawing, opening, reading, travelling and exporting them.
class RoutePage : public ToolPage {
    Q_OBJECT

public:
    RoutePage(Workspace& workspace, ViewLayout& views);

    void fillMenu(QMenu& menu) override;
    void addMarkup(Markup& markup) const override;
    [[nodiscard]] QList<QAction*> exportActions() const override { return {m_save, m_saveTrail}; }
    [[nodiscard]] QAction* toolAction() const override { return m_edit; }
    [[nodiscard]] QString toolHint() const override;

    [[nodiscard]] QAction* drawAction() const { return m_draw; }

    /// A second tool, which makes a route of the line that is clicked.
    [[nodiscard]] QAction* lineToolAction() const { return m_fromLine; }

    void open(const std::filesystem::path& path);

private:
    void makeActions();
    void makeLineTool();
    void addLineAt(const CursorHit& place);
    void makeLayout();
    void takeCursor(MapCursor& mapCursor);
    void refresh();
    void refreshChart();
    void addWaypointMarkers(Markup& markup) const;
    void showReport(const RouteReport& report);
    void travel(bool isWanted);
    void save(const Route& route);

    Document& m_document;
    FrameLoop& m_frameLoop;
    ViewLayout& m_views;
    RouteEditor m_editor;
    LaunchSight m_sight;
    std::weak_ptr<RouteFollower> m_travel;

    QAction* m_draw = nullptr;
    QAction* m_open = nullptr;
    QAction* m_save = nullptr;
    QAction* m_saveTrail = nullptr;
    QAction* m_edit = nullptr;
    QAction* m_flight = nullptr;
    QAction* m_shown = nullptr;
    QAction* m_fromLine = nullptr;
    QAction* m_go = nullptr;
    QList<QAction*> m_routeActions;  ///< Those that need a route.

    QComboBox* m_list;
    QLabel* m_figures;
    ProfileChart* m_chart;
    WaypointTable* m_table;
    FlightPanel* m_flightPanel;
    QTabWidget* m_panels;
};

}  // namespace fellwalk
