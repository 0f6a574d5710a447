#include "ui/launch.h"

#include "core/io/base/output_file.h"
#include "core/simulation/settings_table.h"
#include "render/renderer.h"
#include "ui/controls/workspace.h"
#include "ui/document/application.h"
#include "ui/document/termination_handler.h"
#include "ui/document/trace_file.h"
#include "ui/main_window.h"
#include "ui/views/perspective_view.h"
#include "ui/views/top_down_view.h"
#include "ui/views/viewport.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QMessageBox>
#include <QOpenGLContext>

#include <algorithm>
#include <iostream>

namespace fellwalk {
namespace {

void printError(const QString& message)
{
    std::cerr << message.toStdString() << '\n';
}

/// At 256 pixels it is more than one X11 request can carry.
QIcon applicationIcon()
{
    const QPixmap full(":/icons/fellwalk.png");
    QIcon icon;
    for (const int side : {16, 32, 48, 128}) {
        icon.addPixmap(full.scaledToWidth(side, Qt::SmoothTransformation));
    }
    return icon;
}

/// Empty if there is none. It is asked first because, without OpenGL, Qt leaves the whole window blank.
QString openGlProblem()
{
    QOpenGLContext context;
    if (context.create() && !context.isOpenGLES() && context.format().version() >= std::pair(3, 3)) {
        return {};
    }
    return "Fellwalk needs OpenGL 3.3, and this display does not offer it. Update the graphics driver, or install "
           "Mesa (libgl1-mesa-dri on Debian), which can draw without a graphics card.";
}

/// Carries out what the command line asked, once the window is there.
class StartupTasks : public QObject {
public:
    StartupTasks(const Launch& launch, const Application& application, Workspace& workspace, MainWindow& window)
        : m_launch(launch), m_workspace(workspace), m_views(window.views())
    {
        connect(&workspace.loader, &SceneLoader::failed, this, &StartupTasks::fail);
        connect(&workspace.frameLoop, &FrameLoop::scriptFinished, this, &StartupTasks::finish);
        connect(&application, &Application::failed, this, &StartupTasks::fail);
        connect(&m_views.perspective(), &PerspectiveView::frameDrawn, this, &StartupTasks::noteFrame);
        connect(&workspace.loader.job(), &BackgroundJob::cancelled, this, &StartupTasks::finish);
    }

    void fitView() const
    {
        for (const auto& [name, value] : m_launch.flags) {
            if (name == "size") {
                Settings settings;
                findSetting(name)->write(settings, value);
                m_views.fitView(settings.size);
            }
        }
    }

private:
    void noteFrame()
    {
        const bool isTraced = reportExceptions([this] { trace(); });
        if (!isTraced) {
            m_trace.reset();
        }

        if (m_isFinished) {
            quit(isTraced ? 0 : unusableInput);
        } else if (!std::exchange(m_hasStarted, true)) {
            QMetaObject::invokeMethod(this, &StartupTasks::start, Qt::QueuedConnection);
        }
    }

    void start()
    {
        if (m_launch.script) {
            m_workspace.frameLoop.play(*m_launch.script);
        } else {
            finish();
        }
    }

    /// The script's last frame is drawn, and so traced, before the window closes.
    void finish()
    {
        m_isFinished = true;
        if (m_workspace.document.hasTerrain() && m_views.perspective().isVisible()) {
            m_views.perspective().update();
        } else {
            quit(0);
        }
    }

    void trace()
    {
        if (!m_hasStarted && m_launch.trace) {
            m_workspace.document.overwriteGuard().check(*m_launch.trace);
            refuseToOverwrite(*m_launch.trace, {&m_workspace.document.scenePath(), 1});
            m_trace.emplace(*m_launch.trace);
        }
        if (m_trace) {
            m_trace->add(m_workspace.document.snapshot());
        }
    }

    void fail(const QString& message)
    {
        printError(message);
        quit(unusableInput);
    }

    void quit(int status)
    {
        if (m_launch.quitAfterScript && !std::exchange(m_isQuitting, true)) {
            QMetaObject::invokeMethod(this, [status] { QCoreApplication::exit(status); }, Qt::QueuedConnection);
        }
    }

    const Launch& m_launch;
    Workspace& m_workspace;
    ViewLayout& m_views;
    std::optional<TraceFile> m_trace;
    bool m_hasStarted = false;
    bool m_isFinished = false;
    bool m_isQuitting = false;
};

}  // namespace

int runWindow(int& argc, char** argv, const Launch& launch)
{
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat::setDefaultFormat(surfaceFormat());
    const Application application(argc, argv);
    QApplication::setOrganizationName("Fellwalk");
    QApplication::setApplicationName("Fellwalk");
    QApplication::setApplicationVersion(FELLWALK_VERSION);
    QApplication::setDesktopFileName("fellwalk");
    QApplication::setWindowIcon(applicationIcon());
    useTheme(savedTheme());

    if (const QString problem = openGlProblem(); !problem.isEmpty()) {
        printError(problem);
        if (!launch.quitAfterScript) {
            QMessageBox::critical(nullptr, "Fellwalk", problem);
        }
        return unusableInput;
    }

    Workspace workspace;
    MainWindow window(workspace);
    runBeforeTermination(window, [&] {
        workspace.autosave.flush();
        window.abandonExport();
    });
    StartupTasks startup(launch, application, workspace, window);
    workspace.loader.open(launch.source.value_or(RandomSource()), launch.flags, launch.layers, launch.moreFiles);
    if (std::ranges::any_of(launch.flags, [](const auto& flag) { return flag.first == "size"; })) {
        window.setWindowState(Qt::WindowNoState);
    }
    window.show();
    startup.fitView();
    return QApplication::exec();
}

}  // namespace fellwalk
