#pragma once

#include "core/analysis/visibility.h"
#include "ui/document/background_job.h"
#include "ui/tools/tool_page.h"

#include <QTimer>

class QComboBox;
class QLabel;

namespace fellwalk {

class Document;
class FigureRow;
class Viewport;

/// How many of the placed objects are seen from each place. Once asked for, it follows the layers and its settings.
class VisibilityPage : public ToolPage {
    Q_OBJECT

public:
    VisibilityPage(Document& document, Viewport& viewport);

    void fillMenu(QMenu& menu) override;
    void addMarkup(Markup& markup) const override;
    [[nodiscard]] QList<QAction*> exportActions() const override { return {m_save}; }
    void clearResults() override;

private:
    void withdrawAnswer() override { display(nullptr, {}); }
    [[nodiscard]] QWidget* makeChoices();
    [[nodiscard]] VisibilityRequest wantedRequest() const;
    void listLayers();
    void compute();
    void display(std::shared_ptr<const Viewshed> counts, const QStringList& figures);

    Document& m_document;
    QAction* m_map;
    QAction* m_clear;
    QAction* m_save;
    QComboBox* m_layer;
    QComboBox* m_part;
    FigureRow* m_figures;
    QLabel* m_findings;

    std::optional<VisibilityRequest> m_request;  ///< None until it is asked for.
    std::shared_ptr<const Viewshed> m_counts;
    QTimer m_restTimer;
    BackgroundJob m_computing;
    BackgroundJob m_saving;
};

}  // namespace fellwalk
