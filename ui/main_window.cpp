#include "ui/main_window.h"

#include "ui/controls/workspace.h"
#include "ui/docks/properties_dock.h"
#include "ui/export/export_menu.h"
#include "ui/layers/layers_dock.h"
#include "ui/menus/actions.h"
#include "ui/menus/file_menu.h"
#include "ui/menus/toolbar.h"
#include "ui/menus/view_menus.h"
#include "ui/status_bar.h"
#include "ui/tools/tools_dock.h"
#include "ui/views/perspective_view.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace fellwalk {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto stateKey = "window/state";

// In lines of text, so that it suits the desktop's font.
constexpr int sideWidth = 22;

std::vector<std::filesystem::path> droppedFiles(const QMimeData& data)
{
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.push_back(toPath(url.toLocalFile()));
        }
    }
    return paths;
}

}  // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace),
      m_views(*this, workspace),
      m_keyboard(*this, workspace.document, workspace.frameLoop),
      m_hud(workspace, m_views),
      m_fileMenu(new FileMenu(workspace, m_views, *this)),
      m_exportMenu(std::make_unique<ExportMenu>(workspace, m_views.viewport(), m_fileMenu->exportMenu())),
      m_properties(new PropertiesDock(workspace.document)),
      m_layers(new LayersDock(workspace, m_views.viewport())),
      m_tools(new ToolsDock(workspace, m_views)),
      m_toolbar(addToolBar("Toolbar"))
{
    auto* status = new StatusBar(workspace, m_exportMenu->job());
    setStatusBar(status);
    setAcceptDrops(true);
    addMenusAndToolbar();
    restoreLayout();
    displayTitle();
    m_views.focusView();

    connect(&m_views.perspective(), &PerspectiveView::frameDrawn, status, &StatusBar::countFrame);
    connect(&m_keyboard, &KeyboardInput::viewWanted, &m_views, &ViewLayout::focusView);
    m_tools->addTool(m_layers->toolAction());
    connect(&m_layers->opener(), &LayerOpener::routeWanted, m_tools, &ToolsDock::openRoute);
    connect(&m_layers->opener(), &LayerOpener::terrainWanted, this,
            [this](const std::filesystem::path& file) { m_fileMenu->open(file); });
    connect(&workspace.document, &Document::saveStateChanged, this, &MainWindow::displayTitle);
}

MainWindow::~MainWindow() = default;

void MainWindow::abandonExport()
{
    m_exportMenu.reset();
}

void MainWindow::addMenusAndToolbar()
{
    ToolbarActions buttons{.open = m_fileMenu->openAction()};
    QMenuBar& bar = *menuBar();
    bar.addMenu(m_fileMenu);
    m_layers->opener().fillMenu(m_fileMenu->layerMenu());
    QMenu& edit = *bar.addMenu("&Edit");
    fillEditMenu(edit, m_workspace);
    addCommand(edit, "Sto&p", Qt::Key_Escape, [this] { escape(); });
    fillMoveMenu(*bar.addMenu("&Move"), m_workspace, m_views, buttons);

    QMenu& view = *bar.addMenu("&View");
    fillViewMenu(view, m_workspace, m_views, buttons);
    view.addMenu("&Docks")->addActions({m_views.dock().toggleViewAction(), m_properties->toggleViewAction(),
                                        m_layers->toggleViewAction(), m_tools->toggleViewAction(),
                                        m_toolbar->toggleViewAction()});
    addCommand(view, "&Reset Layout", {}, [this] { placeDocks(); });

    fillMapMenu(*bar.addMenu("M&ap"), m_workspace, m_views, buttons);
    QMenu& tools = *bar.addMenu("&Tools");
    m_tools->fillMenu(tools, buttons);
    m_tools->fillExportMenu(m_fileMenu->exportMenu());
    m_layers->fillMenu(*tools.addMenu("La&yer"));
    fillHelpMenu(*bar.addMenu("&Help"), *this, buttons);

    // A hidden menu bar's shortcuts do not work, and full screen hides it.
    addActions(bar.actions());
    fillToolbar(*m_toolbar, buttons);
}

void MainWindow::placeDocks()
{
    m_views.setFullScreen(false);
    m_toolbar->show();
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* viewDock = &m_views.dock();
    for (QDockWidget* dock : {viewDock, static_cast<QDockWidget*>(m_properties)}) {
        addDockWidget(Qt::RightDockWidgetArea, dock);
        dock->setFloating(false);
        dock->show();
    }
    m_layers->setFloating(false);
    tabifyDockWidget(m_properties, m_layers);
    m_layers->showIfNeeded();
    addDockWidget(Qt::BottomDockWidgetArea, m_tools);
    m_tools->setFloating(false);

    const int line = fontMetrics().height();
    resizeDocks({viewDock}, {sideWidth * line}, Qt::Horizontal);
    resizeDocks({viewDock, m_properties}, {height() * 2 / 5, height() * 3 / 5}, Qt::Vertical);
    m_tools->resetHeight();
}

void MainWindow::restoreLayout()
{
    const QSettings store;
    if (!restoreGeometry(store.value(geometryKey).toByteArray())) {
        const PixelSize view = Settings().size;
        const int line = fontMetrics().height();
        const QSize wanted(view.width + sideWidth * line, view.height + 5 * line);
        const QSize fitted = wanted.boundedTo(screen()->availableSize() - QSize(line, 3 * line));
        resize(fitted);

        // Only the desktop knows how much room its panels leave. On Wayland it does not tell.
        if (fitted != wanted) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    placeDocks();
    restoreState(store.value(stateKey).toByteArray());
    m_tools->hide();
    m_layers->hide();
}

void MainWindow::displayTitle()
{
    const Document& document = m_workspace.document;
    if (!document.hasTerrain()) {
        setWindowTitle("Fellwalk");
        return;
    }
    QString name =
        document.scenePath().empty() ? toQt(document.terrain().name) : pathText(document.scenePath().filename());
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Fellwalk");
    setWindowModified(document.isModified());
}

/// Stops one thing each time, the most pressing first.
void MainWindow::escape()
{
    m_views.focusView();
    if (m_views.perspective().isMouseCaptured()) {
        m_views.perspective().setMouseCaptured(false);
    } else if (m_workspace.frameLoop.hasAutopilot()) {
        m_workspace.frameLoop.setAutopilot({});
    } else if (m_workspace.mapCursor.hasTool()) {
        m_tools->putDownTool();
    } else if (!m_views.viewport().notice().isEmpty()) {
        m_views.viewport().hideNotice();
    } else if (isFullScreen()) {
        m_views.setFullScreen(false);
    } else {
        m_workspace.loader.job().cancel();
        m_layers->opener().cancel();
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!m_exportMenu->confirmQuit() || !m_fileMenu->confirmDiscard()) {
        event->ignore();
        return;
    }

    m_workspace.loader.job().cancel();
    m_views.setFullScreen(false);
    QSettings store;
    store.setValue(geometryKey, saveGeometry());
    store.setValue(stateKey, saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFiles(*event->mimeData()).empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A question asked from here would hold up the program that the file came from.
    QMetaObject::invokeMethod(
        this, [this, paths = droppedFiles(*event->mimeData())] { openDropped(paths); }, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::openDropped(const std::vector<std::filesystem::path>& paths)
{
    if (!m_layers->opener().drop(paths)) {
        m_fileMenu->openTogether(m_layers->opener().holdBackLayers(paths));
    }
}

}  // namespace fellwalk
