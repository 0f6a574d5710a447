#include "ui/tools/tools_dock.h"

#include "ui/controls/workspace.h"
#include "ui/menus/toolbar.h"
#include "ui/tools/measure_page.h"
#include "ui/tools/places_page.h"
#include "ui/tools/reach_page.h"
#include "ui/tools/route_page.h"
#include "ui/tools/sun_page.h"
#include "ui/tools/viewshed_page.h"
#include "ui/tools/visibility_page.h"
#include "ui/views/view_layout.h"
#include "ui/widgets/panel_controls.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QTabBar>
#include <QTabWidget>

namespace fellwalk {

ToolsDock::ToolsDock(Workspace& workspace, ViewLayout& views)
    : QDockWidget("Tools"),
      m_workspace(workspace),
      m_tabs(new QTabWidget),
      m_tools(new QActionGroup(this)),
      m_measure(new MeasurePage(workspace)),
      m_viewshed(new ViewshedPage(workspace.document, views.viewport())),
      m_routes(new RoutePage(workspace, views))
{
    setObjectName("tools-dock");
    setFeatures(features() | DockWidgetVerticalTitleBar);
    m_tabs->setDocumentMode(true);
    m_tools->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);

    auto* places = new PlacesPage(workspace.document);
    auto* visibility = new VisibilityPage(workspace.document, views.viewport());
    auto* reach = new ReachPage(workspace.document, views.viewport());
    addPage(m_measure, "Measure");
    addPage(m_viewshed, "Viewshed");
    addPage(visibility, "Visibility");
    addPage(reach, "Reach");
    addPage(new SunPage(workspace.document), "Sun");
    addPage(m_routes, "Routes");
    addPage(places, "Places");
    addTool(m_routes->lineToolAction());
    setWidget(m_tabs);
    keepFocusInView(*this);
    fitCurrentPage();
    connect(m_tabs, &QTabWidget::currentChanged, this, &ToolsDock::fitCurrentPage);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (isVisible()) {
            fitHeight();
        }
    });

    // The ground has room for one wash, and a later page's lies over an earlier one's.
    connect(m_viewshed, &ToolPage::wanted, visibility, &ToolPage::clearResults);
    connect(m_viewshed, &ToolPage::wanted, reach, &ToolPage::clearResults);
    connect(visibility, &ToolPage::wanted, reach, &ToolPage::clearResults);

    // A tool whose findings are out of sight would only puzzle.
    connect(m_tabs->tabBar(), &QTabBar::tabBarClicked, this, [this](int index) {
        if (index != m_tabs->currentIndex()) {
            putDownTool();
        }
    });
    connect(&workspace.document, &Document::opened, this, [this, places] {
        putDownTool();
        const SceneAnnotations& annotations = m_workspace.document.annotations();
        if (!annotations.routes.empty()) {
            showPage(m_routes);
        } else if (!annotations.viewpoints.empty()) {
            showPage(places);
        } else if (annotations.viewshed) {
            showPage(m_viewshed);
        } else {
            hide();
        }
    });
}

void ToolsDock::addPage(ToolPage* page, const QString& title)
{
    m_pages.push_back(page);
    m_tabs->addTab(page, title);
    connect(page, &ToolPage::wanted, this, [this, page] { showPage(page); });

    // Several pages may change at once, and none should be asked for its markup halfway through a change.
    connect(page, &ToolPage::markupChanged, this, [this] {
        if (!std::exchange(m_isMarkupStale, true)) {
            QMetaObject::invokeMethod(this, &ToolsDock::publishMarkup, Qt::QueuedConnection);
        }
    });

    if (QAction* action = page->toolAction()) {
        action->setWhatsThis(page->toolHint());
        addTool(action);
        connect(action, &QAction::toggled, this, [this, page](bool isActive) {
            if (isActive) {
                showPage(page);
            }
        });
    }
}

void ToolsDock::addTool(QAction* action)
{
    m_tools->addAction(action);
    connect(action, &QAction::changed, this, &ToolsDock::reportCursor);
}

void ToolsDock::fillMenu(QMenu& menu, ToolbarActions& toolbar)
{
    toolbar.measure = m_measure->toolAction();
    toolbar.viewshed = m_viewshed->lookAction();
    toolbar.route = m_routes->drawAction();
    for (ToolPage* page : m_pages) {
        page->fillMenu(menu);
        menu.addSeparator();
    }
}

void ToolsDock::fillExportMenu(QMenu& menu)
{
    menu.addSeparator();
    for (const ToolPage* page : m_pages) {
        for (QAction* action : page->exportActions()) {
            action->setText(action->text().remove("Export "));
            menu.addAction(action);
        }
    }
}

void ToolsDock::showPage(ToolPage* page)
{
    if (m_tools->checkedAction() != page->toolAction()) {
        putDownTool();
    }
    m_tabs->setCurrentWidget(page);
    show();
    raise();
    fitHeight();
}

void ToolsDock::resetHeight()
{
    m_isTall.reset();
    m_otherHeight.reset();
    if (isVisible()) {
        fitHeight();
    }
}

/// The routes need room for a profile, and the other pages give it back to the view. Each of the two heights stays as
/// the user left it.
void ToolsDock::fitHeight()
{
    // In lines of text, so that they suit the desktop's font.
    constexpr int shortLines = 11;
    constexpr int tallLines = 22;

    auto* mainWindow = qobject_cast<QMainWindow*>(parentWidget());
    const bool isTall = m_tabs->currentWidget() == m_routes;
    if (mainWindow == nullptr || m_isTall == isTall) {
        return;
    }

    const int usual = std::min((isTall ? tallLines : shortLines) * fontMetrics().height(), mainWindow->height() / 2);
    const int wanted = m_otherHeight.value_or(usual);
    m_otherHeight = m_isTall.has_value() ? std::optional(height()) : std::nullopt;
    m_isTall = isTall;
    mainWindow->resizeDocks({this}, {wanted}, Qt::Vertical);
}

void ToolsDock::reportCursor()
{
    const QList<QAction*> tools = m_tools->actions();
    const auto active = std::ranges::find_if(tools, &QAction::isChecked);
    const QString advice = active != tools.end() ? (*active)->whatsThis() : QString();
    if (advice != m_workspace.mapCursor.toolAdvice()) {
        m_workspace.mapCursor.setTool(advice);
    }
}

/// Pages that are out of sight claim no room, so a small tool takes little from the view.
void ToolsDock::fitCurrentPage()
{
    for (ToolPage* page : m_pages) {
        const auto policy = page == m_tabs->currentWidget() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        page->setSizePolicy(policy, policy);
    }
}

void ToolsDock::putDownTool()
{
    for (QAction* action : m_tools->actions()) {
        action->setChecked(false);
    }
}

void ToolsDock::openRoute(const std::filesystem::path& path)
{
    m_routes->open(path);
}

void ToolsDock::closeEvent(QCloseEvent* event)
{
    putDownTool();
    for (ToolPage* page : m_pages) {
        page->clearResults();
    }
    QDockWidget::closeEvent(event);
}

void ToolsDock::publishMarkup()
{
    m_isMarkupStale = false;
    Document& document = m_workspace.document;
    if (!document.hasTerrain()) {
        return;
    }

    Markup markup;
    for (const ToolPage* page : m_pages) {
        page->addMarkup(markup);
    }
    document.setMarkup(std::move(markup));
}

}  // namespace fellwalk
