#include "ui/menus/view_menus.h"

#include "ui/controls/controls_sheet.h"
#include "ui/controls/workspace.h"
#include "ui/docks/settings_form.h"
#include "ui/menus/actions.h"
#include "ui/menus/toolbar.h"
#include "ui/views/perspective_view.h"
#include "ui/views/top_down_view.h"
#include "ui/views/view_layout.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QShortcut>

#include <memory>

// No plain letter below lies at W, A, S, D, Q or E on a QWERTY, AZERTY, Dvorak or Colemak keyboard.

namespace fellwalk {
namespace {

constexpr double zoomStep = 2.0;

QAction* addSwitchOf(QMenu& menu, Document& document, const Setting& setting)
{
    return addSwitch(menu, document, titleText(setting.label), {}, {setting.name});
}

/// Leaving the overview goes back to whichever camera came before it.
QAction* addOverview(QMenu& menu, Document& document)
{
    const auto before = std::make_shared<CameraKind>(CameraKind::FirstPerson);
    QAction* overview = addToggle(menu, "&Overview", Qt::Key_V, [&document, before](bool isOn) {
        document.settingsModel().change(
            [&](Settings& settings) { settings.camera = isOn ? CameraKind::Overview : *before; });
    });
    QObject::connect(&document, &Document::settingsChanged, overview, [&document, overview, before] {
        const CameraKind camera = document.settings().camera;
        overview->setChecked(camera == CameraKind::Overview);
        if (camera != CameraKind::Overview) {
            *before = camera;
        }
    });
    return overview;
}

void setWalkLayers(Document& document, bool areOn)
{
    document.settingsModel().changeForNow([&](Settings& settings) {
        settings.mode = areOn ? Mode::Walk : settings.mode;
        MapLayers& map = settings.map;
        map.wireframe = areOn;
        map.triangle = areOn;
        map.halfEdges = areOn;
        map.contacts = areOn;
        settings.showTriangle = areOn;
    });
}

/// The layers, the zoom and the large map that a student needs, in one step.
QAction* addWatchTheWalk(QMenu& menu, Workspace& workspace, ViewLayout& views)
{
    Document& document = workspace.document;
    const auto arrangeViews = [&views](bool isOn) {
        views.setMapMain(isOn);
        if (isOn) {
            views.map().showCurrentTriangle();
        } else {
            views.map().showWholeTerrain();
        }
    };
    QAction* watch = addToggle(menu, "&Watch the Walk", Qt::Key_H, [&document, arrangeViews](bool isOn) {
        setWalkLayers(document, isOn);
        arrangeViews(isOn);
    });

    // A scene holds the layers, but not the views.
    QObject::connect(&workspace.loader, &SceneLoader::opened, watch, [&document, watch, arrangeViews] {
        if (watch->isChecked() && !document.scenePath().empty()) {
            arrangeViews(true);
        }
    });
    QObject::connect(&document, &Document::settingsChanged, watch, [&document, watch] {
        watch->setChecked(document.settings().map.triangle && document.settings().map.halfEdges);
    });
    return watch;
}

QAction* addAircraftKeys(QMenu& menu, Document& document)
{
    QAction* keys = addSwitch(menu, document, "Aircraft &Keys", {}, {"keys", "aircraft", "standard"});
    keys->setToolTip("Aircraft Keys: in flight, W and S pitch, A and D roll, and the arrows move and yaw");
    const auto allowInFlight = [&document, keys] { keys->setEnabled(document.settings().mode == Mode::Fly); };
    QObject::connect(&document, &Document::settingsChanged, keys, allowInFlight);
    allowInFlight();
    return keys;
}

void addStoreys(QMenu& menu, Document& document, Viewport& viewport)
{
    const auto add = [&](const QString& text, Qt::Key key, StoreyStep step, const QString& lack) {
        needsTerrain(document, addCommand(menu, text, key, [&document, &viewport, step, lack] {
                         if (!document.changeStorey(step)) {
                             viewport.announce(lack);
                         }
                     }));
    };
    add("&Up a Storey", Qt::Key_U, StoreyStep::Up, "There is no floor above");
    add("&Down a Storey", Qt::Key_J, StoreyStep::Down, "There is no floor below");
}

void addThemes(QMenu& menu)
{
    auto* group = new QActionGroup(&menu);
    for (const QString& name : themeNames()) {
        QAction* action = addToggle(menu, name, {}, [name](bool /*isOn*/) { useTheme(name); });
        action->setChecked(name == savedTheme());
        group->addAction(action);
    }
}

}  // namespace

void fillEditMenu(QMenu& menu, Workspace& workspace)
{
    Document& document = workspace.document;
    QAction* undo = document.undoStack().createUndoAction(&menu, "&Undo");
    undo->setObjectName("Undo");
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = document.undoStack().createRedoAction(&menu, "&Redo");
    redo->setObjectName("Redo");
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();
    addCommand(menu, "Reset &Settings", {}, [&document] { document.settingsModel().reset(); });
}

void addMouseCapture(QMenu& menu, ViewLayout& views, const QString& platform)
{
    QAction* capture = addToggle(menu, "&Capture the Mouse", Qt::Key_C, [&views](bool isOn) {
        views.setMapMain(false);
        views.perspective().setMouseCaptured(isOn);
    });
    QObject::connect(&views.perspective(), &PerspectiveView::mouseCapturedChanged, capture, &QAction::setChecked);

    // There Qt can neither grab the pointer nor put it back in the middle.
    if (platform.startsWith("wayland")) {
        capture->setEnabled(false);
        capture->setText(capture->text() + " (not possible on Wayland)");
        Viewport& viewport = views.viewport();
        QObject::connect(new QShortcut(capture->shortcut(), &viewport), &QShortcut::activated, &viewport,
                         [&viewport] { viewport.announce("The mouse cannot be captured on Wayland. Drag to look."); });
    }
}

void fillMoveMenu(QMenu& menu, Workspace& workspace, ViewLayout& views, ToolbarActions& toolbar)
{
    Document& document = workspace.document;
    toolbar.walk = addSwitch(menu, document, "&Walk", {}, {"mode", "walk", "walk"});
    toolbar.walk->setToolTip("Walk on the ground (Tab switches)");
    toolbar.fly = addSwitch(menu, document, "&Fly", Qt::Key_Tab, {"mode", "fly", "walk"});
    toolbar.fly->setToolTip("Fly as a drone (Tab switches)");
    menu.addSeparator();
    toolbar.lean = addSwitch(menu, document, "Lean with the &Ground", Qt::Key_G, {"ground-tilt", "1", "0"});
    addChoices(menu, document, "&Interpolation", "interpolation");
    addCommand(menu, "&Level", Qt::Key_L, [&document] { document.viewer().level(); });
    addStoreys(menu, document, views.viewport());
    menu.addSeparator();

    const auto addSpeed = [&](const QString& text, Qt::Key key, double steps) {
        addCommand(menu, text, key, [&document, steps] {
            document.settingsModel().stepSpeed(steps);
        })->setAutoRepeat(true);
    };
    addSpeed("F&aster", Qt::Key_BracketRight, 1.0);
    addSpeed("&Slower", Qt::Key_BracketLeft, -1.0);
    toolbar.aircraftKeys = addAircraftKeys(menu, document);
    addMouseCapture(menu, views, QGuiApplication::platformName());
    menu.addSeparator();

    FrameLoop& frameLoop = workspace.frameLoop;
    QAction* pause = addToggle(menu, "&Pause", Qt::Key_P, [&frameLoop](bool isOn) { frameLoop.setPaused(isOn); });
    QObject::connect(&frameLoop, &FrameLoop::pausedChanged, pause, &QAction::setChecked);
    addCommand(menu, "Step O&ne Tick", Qt::Key_N, [&frameLoop] { frameLoop.stepTick(); })->setAutoRepeat(true);
    addCommand(menu, "Step to the Next T&riangle", Qt::Key_B, [&frameLoop] { frameLoop.stepToNextTriangle(); });
}

void fillViewMenu(QMenu& menu, Workspace& workspace, ViewLayout& views, ToolbarActions& toolbar)
{
    Document& document = workspace.document;
    toolbar.thirdPerson =
        addSwitch(menu, document, "&Third Person", Qt::Key_T, {"camera", "third-person", "first-person"});
    toolbar.overview = addOverview(menu, document);

    QAction* swap =
        addToggle(menu, "Swap &Map and 3D View", Qt::Key_M, [&views](bool isOn) { views.setMapMain(isOn); });
    swap->setIconText("Large Map");
    toolbar.largeMap = swap;
    QObject::connect(&views, &ViewLayout::swapped, swap, &QAction::setChecked);
    QAction* full = addToggle(menu, "&Full Screen", Qt::Key_F11, [&views](bool isOn) { views.setFullScreen(isOn); });
    QObject::connect(&views, &ViewLayout::fullScreenChanged, full, &QAction::setChecked);
    menu.addSeparator();

    int digit = 0;
    for (QAction* shading : addChoices(menu, document, "&Shading", "shading")->actions()) {
        shading->setShortcut(QKeySequence(Qt::Key_0 + digit++));
        shading->setObjectName(shading->text() + " Shading");
    }
    for (const Setting* setting : settingsOf(SettingGroup::Look)) {
        if (setting->kind == SettingKind::Switch) {
            QAction* action = addSwitchOf(menu, document, *setting);
            toolbar.scenery = setting->name == "scenery" ? action : toolbar.scenery;
        }
    }
    addSwitch(menu, document, "Sun Follows the &Clock", {}, {"time", "now", "daylight"});
    menu.addSeparator();
    addThemes(*menu.addMenu("T&heme"));
}

void fillMapMenu(QMenu& menu, Workspace& workspace, ViewLayout& views, ToolbarActions& toolbar)
{
    Document& document = workspace.document;
    TopDownView& map = views.map();
    QAction* zoomIn = addCommand(menu, "Zoom &In", {}, [&map] { map.zoom(zoomStep); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    addCommand(menu, "Zoom &Out", {}, [&map] { map.zoom(1.0 / zoomStep); })->setShortcut(Qt::Key_Minus);
    addCommand(menu, "Zoom to the Whole &Terrain", Qt::Key_Home, [&map] { map.showWholeTerrain(); });
    addCommand(menu, "Zoom to the Tri&angle Underfoot", Qt::Key_End, [&map] { map.showCurrentTriangle(); });
    menu.addSeparator();

    toolbar.watchTheWalk = addWatchTheWalk(menu, workspace, views);
    menu.addSeparator();
    for (const Setting* setting : settingsOf(SettingGroup::Map)) {
        addSwitchOf(menu, document, *setting);
    }
    menu.addSeparator();
    addCommand(menu, "&Clear the Trail", {}, [&document] { document.viewer().clearTrail(); });
}

void fillHelpMenu(QMenu& menu, QMainWindow& window, ToolbarActions& toolbar)
{
    toolbar.controls =
        addCommand(menu, "&Controls", Qt::Key_F1, [&window] { showControlsSheet(window, *window.menuBar()); });
    addCommand(menu, "&About Fellwalk", {}, [&window] {
        QMessageBox::about(&window, "About Fellwalk",
                           "<h3>Fellwalk " + QCoreApplication::applicationVersion() +
                               "</h3><p>Open any terrain file and be standing on it.</p>"
                               "<p>Built with Qt, GDAL, assimp and GLM.</p>");
    })->setMenuRole(QAction::AboutRole);
}

}  // namespace fellwalk
