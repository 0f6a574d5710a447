#pragma once

#include "tests/ui/dialog_answers.h"
#include "ui/controls/workspace.h"
#include "ui/document/application.h"
#include "ui/main_window.h"
#include "ui/views/perspective_view.h"
#include "ui/views/top_down_view.h"
#include "ui/views/viewport.h"

#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <functional>

// Every wait is for a condition. The limit is long, because it is reached only when a test has failed.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, fellwalk::patience)

// As QTEST_MAIN, but with the program's own application object, which turns exceptions into notices.
#define WINDOW_TEST_MAIN(Suite)                              \
    int main(int argc, char** argv)                          \
    {                                                        \
        fellwalk::Driver::prepareApplication();              \
        const fellwalk::Application application(argc, argv); \
        Suite suite;                                         \
        QTEST_SET_MAIN_SOURCE_PATH                           \
        return QTest::qExec(&suite, argc, argv);             \
    }

namespace fellwalk {

[[nodiscard]] inline bool near(double value, double expected, double tolerance = 1e-6)
{
    return std::abs(value - expected) <= tolerance;
}

/// The real window, driven by the events that a window system would send it.
class Driver {
public:
    /// Must come before the application object. Preferences and recovery files then go to `home`, or else to a new
    /// folder of the test's own.
    static void prepareApplication(QString home = {});

    enum class Preferences { Forget, Keep };

    explicit Driver(Preferences preferences = Preferences::Forget);

    [[nodiscard]] QString pathOf(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& content) const;
    [[nodiscard]] QByteArray read(const QString& name) const;

    /// Red in the north and blue in the south, with a grain that no heightmap has.
    QString writePhoto(const QString& name) const;

    /// An Esri ASCII grid of 41 by 41 samples, 10 m apart, from (1000, 2000) to (1400, 2400). It is level at `base`,
    /// but for a ridge 50 m high that runs north along x = 1300 and is 20 m wide at its foot.
    [[nodiscard]] static QByteArray ridgeGrid(int base = 100);

    /// Opens that, at (1200, 2200) and facing north unless the flags say otherwise, and waits for the first frame.
    void openRidge(Flags flags = {});
    void waitUntilLoaded();
    void waitUntilStill();

    template <typename Widget>
    [[nodiscard]] Widget& find(const QString& name)
    {
        auto* widget = window.findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("The window has no %s", qPrintable(name));
        }
        return *widget;
    }

    [[nodiscard]] QString textOf(const QString& label);
    [[nodiscard]] const Readout& readout() const { return document.snapshot().readout; }
    [[nodiscard]] const Settings& settings() const { return document.settings(); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void release(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void tap(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void holdUntil(Qt::Key key, const std::function<bool()>& condition);

    void hover(QWidget& widget, const QPoint& pixel);
    void click(QWidget& widget, const QPoint& pixel, Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(QWidget& widget, const QPoint& pixel);
    void drag(QWidget& widget, const QPoint& from, const QPoint& to);
    void wheel(QWidget& widget, const QPoint& pixel, int notches);

    /// Drops files on the window. It does not wait for them to load.
    void drop(const QString& path) { drop(QStringList{path}); }
    void drop(const QStringList& paths);

    /// Unfolds and scrolls as a user would have to. The two that follow do so first.
    void reveal(QWidget& control);
    void click(const QString& control);
    void type(const QString& control, const QString& text);

    [[nodiscard]] bool isInAMenu(const QString& entry) const;

    /// Opens the menus that lead to an entry, and clicks it.
    void choose(const QString& entry);

    [[nodiscard]] QPoint onMap(const MapPoint& point);
    [[nodiscard]] QColor mapColourAt(const MapPoint& point);

private:
    void regainKeyboard();
    [[nodiscard]] QWindow* keyboardWindow();

    QTemporaryDir m_folder;
    [[maybe_unused]] bool m_hasForgotten;  ///< Comes before the members that read the preferences.
    Workspace m_workspace;

public:
    Document& document = m_workspace.document;
    SceneLoader& loader = m_workspace.loader;
    Autosave& autosave = m_workspace.autosave;
    FrameLoop& frameLoop = m_workspace.frameLoop;
    MainWindow window{m_workspace};
    PerspectiveView& view = window.views().perspective();
    TopDownView& map = window.views().map();
    Viewport& viewport = window.views().viewport();
    DialogAnswers dialogs;
    int frames = 0;
};

}  // namespace fellwalk
