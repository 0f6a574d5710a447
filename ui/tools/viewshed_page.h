#pragma once

#include "ui/document/background_job.h"
#include "ui/tools/tool_page.h"

class QLabel;

namespace fellwalk {

class Document;
class FigureRow;
class Viewport;

/// What the eye sees from where it was when asked. It is worked out again when its settings or the ground change.
class ViewshedPage : public ToolPage {
    Q_OBJECT

public:
    ViewshedPage(Document& document, Viewport& viewport);

    void fillMenu(QMenu& menu) override;
    void addMarkup(Markup& markup) const override;
    [[nodiscard]] QList<QAction*> exportActions() const override { return {m_save}; }
    void clearResults() override;

    [[nodiscard]] QAction* lookAction() const { return m_look; }

private:
    void withdrawAnswer() override { display(nullptr, {}); }
    [[nodiscard]] std::optional<ViewshedRequest> wantedRequest() const;
    void lookFromHere();
    void clear();
    void refresh();
    void compute(const ViewshedRequest& request);
    void display(std::shared_ptr<const Viewshed> viewshed, const QStringList& figures);

    Document& m_document;
    Viewport& m_viewport;
    QAction* m_look;
    QAction* m_clear;
    QAction* m_save;
    FigureRow* m_figures;
    QLabel* m_findings;

    std::optional<ViewshedRequest> m_request;
    std::shared_ptr<const Viewshed> m_viewshed;
    BackgroundJob m_computing;
    BackgroundJob m_saving;
};

}  // namespace fellwalk
