#include "ui/tools/route_page.h"

#include "core/flight/flight_markup.h"
#include "core/io/layers/feature_search.h"
#include "core/simulation/route_follower.h"
#include "ui/controls/workspace.h"
#include "ui/dialogs/colour_dialog.h"
#include "ui/document/application.h"
#include "ui/menus/actions.h"
#include "ui/tools/flight_panel.h"
#include "ui/tools/naming.h"
#include "ui/tools/profile_chart.h"
#include "ui/tools/route_dialogs.h"
#include "ui/tools/route_figures.h"
#include "ui/tools/waypoint_model.h"
#include "ui/tools/waypoint_table.h"
#include "ui/views/top_down_view.h"
#include "ui/views/view_layout.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/panel_controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QTabWidget>
#include <QToolButton>

namespace fellwalk {
namespace {

// A recorded track has so many that they would hide it. Each can still be dragged.
constexpr std::size_t mostHandles = 500;

Route trailOf(const Snapshot& snapshot)
{
    // A walker's trail is given on the ground, as a GPS would record it.
    const Settings& settings = snapshot.settings;
    const double eyeHeight = settings.mode == Mode::Walk ? settings.eyeHeight : 0.0;

    Route route{"Trail", {}, settings.mode == Mode::Fly};
    for (const std::vector<glm::dvec3>& run : snapshot.trailRuns()) {
        // A viewer who only stood before a jump left no track there.
        if (!route.tracks.empty() && route.tracks.back().size() == 1) {
            route.tracks.pop_back();
        }
        Track& track = route.tracks.emplace_back();
        for (const glm::dvec3& point : run) {
            track.push_back(
                {snapshot.terrain->frame.toMap(plan(point)), (point.z - eyeHeight) / settings.exaggeration});
        }
    }
    return route;
}

Box boundsOfRoute(const Route& route, const Frame& frame)
{
    Box bounds;
    for (const Track& track : route.tracks) {
        for (const Waypoint& waypoint : track) {
            bounds.include({frame.toLocal(waypoint.point), 0.0});
        }
    }
    return bounds;
}

}  // namespace

RoutePage::RoutePage(Workspace& workspace, ViewLayout& views)
    : m_document(workspace.document),
      m_frameLoop(workspace.frameLoop),
      m_views(views),
      m_editor(workspace.document),
      m_sight(m_editor, workspace.document),
      m_list(new QComboBox),
      m_figures(plainLabel()),
      m_chart(new ProfileChart),
      m_table(new WaypointTable(m_editor, m_document)),
      m_flightPanel(new FlightPanel(m_editor, m_document)),
      m_panels(new QTabWidget)
{
    makeActions();
    makeLineTool();
    makeLayout();
    takeCursor(workspace.mapCursor);
    refresh();

    connect(&m_editor, &RouteEditor::changed, this, &RoutePage::refresh);
    connect(&m_sight, &LaunchSight::changed, this, &RoutePage::refresh);
    connect(&m_sight, &LaunchSight::failed, &m_document, &Document::refused);
    connect(m_flightPanel, &FlightPanel::changed, this, &RoutePage::refresh);
    connect(m_flightPanel, &FlightPanel::planned, this, [this](std::size_t waypoints) {
        m_views.viewport().noticeBar().withdraw(NoticeTopic::Failure);
        m_views.viewport().announce(QString("Planned with %1 waypoints").arg(waypoints));
        emit wanted();
    });
    connect(m_edit, &QAction::toggled, this, &RoutePage::refresh);
    connect(m_list, &QComboBox::activated, &m_editor, &RouteEditor::choose);
    connect(m_chart, &ProfileChart::hoverChanged, this, &ToolPage::markupChanged);
    connect(m_chart, &ProfileChart::pointChosen, this,
            [this](const ProfilePoint& point) { m_document.goTo(point.ground); });

    const auto showTravel = [this] {
        const std::shared_ptr<RouteFollower> travel = m_frameLoop.hasAutopilot() ? m_travel.lock() : nullptr;
        m_go->setChecked(travel != nullptr);
        m_chart->setTravelled(travel ? std::optional(travel->distance()) : std::nullopt);
        if (travel && travel->isUnderground()) {
            m_views.viewport().announce("The flight is underground here, so you skim the ground above it");
        }
    };
    connect(&m_frameLoop, &FrameLoop::autopilotChanged, this, showTravel);
    connect(&m_document, &Document::movedThrottled, this, showTravel);
    connect(&m_document, &Document::terrainChanged, this, [this] { travel(false); });
}

void RoutePage::makeActions()
{
    const auto make = [this](const QString& text, const QString& brief, const QKeySequence& shortcut, const auto& run) {
        QAction* action = makeAction(*this, text, shortcut);
        action->setIconText(brief);
        connect(action, &QAction::triggered, this, run);
        return action;
    };

    m_draw = needsTerrain(m_document, make("&Draw Route", "New", Qt::CTRL | Qt::Key_R, [this] {
                              m_editor.choose(-1);
                              m_edit->setChecked(true);
                              m_views.setMapMain(true);
                          }));
    m_open = needsTerrain(m_document, make("&Open Route…", "Open…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] {
                              if (const auto path = askForRouteToOpen(*this)) {
                                  open(*path);
                              }
                          }));
    m_saveTrail =
        needsTerrain(m_document, make("Export Trai&l…", {}, {}, [this] { save(trailOf(m_document.snapshot())); }));

