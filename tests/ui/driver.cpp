#include "tests/ui/driver.h"

#include "render/renderer.h"
#include "ui/layers/layers_dock.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/folding_section.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QScrollArea>
#include <QSettings>
#include <QToolButton>

namespace fellwalk {
namespace {

void waitFor(const std::function<bool()>& condition, const char* what)
{
    if (!QTest::qWaitFor(condition, patience)) {
        qFatal("Gave up waiting for %s", what);
    }
}

bool forget(Driver::Preferences preferences)
{
    if (preferences == Driver::Preferences::Forget) {
        QSettings().clear();
    }
    if (qApp->styleSheet().isEmpty()) {
        useTheme(savedTheme());
    }
    return preferences == Driver::Preferences::Forget;
}

QWindow* windowOf(const QWidget& widget)
{
    return widget.window()->windowHandle();
}

QPoint inWindow(const QWidget& widget, const QPoint& pixel)
{
    return widget.mapTo(widget.window(), pixel);
}

/// The entries from the top of `menu` down to the named one. Empty if it has none of that name.
QList<QAction*> wayTo(const QString& entry, const QWidget& menu)
{
    for (QAction* action : menu.actions()) {
        const QMenu* submenu = QMenu::menuInAction(action);
        if (submenu == nullptr && action->objectName() == entry) {
            return {action};
        }
        if (const QList<QAction*> rest = submenu != nullptr ? wayTo(entry, *submenu) : QList<QAction*>();
            !rest.empty()) {
            return QList{action} + rest;
        }
    }
    return {};
}

}  // namespace

void Driver::prepareApplication(QString home)
{
    if (home.isEmpty()) {
        static const QTemporaryDir folder;
        home = folder.path();
    }
    qputenv("XDG_DATA_HOME", QFile::encodeName(home));
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const QSettings::Format format : {QSettings::IniFormat, QSettings::NativeFormat}) {
        QSettings::setPath(format, QSettings::UserScope, home);
    }
    QCoreApplication::setOrganizationName("Fellwalk tests");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat::setDefaultFormat(surfaceFormat());
}

Driver::Driver(Preferences preferences) : m_hasForgotten(forget(preferences))
{
    QObject::connect(&view, &PerspectiveView::frameDrawn, &view, [this] { ++frames; });
    window.resize(1000, 640);
    window.show();
    waitFor([this] { return windowOf(window)->isExposed(); }, "the window");
    regainKeyboard();
}

QString Driver::write(const QString& name, const QByteArray& content) const
{
    QFile file(pathOf(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        qFatal("Cannot write %s", qPrintable(name));
    }
    return file.fileName();
}

QByteArray Driver::read(const QString& name) const
{
    QFile file(pathOf(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString Driver::writePhoto(const QString& name) const
{
    QImage photo(64, 64, QImage::Format_RGB32);
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        const int grain = pixel * 7919 % 61;
        photo.setPixel(pixel % 64, pixel / 64,
                       pixel < 32 * 64 ? qRgb(250 - grain, grain, 20) : qRgb(grain, 20, 250 - grain));
    }
    if (!photo.save(pathOf(name))) {
        qFatal("Cannot write %s", qPrintable(name));
    }
    return pathOf(name);
}

QByteArray Driver::ridgeGrid(int base)
{
    QByteArray text = "ncols 41\nnrows 41\nxllcenter 1000\nyllcenter 2000\ncellsize 10\nNODATA_value -9999\n";
    for (int row = 0; row < 41; ++row) {
        for (int column = 0; column < 41; ++column) {
            text += QByteArray::number(column == 30 ? base + 50 : base) + (column == 40 ? "\n" : " ");
        }
    }
    return text;
}

void Driver::openRidge(Flags flags)
{
    flags.insert(flags.begin(), {{"at", "1200,2200"}, {"heading", "0"}, {"quality", "low"}});
    loader.open(toPath(write("ridge.asc", ridgeGrid())), flags);
    waitUntilLoaded();
    if (!document.hasTerrain()) {
        qFatal("%s", qPrintable(viewport.notice()));
    }
    waitFor([this] { return frames > 0; }, "the first frame");
}

void Driver::waitUntilLoaded()
{
    LayerOpener& opener = find<LayersDock>("layers-dock").opener();
    waitFor([&] { return !opener.isReading() && !loader.job().isRunning() && document.layerModel().isUpToDate(); },
            "loading");
}

void Driver::waitUntilStill()
{
    QCoreApplication::processEvents();
    waitFor([this] { return view.isSettled() && !frameLoop.isRunning(); }, "the view to settle");
}

QString Driver::textOf(const QString& label)
{
    const QLabel& found = find<QLabel>(label);
    return found.isVisible() ? found.text().replace(QChar::Nbsp, ' ') : QString();
}

/// With no window manager, nothing gives the keyboard back when a dialog closes. Another may come and go meanwhile.
void Driver::regainKeyboard()
{
    const auto hasKeyboard = [this] {
        if (QApplication::activeWindow() == nullptr) {
            window.activateWindow();
        }
        return QApplication::activeWindow() != nullptr;
    };
    waitFor(hasKeyboard, "the keyboard");
}

QWindow* Driver::keyboardWindow()
{
    regainKeyboard();
    return windowOf(*QApplication::activeWindow());
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyPress(keyboardWindow(), key, modifiers);
}

void Driver::release(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyRelease(keyboardWindow(), key, modifiers);
}

void Driver::tap(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    if (modifiers != Qt::ControlModifier) {
        press(key, modifiers);
        release(key, modifiers);
        return;
    }

    // With Ctrl, a key that is held moves the viewer. QTest runs the event loop between a press and its release, so a
    // slow frame there would turn a tap into a hold.
    press(Qt::Key_Control);
    for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
        qt_handleKeyEvent(keyboardWindow(), type, key, modifiers);
    }
    release(Qt::Key_Control);
}

void Driver::holdUntil(Qt::Key key, const std::function<bool()>& condition)
{
    press(key);
    waitFor(condition, "a held key to have its effect");
    release(key);
}

void Driver::hover(QWidget& widget, const QPoint& pixel)
{
    QTest::mouseMove(windowOf(widget), inWindow(widget, pixel + QPoint(1, 0)));
    QTest::mouseMove(windowOf(widget), inWindow(widget, pixel));
}

void Driver::click(QWidget& widget, const QPoint& pixel, Qt::MouseButton button)
{
    hover(widget, pixel);
    QTest::mouseClick(windowOf(widget), button, {}, inWindow(widget, pixel));
}

void Driver::doubleClick(QWidget& widget, const QPoint& pixel)
{
    hover(widget, pixel);
    QTest::mouseDClick(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, pixel));
}

void Driver::drag(QWidget& widget, const QPoint& from, const QPoint& to)
{
    hover(widget, from);
    QTest::mousePress(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, from));
    QTest::mouseMove(windowOf(widget), inWindow(widget, (from + to) / 2));
    QTest::mouseMove(windowOf(widget), inWindow(widget, to));
    QTest::mouseRelease(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, to));
}

