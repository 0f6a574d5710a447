#include "ui/tools/tool_page.h"

#include "ui/document/background_job.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/panel_controls.h"
#include "ui/widgets/setting_words.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace fellwalk {

void ToolPage::layOut(const QList<QAction*>& actions, const QList<QWidget*>& findings, QWidget* settings)
{
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) {
        buttons->addWidget(buttonFor(action));
    }
    buttons->addStretch();

    auto* column = new QVBoxLayout;
    column->addLayout(buttons);
    for (QWidget* widget : findings) {
        column->addWidget(widget, widget == findings.back() ? 1 : 0);
    }

    settings->setFixedWidth(18 * fontMetrics().height());
    auto* row = new QHBoxLayout(this);
    row->addLayout(column, 1);
    row->addSpacing(fontMetrics().height());
    row->addWidget(settings);
}

void ToolPage::reportOn(const BackgroundJob& job, QLabel& findings)
{
    connect(&job, &BackgroundJob::progressed, this, [&findings](const QString& stage, double share) {
        findings.setText(stage + ": " + roundedText(100.0 * share, 0) + "%");
    });
    connect(&job, &BackgroundJob::failed, this, [this, &findings](const QString& message) {
        withdrawAnswer();
        findings.setText("⚠ " + withSettingLabels(message));
    });
}

}  // namespace fellwalk
