#include "tests/support/terrains.h"
#include "tests/ui/driver.h"
#include "tests/ui/layer_steps.h"
#include "ui/widgets/display_text.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>

// Random use of the real window, judged after every step. FELLWALK_STEPS sets the number of steps, and FELLWALK_SEED
// which they are. Loads end when they will, so two runs of one seed may drift apart.

using namespace fellwalk;

namespace {

constexpr int usualSteps = 250;

constexpr auto deck =
    "v 1000 2000 90\nv 1400 2000 90\nv 1400 2400 110\nv 1000 2400 110\nf 1 2 3 4\n"
    "v 1100 2100 130\nv 1300 2100 130\nv 1300 2300 130\nv 1100 2300 130\nf 5 6 7 8\n";
constexpr auto wall = "v 0 0 0\nv 80 0 0\nv 80 0 60\nv 0 0 60\nf 1 2 3 4\n";

// Valid for some settings and not for others. None makes a terrain or a picture large.
const QStringList typedValues{"0",    "0.5", "1",         "2",    "5",     "-3",     "",
                              "auto", "x",   "1200,2200", "0,30", "9e9,1", "400x300"};

const QList<Qt::Key> movingKeys{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E, Qt::Key_Left};
const QList<Qt::Key> plainKeys{Qt::Key_Tab,      Qt::Key_Escape, Qt::Key_M, Qt::Key_V, Qt::Key_T,
                               Qt::Key_G,        Qt::Key_H,      Qt::Key_N, Qt::Key_3, Qt::Key_0,
                               Qt::Key_PageDown, Qt::Key_F5,     Qt::Key_U, Qt::Key_J};
const QList<Qt::Key> controlKeys{Qt::Key_B, Qt::Key_R, Qt::Key_I, Qt::Key_M,
                                 Qt::Key_T, Qt::Key_Z, Qt::Key_Y, Qt::Key_P};

void collectEntries(const QWidget& menu, QList<QAction*>& entries)
{
    // These end the run, need a window manager, or only take time.
    static const QRegularExpression leftOut(
        "^(Quit|Full Screen|Controls|Light|Dark|System|Picture|All Viewpoints|Film)|Capture");
    for (QAction* action : menu.actions()) {
        if (const QMenu* submenu = QMenu::menuInAction(action)) {
            collectEntries(*submenu, entries);
        } else if (action->isEnabled() && !action->isSeparator() && !action->text().remove('&').contains(leftOut)) {
            entries << action;
        }
    }
}

/// An open list takes a person's next click or key. The steps here pass it by, which would leave it holding the
/// keyboard.
void closePopup()
{
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
}

void enterText(QWidget& field, const QString& text)
{
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
    closePopup();
    QTest::keyClick(&field, Qt::Key_Return);
}

class Monkey {
public:
    Monkey();

    /// Returns what it did.
    QString step();

    /// Empty if all is well.
    [[nodiscard]] QString fault();

    /// Undoes every step, and returns whether that leaves what was opened.
    [[nodiscard]] bool undoesAll();

private:
    template <typename List>
    auto anyOf(const List& list)
    {
        return list[static_cast<int>(m_random.between(0, static_cast<double>(list.size())))];
    }

    QString pressKey();
    QString holdKey();
    QString useMouse();
    QString chooseEntry();
    QString editSetting();
    QString useTool();
    QString useLayers();
    QString rewriteFile();
    QString openFile();
    void answer(QDialog& dialog);
    void noteOpened();

    [[nodiscard]] QString faultInViewer() const;
    [[nodiscard]] QString faultInScene();

    testing::Random m_random{testing::seed()};
    Driver m_driver;
    Document& m_document = m_driver.document;
    QStringList m_files;

