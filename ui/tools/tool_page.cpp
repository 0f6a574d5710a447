#include "ui/tools/tool_page.h"

#include "ui/widgets/calm_controls.h"

#include <QGridLayout>
#include <QToolButton>

namespace fellwalk {

void ToolPage::layOut(const QList<QAction*>& actions, QWidget* findings, QWidget* settings)
{
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) {
        buttons->addWidget(buttonFor(action));
    }
    buttons->addStretch();

    settings->setFixedWidth(18 * fontMetrics().height());
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(16);
    grid->addLayout(buttons, 0, 0);
    grid->addWidget(findings, 1, 0);
    grid->addWidget(settings, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(1, 1);
}

}  // namespace fellwalk