    m_edit = make("&Edit Route", "Edit", {}, [] {});
    m_flight = make("Route Is a &Flight", "Flight", {}, [this](bool isOn) { m_editor.setFlight(isOn); });
    m_go = make("&Travel the Route", "Travel", Qt::CTRL | Qt::Key_T, [this](bool isOn) { travel(isOn); });
    for (QAction* action : {m_edit, m_flight, m_go}) {
        action->setCheckable(true);
    }

    QAction* rename = make("Rename Route…", "Rename…", {}, [this] {
        if (const auto name = askForName(*this, "Rename Route", m_editor.chosen()->route.name)) {
            m_editor.rename(*name);
        }
    });
    QAction* remove = make("Remove Route", "Remove", {}, [this] { m_editor.remove(); });
    m_save = make("Export &Route…", "Export…", {}, [this] { save(Route(m_editor.chosen()->route)); });
    m_shown = make("Show Route", "Show", {}, [this](bool isOn) { m_editor.setVisible(isOn); });
    m_shown->setCheckable(true);
    QAction* recolour = make("Route's Colour…", "Colour…", {}, [this] {
        const Rgba old = m_editor.chosen()->route.colour.value_or(ink::route);
        if (const std::optional<Rgba> colour = askForColour(*this, "Route's Colour", old)) {
            m_editor.recolour(*colour);
        }
    });
    m_routeActions = {m_edit, m_flight, m_go, m_shown, recolour, rename, m_save, remove};
}

void RoutePage::makeLineTool()
{
    m_fromLine = makeAction(*this, "Route from a Line");
    m_fromLine->setCheckable(true);
    m_fromLine->setEnabled(false);
    m_fromLine->setWhatsThis("Click a layer's line or outline, to make a route of it");

    const auto allowIfAnyLines = [this] {
        const auto hasLines = [](const Layer& layer) { return layer.isShown() && !layer.content->lines().empty(); };
        const bool isAllowed = std::ranges::any_of(m_document.world().layers(), hasLines);
        m_fromLine->setChecked(isAllowed && m_fromLine->isChecked());
        m_fromLine->setEnabled(isAllowed);
    };
    connect(&m_document, &Document::terrainChanged, this, allowIfAnyLines);
    connect(&m_document, &Document::layersPlaced, this, allowIfAnyLines);
}

void RoutePage::addLineAt(const CursorHit& place)
{
    const double range = glm::distance(plan(place.point), plan(m_document.snapshot().camera.position));
    const double reach = place.ray ? 2.0 * place.ray->reach * range : place.reach;
    if (const std::optional<FeatureId> line = lineNear(m_document.world(), plan(place.point), reach)) {
        m_editor.add(routeAlong(m_document.world(), *line));
        emit wanted();
        m_fromLine->setChecked(false);
    } else {
        m_views.viewport().announce("There is no line there");
    }
}