    QString m_fault;
    SceneAnnotations m_openedWith;
    std::vector<LayerSpec> m_layersOpenedWith;
    bool m_hadUnsavedWork = false;
    bool m_wasAsked = false;
};

Monkey::Monkey()
{
    m_driver.window.resize(800, 560);
    m_driver.openRidge({{"detail", "4"}});
    m_document.saveScene(toPath(m_driver.pathOf("scene.fellwalk")));
    m_files = {m_driver.pathOf("ridge.asc"),
               m_driver.pathOf("scene.fellwalk"),
               m_driver.write("deck.obj", deck),
               m_driver.write("empty.tif", ""),
               m_driver.write("town.geojson", townFeatures),
               m_driver.write("shed.ply", boxModel({-2, -2, 0}, {2, 2, 3})),
               m_driver.writePhoto("photo.png"),
               m_driver.write("flight.csv", "x,y,z\n900,2100,120\n1350,2100,140\n1350,2300,140\n")};
    m_driver.dialogs.answerOthersWith([this](QDialog& dialog) { answer(dialog); });

    QObject& scope = m_driver.window;
    QObject::connect(&m_document, &Document::opened, &scope, [this] { noteOpened(); });
    for (const auto signal : {&Document::annotationsChanged, &Document::layersChanged}) {
        QObject::connect(&m_document, signal, &scope, [this] {
            m_hadUnsavedWork = m_document.hasUnsavedWork();
            m_wasAsked = false;
        });
    }
    QObject::connect(&m_document, &Document::saveStateChanged, &scope,
                     [this] { m_hadUnsavedWork = m_document.hasUnsavedWork(); });

    // A file that is unfit is the user's doing, and its message names it. Any other exception is ours.
    QObject::connect(qobject_cast<Application*>(qApp), &Application::failed, &scope, [this](const QString& message) {
        if (!message.startsWith(m_driver.pathOf(""))) {
            m_fault = "exception: " + message;
        }
    });
}

void Monkey::noteOpened()
{
    if (m_hadUnsavedWork && !m_wasAsked) {
        m_fault = "unsaved work was dropped with no question";
    }
    m_openedWith = m_document.annotations();
    m_layersOpenedWith = specsIn(m_driver);
}

QString Monkey::step()
{
    using Action = QString (Monkey::*)();
    static const QList<Action> actions{
        &Monkey::pressKey, &Monkey::pressKey,    &Monkey::holdKey,     &Monkey::useMouse,    &Monkey::useMouse,
        &Monkey::useMouse, &Monkey::chooseEntry, &Monkey::chooseEntry, &Monkey::editSetting, &Monkey::editSetting,
        &Monkey::useTool,  &Monkey::useTool,     &Monkey::useLayers,   &Monkey::useLayers};
    const Action slow = m_random.chance(0.5) ? &Monkey::rewriteFile : &Monkey::openFile;
    closePopup();
    QString done = (this->*(m_random.chance(0.12) ? slow : anyOf(actions)))();

    QCoreApplication::processEvents();
    if (m_random.chance(0.7)) {
        m_driver.waitUntilLoaded();
    }

    // A reset asks for a large random terrain, and for the best picture.
    if (!m_document.settings().quality) {
        m_document.settingsModel().set("quality", "low");
        m_document.settingsModel().set("detail", "4");
    }
    return done;
}

QString Monkey::pressKey()
{
    const bool hasControl = m_random.chance(0.5);
    const Qt::Key key = anyOf(hasControl ? controlKeys : plainKeys);
    m_driver.tap(key, hasControl ? Qt::ControlModifier : Qt::NoModifier);
    return (hasControl ? "Ctrl+" : "") + QKeySequence(key).toString();
}

QString Monkey::holdKey()
{
    const Qt::Key key = anyOf(movingKeys);
    m_driver.press(key);
    QCoreApplication::processEvents();
    m_document.viewer().advance(m_random.between(0, 3), {.forward = 1.0, .boost = 20.0});
    m_driver.release(key);
    return "hold " + QKeySequence(key).toString();
}

QString Monkey::useMouse()
{
    QWidget& chosen = m_random.chance(0.5) ? static_cast<QWidget&>(m_driver.map) : m_driver.view;
    QWidget& view = chosen.isVisible() ? chosen : *m_driver.viewport.view();
    const auto anyPixel = [&] {
        const double x = m_random.between(0, view.width());
        return QPointF(x, m_random.between(0, view.height())).toPoint();
    };
    const QPoint pixel = anyPixel();
    const double choice = m_random.between(0, 1);
    if (choice < 0.6) {
        m_driver.click(view, pixel, choice < 0.5 ? Qt::LeftButton : Qt::RightButton);
    } else if (choice < 0.7) {
        m_driver.doubleClick(view, pixel);
    } else if (choice < 0.9) {
        m_driver.drag(view, pixel, anyPixel());
    } else {
        m_driver.wheel(view, pixel, choice < 0.95 ? 3 : -3);
    }
    return QString("mouse %1 on %2").arg(choice, 0, 'f', 2).arg(view.objectName());
}

QString Monkey::chooseEntry()
{
    QList<QAction*> entries;
    collectEntries(*m_driver.window.menuBar(), entries);
    QAction* entry = anyOf(entries);
    QString text = entry->text();

    // From the event loop, as a click would come.
    QMetaObject::invokeMethod(entry, &QAction::trigger, Qt::QueuedConnection);
    return text;
}

QString Monkey::editSetting()
{
    const std::span<const Setting> table = settingsTable();
    const QString name =
        toQt(table[static_cast<std::size_t>(m_random.between(0, static_cast<double>(table.size())))].name);
    auto* control = m_driver.find<QWidget>("properties-dock").findChild<QWidget*>(name);
    if (control == nullptr || name == "quality" || name == "detail") {
        return "nothing";
    }
    m_driver.reveal(*control);
    if (!control->isVisible() || !control->isEnabled()) {
        return "nothing";
    }

    if (qobject_cast<QComboBox*>(control) != nullptr) {
        QTest::keyClick(control, m_random.chance(0.5) ? Qt::Key_Down : Qt::Key_Up);
    } else if (qobject_cast<QLineEdit*>(control) != nullptr || qobject_cast<QAbstractSpinBox*>(control) != nullptr) {
        const QString value = anyOf(typedValues);
        enterText(*control, value);
        return name + " = " + value;
    } else {
        m_driver.click(*control, {10, control->height() / 2});
    }
    return "edit " + name;
}

/// Clicks a button of the tools dock or of the notice.
QString Monkey::useTool()
{
    const bool isNotice = !m_driver.viewport.notice().isEmpty() && m_random.chance(0.7);
    auto buttons = m_driver.find<QWidget>(isNotice ? "notice" : "tools-dock").findChildren<QAbstractButton*>();
    buttons.removeIf([](const QAbstractButton* button) {
        return !button->isVisible() || !button->isEnabled() || button->text().isEmpty();
    });
    if (buttons.empty()) {
        return pressKey();
    }
    QAbstractButton* button = anyOf(buttons);
    QString text = "button " + button->text();
    m_driver.click(*button, button->rect().center());
    return text;
}

/// Places a shape, or uses one of the Layers dock's controls.
QString Monkey::useLayers()
{
    auto controls = m_driver.find<QWidget>("layers-dock").findChildren<QWidget*>();
    controls.removeIf([](const QWidget* control) {
        return !control->isVisible() || !control->isEnabled() || control->focusPolicy() == Qt::NoFocus;
    });
    if (controls.empty() || m_random.chance(0.3)) {
        const QString shape = anyOf(QStringList{"Mast", "Wind Turbine", "House", "Tree", "Person"});
        m_driver.find<QAction>(shape).trigger();
        return shape + ", " + useMouse();
    }

    QWidget* control = anyOf(controls);
    QString name = "layer control " + control->objectName();
    if (qobject_cast<QLineEdit*>(control) != nullptr) {
        enterText(*control, anyOf(typedValues));
    } else {
        QTest::keyClick(control, qobject_cast<QAbstractButton*>(control) != nullptr ? Qt::Key_Space : Qt::Key_Down);
    }
    return name;
}

QString Monkey::rewriteFile()
{
    const QByteArray grid = Driver::ridgeGrid(static_cast<int>(m_random.between(-50, 300)));
    const bool isWhole = m_random.chance(0.7);
    m_driver.write("ridge.asc", isWhole ? grid : grid.left(2000));
    m_driver.write("deck.obj", isWhole ? deck : wall);
    if (m_random.chance(0.5)) {
        m_driver.loader.reload();
    }
    return isWhole ? "rewrite" : "damage";
}

QString Monkey::openFile()
{
    const QString path = anyOf(m_files);
    m_driver.drop(path);
    return "drop " + QFileInfo(path).fileName();
}

void Monkey::answer(QDialog& dialog)
{
    m_wasAsked = m_wasAsked || dialog.windowTitle() == "Unsaved Work";
    if (const auto* question = qobject_cast<QMessageBox*>(&dialog)) {
        anyOf(question->buttons())->click();
        return;
    }

    auto* field = dialog.findChild<QLineEdit*>();
    if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
        const bool saves = files->acceptMode() == QFileDialog::AcceptSave;
        const QString path = saves ? m_driver.pathOf("scene." + files->defaultSuffix()) : anyOf(m_files);
        files->setOption(QFileDialog::DontConfirmOverwrite);
        files->selectFile(path);
        field = dialog.findChild<QLineEdit*>("fileNameEdit");
        field->setText(path);
    } else if (field != nullptr) {
        field->setText(anyOf(typedValues));
    }
    if (field != nullptr && m_random.chance(0.8)) {
        QTest::keyClick(field, Qt::Key_Return);
    }
    if (dialog.isVisible()) {
        dialog.reject();
    }
}

