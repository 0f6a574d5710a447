#pragma once

class QAction;
class QToolBar;

namespace fellwalk {

/// The menus' actions that also have a button. Each menu hands over its own as it is filled.
struct ToolbarActions {
    QAction* open = nullptr;
    QAction* walk = nullptr;
    QAction* fly = nullptr;
    QAction* aircraftKeys = nullptr;
    QAction* lean = nullptr;
    QAction* thirdPerson = nullptr;
    QAction* overview = nullptr;
    QAction* scenery = nullptr;
    QAction* largeMap = nullptr;
    QAction* measure = nullptr;
    QAction* viewshed = nullptr;
    QAction* route = nullptr;
    QAction* watchTheWalk = nullptr;
    QAction* controls = nullptr;
};

void fillToolbar(QToolBar& bar, const ToolbarActions& actions);

}  // namespace fellwalk
