#include "ui/menus/toolbar.h"

#include "ui/widgets/icons.h"

#include <QAction>
#include <QToolBar>
#include <QToolButton>

namespace fellwalk {
namespace {

/// For a command whose own short text is that of its button in a dock.
QAction* relabelled(QAction* command, const QString& text)
{
    auto* button = new QAction(text, command);
    button->setToolTip(command->toolTip());
    button->setEnabled(command->isEnabled());
    QObject::connect(command, &QAction::enabledChanged, button, &QAction::setEnabled);
    QObject::connect(button, &QAction::triggered, command, &QAction::trigger);
    return button;
}

}  // namespace

void fillToolbar(QToolBar& bar, const ToolbarActions& actions)
{
    bar.setObjectName("toolbar");
    bar.setMovable(false);
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar.setIconSize(QSize(7, 3) + QSize(1, 1) * bar.fontMetrics().height());

    const auto add = [&](QAction* action, Glyph glyph) {
        action->setIcon(iconOf(glyph));
        action->setIconVisibleInMenu(false);
        bar.addAction(action);
    };

    // The lesser switches show only their icons, so that the bar fits a laptop.
    const auto addIcon = [&](QAction* action, Glyph glyph) {
        action->setPriority(QAction::LowPriority);
        add(action, glyph);
    };

    add(actions.open, Glyph::Open);
    bar.addSeparator();
    add(actions.walk, Glyph::Walk);
    add(actions.fly, Glyph::Fly);
    bar.addSeparator();
    addIcon(actions.aircraftKeys, Glyph::Aircraft);
    addIcon(actions.lean, Glyph::Lean);
    addIcon(actions.thirdPerson, Glyph::ThirdPerson);
    addIcon(actions.scenery, Glyph::Tree);
    bar.addSeparator();
    add(actions.overview, Glyph::Overview);
    add(actions.largeMap, Glyph::Map);
    add(actions.watchTheWalk, Glyph::Triangle);
    bar.addSeparator();
    add(actions.measure, Glyph::Ruler);
    add(relabelled(actions.viewshed, "Viewshed"), Glyph::Eye);
    add(relabelled(actions.route, "Route"), Glyph::Route);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    add(actions.controls, Glyph::Keys);

    // In a narrow window this button shows the rest. Qt's own arrow is black, whatever the theme.
    if (auto* more = bar.findChild<QToolButton*>("qt_toolbar_ext_button")) {
        more->setIcon(iconOf(Glyph::Folded));
        more->setStyleSheet("padding: 0");
    }
}

}  // namespace fellwalk
