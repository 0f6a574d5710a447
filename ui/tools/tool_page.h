#pragma once

#include "core/analysis/ink.h"
#include "core/analysis/markup.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace fellwalk {

class BackgroundJob;

/// One tab of the tools dock: a tool's controls, its menu entries, and what it draws over the terrain.
class ToolPage : public QWidget {
    Q_OBJECT

public:
    virtual void fillMenu(QMenu& menu) = 0;
    virtual void addMarkup(Markup& markup) const = 0;

    /// Its entries in File > Export.
    [[nodiscard]] virtual QList<QAction*> exportActions() const { return {}; }

    /// The checkable action that gives this tool the mouse. Null if it needs none.
    [[nodiscard]] virtual QAction* toolAction() const { return nullptr; }

    /// What the mouse then does, in a few words.
    [[nodiscard]] virtual QString toolHint() const { return {}; }

    /// The dock was closed, so whatever is not part of the scene should go.
    virtual void clearResults() {}

signals:
    void wanted();
    void markupChanged();

protected:
    /// Lays the page out as two columns: what the tool does and finds, and beside it the settings that it heeds.
    void layOut(const QList<QAction*>& actions, const QList<QWidget*>& findings, QWidget* settings);

    /// Has a label say how far a job has got, or why it failed.
    void reportOn(const BackgroundJob& job, QLabel& findings);

    /// Comes before the label says that a job failed, so that no earlier answer stays on show.
    virtual void withdrawAnswer() {}
};

}  // namespace fellwalk
