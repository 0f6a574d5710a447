#pragma once

#include <QDockWidget>

#include <filesystem>
#include <optional>
#include <vector>

class QActionGroup;
class QMenu;
class QTabWidget;

namespace fellwalk {

class MeasurePage;
class RoutePage;
class ToolPage;
class ViewLayout;
class ViewshedPage;
struct ToolbarActions;
struct Workspace;

/// A tab for each tool. It stays hidden until one is used.
class ToolsDock : public QDockWidget {
    Q_OBJECT

public:
    ToolsDock(Workspace& workspace, ViewLayout& views);

    void fillMenu(QMenu& menu, ToolbarActions& toolbar);
    void fillExportMenu(QMenu& menu);

    /// Forgets the heights that the user gave it.
    void resetHeight();

    /// A checkable action that takes the mouse, of which one at most is checked. Its `whatsThis` says what the mouse
    /// does.
    void addTool(QAction* action);

    void putDownTool();
    void openRoute(const std::filesystem::path& path);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addPage(ToolPage* page, const QString& title);
    void showPage(ToolPage* page);
    void reportCursor();
    void fitCurrentPage();
    void fitHeight();
    void publishMarkup();

    Workspace& m_workspace;
    QTabWidget* m_tabs;
    QActionGroup* m_tools;
    MeasurePage* m_measure;
    ViewshedPage* m_viewshed;
    RoutePage* m_routes;
    std::vector<ToolPage*> m_pages;
    bool m_isMarkupStale = false;
    std::optional<bool> m_isTall;      ///< None until it has been given a height.
    std::optional<int> m_otherHeight;  ///< The one that it had before it last grew or shrank for a page.
};

}  // namespace fellwalk
