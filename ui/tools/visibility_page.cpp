#include "ui/tools/visibility_page.h"

#include "core/analysis/sight_line.h"
#include "ui/docks/settings_form.h"
#include "ui/document/document.h"
#include "ui/menus/actions.h"
#include "ui/tools/viewshed_export.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/figure_row.h"
#include "ui/widgets/panel_controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>

#include <algorithm>

namespace fellwalk {
namespace {

constexpr auto visibilityAdvice = "Place models or shapes with File > Add Layer, then map where they are seen from.";

// It is worked out again once a drag has paused for this long.
constexpr std::chrono::milliseconds restTime{250};

QStringList countFiguresOf(const Viewshed& counts)
{
    const auto all = static_cast<Sight>(std::min<std::size_t>(counts.targetCount, Viewshed::mostCounted));
    const auto samplesOf = [&](Sight sight) { return static_cast<double>(std::ranges::count(counts.samples, sight)); };
    const double ground = std::max(static_cast<double>(counts.samples.size()) - samplesOf(Sight::NoGround), 1.0);
    return {QString::number(counts.targetCount),
            roundedText(100.0 * (1.0 - samplesOf(Sight::Hidden) / ground), 1) + "%",
            roundedText(100.0 * samplesOf(all) / ground, 1) + "%"};
}

}  // namespace

VisibilityPage::VisibilityPage(Document& document, Viewport& viewport)
    : m_document(document),
      m_map(makeAction(*this, "Map Visi&bility", Qt::CTRL | Qt::SHIFT | Qt::Key_I)),
      m_clear(makeAction(*this, "Clear Visibility")),
      m_save(makeAction(*this, "Export Visibility…")),
      m_layer(new QComboBox),
      m_part(new QComboBox),
      m_figures(new FigureRow({"Objects", "Ground that sees any", "That sees all"})),
      m_findings(plainLabel())
{
    m_map->setEnabled(false);
    m_clear->setIconText("Clear");
    m_save->setIconText("Export…");
    m_findings->setObjectName("visibility-findings");
    layOut({m_map, m_clear, m_save}, {m_figures, m_findings}, makeChoices());
    display(nullptr, {});
    m_restTimer.setSingleShot(true);
    m_restTimer.setInterval(restTime);

    connect(m_map, &QAction::triggered, this, [this] {
        compute();
        emit wanted();
    });
    connect(m_clear, &QAction::triggered, this, &VisibilityPage::clearResults);
    connect(m_save, &QAction::triggered, this,
            [this, &viewport] { askToExportViewshed(m_counts, "Visibility", m_document, viewport, m_saving); });

    connect(&m_restTimer, &QTimer::timeout, this, &VisibilityPage::compute);
    connect(&document, &Document::opened, this, &VisibilityPage::clearResults);
    connect(&document, &Document::terrainChanged, this, [this] { display(nullptr, {}); });
    connect(&document, &Document::terrainChanged, this, &VisibilityPage::listLayers);
    connect(&document, &Document::layersPlaced, this, &VisibilityPage::listLayers);

    const auto followChoices = [this] {
        const auto partsOf = [](const VisibilityRequest& request) {
            return std::tuple(request.layer, request.part, request.eyeHeight, request.range, request.drop);
        };
        if (m_request && partsOf(*m_request) != partsOf(wantedRequest())) {
            compute();
        }
    };
    connect(&document, &Document::settingsChanged, this, followChoices);
    connect(m_layer, &QComboBox::activated, this, followChoices);
    connect(m_part, &QComboBox::activated, this, followChoices);

    reportOn(m_computing, *m_findings);
    connect(&m_saving, &BackgroundJob::failed, &viewport, &Viewport::showNotice);
}

QWidget* VisibilityPage::makeChoices()
{
    m_layer->setObjectName("visibility-layer");
    m_layer->setAccessibleName("Layer to look for");
    m_part->setObjectName("visibility-part");
    m_part->setAccessibleName("Part to look for");
    m_part->addItems({"To the tip", "To the hub"});
    letShrink(*m_layer);
    letShrink(*m_part);

    auto* targets = new QHBoxLayout;
    targets->addWidget(m_layer);
    targets->addWidget(m_part);

    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(targets);
    auto* form = new SettingsForm(settingsNamed({"eye-height", "range", "curvature"}), m_document);
    prefixControls(*form, "visibility-");
    column->addWidget(form, 1);
    return box;
}

void VisibilityPage::fillMenu(QMenu& menu)
{
    menu.addActions({m_map, m_clear});
}

void VisibilityPage::addMarkup(Markup& markup) const
{
    if (m_counts) {
        markup.viewshed = m_counts;
    }
}

void VisibilityPage::clearResults()
{
    m_restTimer.stop();
    m_computing.cancel();
    m_request.reset();
    display(nullptr, {});
}

VisibilityRequest VisibilityPage::wantedRequest() const
{
    const Settings& settings = m_document.settings();
    return {m_layer->currentIndex() > 0 ? std::optional(m_layer->currentText().toStdString()) : std::nullopt,
            m_part->currentIndex() == 0 ? ObjectPart::Tip : ObjectPart::Hub, settings.eyeHeight, settings.range,
            dropPerSquareMetre(m_document.world().frame(), settings.curvature)};
}

void VisibilityPage::listLayers()
{
    QStringList names;
    for (const Layer& layer : m_document.world().layers()) {
        if (layer.isShown() && !layer.content->objects().empty()) {
            names << toQt(layer.spec.name());
        }
    }
    names.removeDuplicates();

    const qsizetype chosen = m_layer->currentIndex() > 0 ? names.indexOf(m_layer->currentText()) : -1;
    m_layer->clear();
    m_layer->addItems(QStringList{"All layers"} + names);
    m_layer->setCurrentIndex(static_cast<int>(chosen) + 1);

    m_map->setEnabled(!names.isEmpty() && !m_document.terrain().surface->isEndless());
    if (!m_map->isEnabled()) {
        clearResults();
    } else if (m_request) {
        m_computing.cancel();
        m_save->setEnabled(false);
        m_findings->setText("Working it out");
        m_restTimer.start();
    }
}

void VisibilityPage::compute()
{
    m_request = wantedRequest();
    m_clear->setEnabled(true);
    m_save->setEnabled(false);
    m_findings->setText("Working it out");
    m_computing.start([this, request = *m_request,
                       world = m_document.snapshot().world](const Progress& progress) -> BackgroundJob::Finish {
        const auto counts = std::make_shared<const Viewshed>(computeVisibility(*world, request, progress));
        return [this, counts, figures = countFiguresOf(*counts)] { display(counts, figures); };
    });
}

void VisibilityPage::display(std::shared_ptr<const Viewshed> counts, const QStringList& figures)
{
    m_counts = std::move(counts);
    m_figures->display(figures);
    m_findings->setText(m_counts ? "Double-click a place, on the map or in 3D, to stand there and face them."
                                 : visibilityAdvice);
    m_clear->setEnabled(m_request.has_value());
    m_save->setEnabled(m_counts != nullptr);
    emit markupChanged();
}

}  // namespace fellwalk