void RoutePage::makeLayout()
{
    m_list->setObjectName("routes");
    m_list->setAccessibleName("Route");
    m_list->setPlaceholderText("New route");
    letShrink(*m_list);
    m_figures->setObjectName("route-figures");

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(3);
    buttons->addWidget(m_list, 1);
    for (QAction* action : QList{m_draw, m_open} + m_routeActions) {
        buttons->addWidget(buttonFor(action));
    }

    // In lines of text, which is what a row of the table takes.
    constexpr int panelWidth = 25;
    m_panels->setObjectName("route-panels");
    m_panels->setDocumentMode(true);
    m_panels->setFixedWidth(panelWidth * fontMetrics().height());
    m_panels->addTab(m_table, "Waypoints");
    m_panels->addTab(scrollAreaFor(m_flightPanel), "Plan a Flight");

    auto* profile = new QVBoxLayout;
    profile->addWidget(m_figures);
    profile->addWidget(m_chart, 1);
    auto* body = new QHBoxLayout;
    body->addLayout(profile, 1);
    body->addWidget(m_panels);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(4);
    column->addLayout(buttons);
    column->addLayout(body, 1);
}

void RoutePage::takeCursor(MapCursor& mapCursor)
{
    mapCursor.addGrab(
        [this](const CursorHit& place) { return m_edit->isChecked() && !place.ray && m_editor.grab(place); });
    connect(&mapCursor, &MapCursor::dragged, this, [this](const CursorHit& place) {
        if (m_edit->isChecked()) {
            m_editor.drag(place);
        }
    });
    connect(&mapCursor, &MapCursor::clicked, this, [this](const CursorHit& place) {
        if (m_edit->isChecked()) {
            m_editor.click(place);
        } else if (m_fromLine->isChecked()) {
            addLineAt(place);
        }
    });
    connect(&mapCursor, &MapCursor::rightClicked, this, [this](const CursorHit& place) {
        if (m_edit->isChecked() && !place.ray) {
            m_editor.removeWaypointAt(place);
        }
    });
}

void RoutePage::fillMenu(QMenu& menu)
{
    menu.addActions({m_draw, m_open, m_fromLine});
    QMenu& chosen = *menu.addMenu("&Chosen Route");
    chosen.addActions(m_routeActions);
    chosen.removeAction(m_save);
    chosen.insertActions(m_go, m_flightPanel->flightActions() + m_table->waypointActions());
}

QString RoutePage::toolHint() const
{
    return "Click adds a waypoint  ·  On the map, drag moves one and right click removes it";
}

void RoutePage::refresh()
{
    m_list->clear();
    for (const RouteEditor::Measured& measured : m_editor.routes()) {
        m_list->addItem(toQt(measured.route.name));
    }
    m_list->setCurrentIndex(m_editor.chosenIndex());

    const RouteEditor::Measured* chosen = m_editor.chosen();
    m_shown->setChecked(chosen != nullptr && chosen->route.isVisible);
    m_flight->setChecked(chosen != nullptr && chosen->route.isFlight);
    for (QAction* action : m_routeActions) {
        action->setEnabled(chosen != nullptr || action->isChecked());
    }
    m_panels->setVisible(chosen != nullptr);
    refreshChart();

    if (chosen != nullptr && (chosen->isPending || m_flightPanel->isPlanning())) {
        m_figures->setText("Reading the ground under it…");
    } else if (chosen != nullptr && chosen->profile.length > 0.0) {
        m_figures->setText(figuresOf(*chosen, m_sight));
    } else {
        m_figures->setText(m_edit->isChecked() ? "Click along the route, on the map or in 3D."
                                               : "Draw a new route, or open a track or a mission.");
    }
    emit markupChanged();
}

void RoutePage::refreshChart()
{
    const RouteEditor::Measured* chosen = m_editor.chosen();
    if (chosen == nullptr) {
        m_chart->setProfile({}, {});
        return;
    }

    ProfileMarks marks{flightLimitsOf(m_document.settings()), chosen->check};
    marks.impassable = m_flightPanel->impassable();
    if (m_sight.findings()) {
        marks.outOfSight = m_sight.findings()->outOfSight;
    }
    const std::vector<double>& distances = m_table->model().distances();
    if (distances.size() <= mostHandles) {
        marks.waypoints = distances;
    }
    if (const auto held = m_editor.heldIndex(); held && m_table->model().rowOf(*held) < std::ssize(distances)) {
        marks.held = distances[static_cast<std::size_t>(m_table->model().rowOf(*held))];
    }
    m_chart->setProfile(chosen->profile, std::move(marks));
}