QString Monkey::fault()
{
    for (const QString& fault : {m_fault, faultInViewer(), faultInScene()}) {
        if (!fault.isEmpty()) {
            return fault;
        }
    }
    return {};
}

QString Monkey::faultInViewer() const
{
    const Snapshot& snapshot = m_document.snapshot();
    const Readout& readout = snapshot.readout;
    if (!std::isfinite(readout.point.x + readout.point.y + readout.z + readout.attitude.heading +
                       glm::length(snapshot.camera.position))) {
        return "the viewer is nowhere";
    }
    if (readout.z < readout.groundZ) {
        return "the eye is under its ground";
    }
    if (glm::distance(plan(snapshot.footing.position), plan(snapshot.eye.position)) >
        1e-3 + snapshot.settings.eyeHeight) {
        return "the eye is not over its ground";
    }
    const bool hasOwnDetail = m_document.detail()->terrain().surface == m_document.terrain().surface;
    return hasOwnDetail ? "" : "another terrain is drawn";
}

QString Monkey::faultInScene()
{
    const Scene scene = m_document.scene();
    if (!m_driver.loader.job().isRunning() && scene.settings.import != m_document.settings().import) {
        return "the dock shows import choices that are not in use";
    }
    if (m_driver.window.isWindowModified() != m_document.isModified()) {
        return "the title is wrong about changes";
    }
    if (m_driver.find<QListWidget>("viewpoints").count() != std::ssize(scene.viewpoints) ||
        m_driver.find<QComboBox>("routes").count() != std::ssize(scene.routes) ||
        layerList(m_driver).count() != std::ssize(scene.layers)) {
        return "a list is out of date";
    }
    if (m_document.layerModel().isUpToDate() && specsOf(m_document.world().layers()) != scene.layers) {
        return "the world has other layers than the scene";
    }

    const std::filesystem::path copy = toPath(m_driver.pathOf("copy.fellwalk"));
    writeScene(scene, copy);
    return readScene(copy) == scene ? "" : "the scene would not come back as it was saved";
}

