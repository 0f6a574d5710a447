#include "ui/tools/viewshed_page.h"

#include "core/analysis/sight_line.h"
#include "ui/docks/settings_form.h"
#include "ui/document/document.h"
#include "ui/menus/actions.h"
#include "ui/tools/ground_under.h"
#include "ui/tools/viewshed_export.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/figure_row.h"
#include "ui/widgets/panel_controls.h"

#include <QLabel>
#include <QMenu>

#include <algorithm>

namespace fellwalk {
namespace {

constexpr auto invitation = "Stand or hover where the eye should be, then choose Viewshed from Here.";

bool isSameRequest(const ViewshedRequest& a, const ViewshedRequest& b)
{
    return a.eye == b.eye && a.targetHeight == b.targetHeight && a.range == b.range && a.drop == b.drop;
}

QStringList figuresOf(const Viewshed& viewshed)
{
    const auto seen = static_cast<double>(std::ranges::count(viewshed.samples, Sight::Seen));
    const auto hidden = static_cast<double>(std::ranges::count(viewshed.samples, Sight::Hidden));
    return {roundedText(100.0 * seen / std::max(seen + hidden, 1.0), 1) + "%",
            areaText(seen * glm::determinant(viewshed.layout.steps)), roundedText(viewshed.request.eye.z, 1) + " m"};
}

QString findingsOf(const Viewshed& viewshed, const Frame& frame)
{
    return "Seen from " + coordinatesText(frame.toMap(plan(viewshed.request.eye)), frame) +
           ". The map and the overview show all of it.";
}

}  // namespace

ViewshedPage::ViewshedPage(Document& document, Viewport& viewport)
    : m_document(document),
      m_viewport(viewport),
      m_look(makeAction(*this, "V&iewshed from Here", Qt::CTRL | Qt::Key_I)),
      m_clear(makeAction(*this, "Clear Viewshed")),
      m_save(makeAction(*this, "Export Viewshed…")),
      m_figures(new FigureRow({"Share in sight", "Area in sight", "Eye's altitude"})),
      m_findings(plainLabel())
{
    m_look->setEnabled(false);
    m_clear->setIconText("Clear");
    m_save->setIconText("Export…");
    m_findings->setObjectName("viewshed-findings");
    layOut({m_look, m_clear, m_save}, {m_figures, m_findings},
           new SettingsForm(settingsNamed({"target-height", "range", "curvature"}), document));
    clear();
    refresh();

    connect(m_look, &QAction::triggered, this, &ViewshedPage::lookFromHere);
    connect(m_clear, &QAction::triggered, this, &ViewshedPage::clearResults);
    connect(m_save, &QAction::triggered, this,
            [this] { askToExportViewshed(m_viewshed, "Viewshed", m_document, m_viewport, m_saving); });
    connect(&document, &Document::settingsChanged, this, &ViewshedPage::refresh);
    connect(&document, &Document::annotationsChanged, this, &ViewshedPage::refresh);
    connect(&document, &Document::solidsChanged, this, [this] {
        clear();
        refresh();
    });
    connect(&document, &Document::terrainChanged, this, [this] {
        m_look->setEnabled(!m_document.terrain().surface->isEndless());
        clear();
        refresh();
    });

    reportOn(m_computing, *m_findings);
    connect(&m_saving, &BackgroundJob::failed, this,
            [this](const QString& message) { m_viewport.showNotice(message); });
}

void ViewshedPage::fillMenu(QMenu& menu)
{
    menu.addActions({m_look, m_clear});
}

void ViewshedPage::addMarkup(Markup& markup) const
{
    markup.viewshed = m_viewshed;
    if (m_viewshed) {
        markup.markers.push_back({m_viewshed->request.eye, ink::good, 11.0F});
    }
}

void ViewshedPage::clearResults()
{
    m_document.annotationModel().edit("Clear Viewshed",
                                      [](SceneAnnotations& annotations) { annotations.viewshed.reset(); });
}

void ViewshedPage::lookFromHere()
{
    const Readout& readout = m_document.snapshot().readout;
    const Observer observer{m_document.settings().placement.at.value(), std::max(readout.z - readout.groundZ, 0.0)};
    m_document.annotationModel().edit("Viewshed",
                                      [&](SceneAnnotations& annotations) { annotations.viewshed = observer; });
    emit wanted();
}

/// None if the scene has no viewshed, or no ground under its eye.
std::optional<ViewshedRequest> ViewshedPage::wantedRequest() const
{
    const std::optional<Observer>& observer = m_document.annotations().viewshed;
    if (!observer || m_document.world().surface()->isEndless()) {
        return std::nullopt;
    }
    const std::optional<glm::dvec3> ground = groundUnderSpot(m_document.world(), observer->at);
    if (!ground) {
        return std::nullopt;
    }

    const Settings& settings = m_document.settings();
    return ViewshedRequest{*ground + glm::dvec3(0.0, 0.0, observer->above), settings.targetHeight, settings.range,
                           dropPerSquareMetre(m_document.world().frame(), settings.curvature)};
}

void ViewshedPage::clear()
{
    m_computing.cancel();
    m_request.reset();
    display(nullptr, {});
}

void ViewshedPage::refresh()
{
    const bool hasObserver = m_document.annotations().viewshed.has_value();
    m_clear->setEnabled(hasObserver);

    const std::optional<ViewshedRequest> request = wantedRequest();
    if (!request) {
        if (m_request) {
            clear();
        }
        m_findings->setText(hasObserver ? "⚠ There is no ground under the viewshed's eye." : invitation);
    } else if (!m_request || !isSameRequest(*request, *m_request)) {
        compute(*request);
    }
}

void ViewshedPage::compute(const ViewshedRequest& request)
{
    m_request = request;
    m_findings->setText("Working it out");
    m_computing.start(
        [this, request, world = m_document.snapshot().world](const Progress& progress) -> BackgroundJob::Finish {
            const auto viewshed = std::make_shared<const Viewshed>(computeViewshed(world->merged(), request, progress));
            return [this, viewshed, figures = figuresOf(*viewshed)] { display(viewshed, figures); };
        });
}

void ViewshedPage::display(std::shared_ptr<const Viewshed> viewshed, const QStringList& figures)
{
    m_viewshed = std::move(viewshed);
    m_figures->display(figures);
    m_findings->setText(m_viewshed ? findingsOf(*m_viewshed, m_document.terrain().frame) : invitation);
    m_save->setEnabled(m_viewshed != nullptr);
    emit markupChanged();
}

}  // namespace fellwalk
