#include "ui/tools/reach_page.h"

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
#include <ranges>

namespace fellwalk {
namespace {

constexpr auto reachInvitation = "Stand where a player starts, then choose Reach from Here.";

// The largest pits get a dot, since one that is smaller than a cell has no wash. More would hide the ground.
constexpr std::size_t mostPitMarkers = 200;

// The wash is of the viewer's storey, and is cut again after a climb of this much.
constexpr double storeyStep = 0.5;  // metres

QStringList reachFiguresOf(const Reach& reach)
{
    double trapped = 0.0;
    for (const Pit& pit : reach.pits) {
        trapped += pit.area;
    }
    return {areaText(reach.area), QString::number(reach.pits.size()), areaText(trapped)};
}

QString reachFindingsOf(const Reach& reach, const Build& build)
{
    if (!reach.pits.empty()) {
        return "A pit can be dropped into, but has no way back to the start. A dot marks the way in.";
    }
    return build.dropHeight > build.stepHeight ? "There is a way back from everywhere."
                                               : "To find pits, give a Drop height that is over the Step height.";
}

}  // namespace

ReachPage::ReachPage(Document& document, Viewport& viewport)
    : m_document(document),
      m_start(makeAction(*this, "Reac&h from Here")),
      m_nextPit(makeAction(*this, "Next Pit")),
      m_clear(makeAction(*this, "Clear Reach")),
      m_save(makeAction(*this, "Export Reach…")),
      m_figures(new FigureRow({"Within reach", "Pits", "In pits"})),
      m_findings(plainLabel())
{
    m_start->setEnabled(false);
    m_start->setToolTip("Shades all the ground that the walker can get to.");
    m_clear->setIconText("Clear");
    m_save->setIconText("Export…");
    m_findings->setObjectName("reach-findings");
    auto* rules = new SettingsForm(settingsNamed({"max-slope", "step-height", "drop-height", "range"}), document);
    prefixControls(*rules, "reach-");
    layOut({m_start, m_nextPit, m_clear, m_save}, {m_figures, m_findings}, rules);
    display(nullptr);

    connect(m_start, &QAction::triggered, this, &ReachPage::startHere);
    connect(m_nextPit, &QAction::triggered, this, &ReachPage::visitNextPit);
    connect(m_clear, &QAction::triggered, this, &ReachPage::clearResults);
    connect(m_save, &QAction::triggered, this, [this, &viewport] {
        askToExportViewshed({m_reach, &m_reach->map}, "Reach", m_document, viewport, m_saving);
    });

    connect(&document, &Document::opened, this, &ReachPage::clearResults);
    connect(&document, &Document::terrainChanged, this, [this] {
        m_start->setEnabled(!m_document.terrain().surface->isEndless());
        display(nullptr);
        compute();
    });
    connect(&document, &Document::solidsChanged, this, &ReachPage::compute);
    connect(&document, &Document::settingsChanged, this, &ReachPage::followSettings);
    connect(&document, &Document::movedThrottled, this, &ReachPage::followStorey);

    reportOn(m_computing, *m_findings);
    connect(&m_saving, &BackgroundJob::failed, &viewport, &Viewport::showNotice);
}

void ReachPage::fillMenu(QMenu& menu)
{
    menu.addActions({m_start, m_nextPit, m_clear});
}

void ReachPage::addMarkup(Markup& markup) const
{
    if (!m_wash) {
        return;
    }
    markup.viewshed = m_wash;
    markup.countNames = {"Within reach", "Pit: no way back"};
    markup.markers.push_back({m_wash->request.eye, ink::good, 11.0F});
    for (const Pit& pit : m_reach->pits | std::views::take(mostPitMarkers)) {
        markup.markers.push_back({pit.entrance, ink::bad, 9.0F});
    }
}

void ReachPage::clearResults()
{
    m_computing.cancel();
    m_spot.reset();
    m_request.reset();
    display(nullptr);
}

void ReachPage::startHere()
{
    m_spot = m_document.settings().placement.at;
    compute();
    emit wanted();
}

void ReachPage::followSettings()
{
    const Settings& settings = m_document.settings();
    if (m_request && std::tuple(m_request->build, m_request->exaggeration, m_request->range) !=
                         std::tuple(buildOf(settings), settings.exaggeration, settings.range)) {
        compute();
    }
    followStorey();
}

void ReachPage::compute()
{
    if (!m_spot) {
        return;
    }
    const std::optional<glm::dvec3> ground = groundUnderSpot(m_document.world(), *m_spot);
    if (!ground) {
        clearResults();
        m_findings->setText("⚠ There is no ground where the walker started.");
        return;
    }

    const Settings& settings = m_document.settings();
    m_request = {*ground, buildOf(settings), settings.exaggeration, settings.range};
    m_clear->setEnabled(true);
    m_save->setEnabled(false);
    m_findings->setText("Walking");
    m_computing.start([this, request = *m_request,
                       world = m_document.snapshot().world](const Progress& progress) -> BackgroundJob::Finish {
        return
            [this, reach = std::make_shared<const Reach>(computeReach(*world, request, progress))] { display(reach); };
    });
}

void ReachPage::display(std::shared_ptr<const Reach> reach)
{
    m_slicing.cancel();
    m_reach = std::move(reach);
    m_wash = m_reach ? std::shared_ptr<const Viewshed>(m_reach, &m_reach->map) : nullptr;
    m_washHeight.reset();
    m_pitsVisited = 0;

    m_figures->display(m_reach ? reachFiguresOf(*m_reach) : QStringList());
    m_findings->setText(m_reach && m_request ? reachFindingsOf(*m_reach, m_request->build) : reachInvitation);
    m_nextPit->setEnabled(m_reach && !m_reach->pits.empty());
    m_clear->setEnabled(m_spot.has_value());
    m_save->setEnabled(m_reach != nullptr);
    emit markupChanged();
    followStorey();
}

/// A wash has one colour for each place on the map, so where there are storeys it shows the one that is looked at.
void ReachPage::followStorey()
{
    if (!m_reach || m_reach->storeys.empty()) {
        return;
    }
    const bool isFromAbove = m_document.settings().camera == CameraKind::Overview;
    const double height = isFromAbove ? std::numeric_limits<double>::max() : m_document.snapshot().readout.z;
    if (m_washHeight && std::abs(height - *m_washHeight) < storeyStep) {
        return;
    }

    m_washHeight = height;
    m_slicing.start([this, reach = m_reach, shown = m_wash, world = m_document.snapshot().world,
                     height](const Progress& /*progress*/) -> BackgroundJob::Finish {
        const auto wash = std::make_shared<const Viewshed>(reachBelow(*reach, *world, height));
        return [this, wash, isNew = wash->samples != shown->samples] {
            if (isNew) {
                m_wash = wash;
                emit markupChanged();
            }
        };
    });
}

void ReachPage::visitNextPit()
{
    const std::size_t number = m_pitsVisited++ % m_reach->pits.size();
    const Pit pit = m_reach->pits[number];
    m_findings->setText(QString("Pit %1 of %2: %3.").arg(number + 1).arg(m_reach->pits.size()).arg(areaText(pit.area)));
    m_document.goTo(pit.entrance);
}

}  // namespace fellwalk