bool Monkey::undoesAll()
{
    m_driver.waitUntilLoaded();
    QUndoStack& stack = m_document.undoStack();
    const bool hasForgotten = stack.count() == stack.undoLimit();
    const SceneAnnotations latest = m_document.annotations();
    const std::vector<LayerSpec> latestLayers = specsIn(m_driver);
    const int index = stack.index();

    stack.setIndex(0);
    const bool isAsOpened =
        hasForgotten || (m_document.annotations() == m_openedWith && specsIn(m_driver) == m_layersOpenedWith);
    stack.setIndex(index);
    return isAsOpened && m_document.annotations() == latest && specsIn(m_driver) == latestLayers;
}

}  // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void windowStaysSoundWhateverIsDone()
    {
        const int asked = qEnvironmentVariableIntValue("FELLWALK_STEPS");
        Monkey monkey;
        QStringList done;
        for (int step = 1; step <= (asked > 0 ? asked : usualSteps); ++step) {
            done << monkey.step();
            QString fault = monkey.fault();
            if (fault.isEmpty() && step % 25 == 0 && !monkey.undoesAll()) {
                fault = "undo does not lead back to what was opened";
            }
            QVERIFY2(fault.isEmpty(), qPrintable(QString("Seed %1, step %2: %3. The last steps: %4")
                                                     .arg(testing::seed())
                                                     .arg(step)
                                                     .arg(fault, done.mid(std::max(step - 12, 0)).join("; "))));
        }
    }
};

WINDOW_TEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
