#pragma once

class QMainWindow;
class QMenu;

namespace fellwalk {

class ViewLayout;
struct Workspace;

void fillEditMenu(QMenu& menu, Workspace& workspace);
void fillMoveMenu(QMenu& menu, Workspace& workspace, ViewLayout& views);
void fillViewMenu(QMenu& menu, Workspace& workspace, ViewLayout& views);
void fillMapMenu(QMenu& menu, Workspace& workspace, ViewLayout& views);
void fillHelpMenu(QMenu& menu, QMainWindow& window);

}  // namespace fellwalk