void Driver::wheel(QWidget& widget, const QPoint& pixel, int notches)
{
    QWheelEvent event(inWindow(widget, pixel), widget.mapToGlobal(pixel), {}, {0, 120 * notches}, {}, {},
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(windowOf(widget), &event);
}

void Driver::drop(const QStringList& paths)
{
    QList<QUrl> urls;
    for (const QString& path : paths) {
        urls << QUrl::fromLocalFile(path);
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({50, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(windowOf(window), &enter);
    QDropEvent drop({50, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(windowOf(window), &drop);
    QCoreApplication::processEvents();
}

void Driver::reveal(QWidget& control)
{
    for (QWidget* parent = control.parentWidget(); parent != nullptr; parent = parent->parentWidget()) {
        if (qobject_cast<FoldingSection*>(parent) != nullptr && !control.isVisible()) {
            parent->findChild<QToolButton*>({}, Qt::FindDirectChildrenOnly)->click();
        }

        // A change of size climbs one layout for each turn of the event loop.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        if (auto* scroll = qobject_cast<QScrollArea*>(parent)) {
            scroll->ensureWidgetVisible(&control);
        }
    }
}

void Driver::click(const QString& control)
{
    QWidget& widget = find<QWidget>(control);
    reveal(widget);
    click(widget, {10, widget.height() / 2});
}

void Driver::type(const QString& control, const QString& text)
{
    regainKeyboard();
    click(control);
    tap(Qt::Key_A, Qt::ControlModifier);
    tap(Qt::Key_Backspace);
    QTest::keyClicks(QApplication::focusWidget(), text);
    tap(Qt::Key_Return);
}

bool Driver::isInAMenu(const QString& entry) const
{
    return !wayTo(entry, *window.menuBar()).empty();
}

void Driver::choose(const QString& entry)
{
    QMenuBar& bar = *window.menuBar();
    const QList<QAction*> way = wayTo(entry, bar);
    if (way.empty() || !way.back()->isEnabled()) {
        qFatal("No menu offers %s", qPrintable(entry));
    }

    regainKeyboard();

    // Qt 6.8 closes a menu on a click unless it knows where the pointer was, and that it has moved since.
    hover(bar, bar.actionGeometry(way.front()).center());
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(way.front()).center());
    for (qsizetype depth = 1; depth < way.size(); ++depth) {
        QMenu* menu = QMenu::menuInAction(way[depth - 1]);
        waitFor([menu] { return menu->isVisible(); }, qPrintable("the menu " + menu->title()));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(way[depth]).center());

        // A click opens a submenu only after a delay, which news of the display's own pointer would cancel.
        if (depth + 1 < way.size()) {
            QTest::keyClick(menu, Qt::Key_Right);
        }
    }
    QCoreApplication::processEvents();
}

QPoint Driver::onMap(const MapPoint& point)
{
    QCoreApplication::processEvents();
    return map.extent().toPixel(document.terrain().frame.toLocal(point)).toPoint();
}

QColor Driver::mapColourAt(const MapPoint& point)
{
    QImage picture;
    const auto isSharp = [&] {
        picture = map.grab().toImage();
        return map.isSharp();
    };
    QCoreApplication::processEvents();
    waitFor(isSharp, "the map");
    return picture.pixelColor(onMap(point) * picture.devicePixelRatio());
}

}  // namespace fellwalk
