#pragma once

#include "core/analysis/reach.h"
#include "ui/document/background_job.h"
#include "ui/tools/tool_page.h"

class QLabel;

namespace fellwalk {

class Document;
class FigureRow;
class Viewport;

/// Where the walker can get to from where it was when asked. It is worked out again when its rules or the ground
/// change.
class ReachPage : public ToolPage {
    Q_OBJECT

public:
    ReachPage(Document& document, Viewport& viewport);

    void fillMenu(QMenu& menu) override;
    void addMarkup(Markup& markup) const override;
    [[nodiscard]] QList<QAction*> exportActions() const override { return {m_save}; }
    void clearResults() override;

private:
    void withdrawAnswer() override { display(nullptr); }
    void startHere();
    void followSettings();
    void compute();
    void display(std::shared_ptr<const Reach> reach);
    void followStorey();
    void visitNextPit();

    Document& m_document;
    QAction* m_start;
    QAction* m_nextPit;
    QAction* m_clear;
    QAction* m_save;
    FigureRow* m_figures;
    QLabel* m_findings;

    std::optional<Spot> m_spot;
    std::optional<ReachRequest> m_request;
    std::shared_ptr<const Reach> m_reach;
    std::shared_ptr<const Viewshed> m_wash;  ///< Of the viewer's storey.
    std::optional<double> m_washHeight;
    std::size_t m_pitsVisited = 0;
    BackgroundJob m_computing;
    BackgroundJob m_slicing;
    BackgroundJob m_saving;
};

}  // namespace fellwalk
