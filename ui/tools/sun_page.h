#pragma once

#include "core/analysis/sun_day.h"
#include "ui/document/background_job.h"
#include "ui/tools/tool_page.h"

#include <QTimer>

class QLabel;

namespace fellwalk {

class Document;
class FigureRow;

/// When the sun is in sight of the eye. While it is on, it is worked out again wherever the viewer comes to rest.
class SunPage : public ToolPage {
    Q_OBJECT

public:
    explicit SunPage(Document& document);

    void fillMenu(QMenu& menu) override;
    void addMarkup(Markup& markup) const override;
    void clearResults() override;

private:
    void withdrawAnswer() override { display(nullptr); }
    void compute();
    void display(std::shared_ptr<const SunDay> day);
    void watch(Instant instant);

    Document& m_document;
    QAction* m_show;
    QAction* m_first;
    QAction* m_last;
    FigureRow* m_figures;
    QLabel* m_findings;

    std::shared_ptr<const SunDay> m_day;
    std::weak_ptr<const World> m_dayIsOf;
    QTimer m_restTimer;
    BackgroundJob m_computing;
};

}  // namespace fellwalk