void RoutePage::addMarkup(Markup& markup) const
{
    const Terrain& terrain = m_document.world().merged();
    const RouteEditor::Measured* chosen = m_editor.chosen();
    const std::optional<LaunchSight::Findings>& sight = m_sight.findings();
    if (chosen != nullptr) {
        addGroundStretches(chosen->profile, m_flightPanel->impassable(), {{}, ink::bad, 12.0F}, markup);
    }
    for (const RouteEditor::Measured& measured : m_editor.routes()) {
        const Emphasis emphasis = &measured == chosen ? Emphasis::Full : Emphasis::Faint;
        if (measured.profile.clearance) {
            const auto outOfSight = &measured == chosen && sight ? sight->outOfSight : std::vector<Interval>();
            addFlightLines(measured.route, measured.profile, measured.check, outOfSight, terrain, emphasis, markup);
        } else {
            addRouteLines(measured.route, measured.profile, terrain, emphasis, markup);
        }
    }
    if (chosen == nullptr) {
        return;
    }

    if (sight && chosen->route.isVisible) {
        markup.markers.push_back({sight->launch, ink::outOfSight, 13.0F});
    }
    addWaypointMarkers(markup);
    if (const std::optional<ProfilePoint> point = m_chart->hoveredPoint()) {
        markup.markers.push_back({positionOf(*point, chosen->route), ink::viewpoint, 14.0F});
    }
}

void RoutePage::addWaypointMarkers(Markup& markup) const
{
    const Route& route = m_editor.chosen()->route;
    for (const Track& track : route.tracks) {
        for (const Waypoint& waypoint : track) {
            const bool isHeld = &waypoint == m_editor.heldWaypoint();
            if (m_edit->isChecked() ? isHeld || track.size() <= mostHandles : isHeld && route.isVisible) {
                markup.markers.push_back(
                    {positionOf(waypoint, route, m_document.world().merged()), ink::handle, isHeld ? 13.0F : 8.0F});
            }
        }
    }
}

void RoutePage::open(const std::filesystem::path& path)
{
    reportExceptions([&] {
        LoadedRoute loaded = loadRoute(path, m_document.terrain());
        if (loaded.route.isFlight && loaded.areHeightsAssumed) {
            loaded.report.assumptions.emplace_back("The heights are counted from the sea, as the file does not say.");
        }
        m_document.overwriteGuard().addInputs({&path, 1});
        m_views.map().reveal(boundsOfRoute(loaded.route, m_document.terrain().frame));
        m_editor.add(std::move(loaded.route));
        emit wanted();
        showReport(loaded.report);
    });
}

void RoutePage::showReport(const RouteReport& report)
{
    QStringList remarks;
    for (const std::vector<std::string>& sentences : {report.warnings, report.assumptions}) {
        std::ranges::transform(sentences, std::back_inserter(remarks), QString::fromStdString);
    }
    if (!remarks.isEmpty()) {
        m_views.viewport().showNotice(remarks.join(' '));
    }
}

void RoutePage::travel(bool isWanted)
{
    const RouteEditor::Measured* chosen = m_editor.chosen();
    if (!isWanted || chosen == nullptr || chosen->profile.runs.empty()) {
        m_frameLoop.setAutopilot({});
        return;
    }

    m_edit->setChecked(false);
    m_views.setMapMain(false);
    const auto follower = std::make_shared<RouteFollower>(chosen->profile, chosen->route.isFlight);
    m_document.prepareToVisit(follower->mode());
    m_document.viewer().move([&](Simulation& simulation) { follower->start(simulation); });

    m_travel = follower;
    m_frameLoop.setAutopilot([this, follower](double seconds) {
        const auto advance = [&](Simulation& simulation) { follower->advance(simulation, seconds); };
        return reportExceptions([&] { m_document.viewer().move(advance); }) && !follower->isFinished();
    });
    m_frameLoop.setPaused(false);
}

void RoutePage::save(const Route& route)
{
    reportExceptions([&] {
        if (const std::optional<RouteDestination> to = askWhereToExport(*this, route, m_document.terrain().frame)) {
            m_document.overwriteGuard().check(to->path);
            const double floor = m_document.settings().clearanceMargin;
            showReport(exportRoute(route, m_document.world(), floor, to->format, to->path));
            m_views.viewport().announce("Saved " + pathText(to->path.filename()));
        }
    });
}

}  // namespace fellwalk
