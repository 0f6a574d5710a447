#include "app/commands.h"
#include "app/heights_flag.h"
#include "app/opened.h"
#include "app/result.h"
#include "core/analysis/sight_line.h"
#include "core/analysis/stretches.h"
#include "core/cloud/point_clearance.h"
#include "core/flight/flight_check.h"
#include "core/flight/flight_plan.h"
#include "core/flight/flight_sight.h"
#include "core/io/base/import.h"
#include "core/io/base/output_file.h"
#include "core/io/documents/route_export.h"
#include "core/support/text.h"

#include <QJsonArray>

#include <algorithm>

namespace fellwalk {
namespace {

/// What `route` is asked for, besides the settings.
struct RouteFlags {
    std::optional<AltitudeDatum> heights;
    std::optional<double> follow;
    std::optional<std::filesystem::path> output;
    RouteFormat format = RouteFormat::Csv;
};

RouteFlags routeFlagsOf(const Arguments& arguments)
{
    RouteFlags flags;
    flags.heights = heightsFlag(arguments);
    if (arguments.has("follow")) {
        flags.follow = parseNumber(arguments.options.at("follow"));
        if (!flags.follow || *flags.follow < 0.0) {
            arguments.refuse("follow", "a height over the ground, in metres");
        }
    }
    if (arguments.has("output") || arguments.has("format")) {
        flags.output = arguments.requiredPath("output");
        flags.format = routeFormatOf(*flags.output);
    }
    if (arguments.has("format")) {
        if (arguments.options.at("format") != "litchi" || flags.format != RouteFormat::Csv) {
            throw UsageError("--format takes only litchi, with -o OUT.csv. The extension chooses any other format.");
        }
        flags.format = RouteFormat::Litchi;
    }
    return flags;
}

/// One run of the command.
class RouteRun {
public:
    explicit RouteRun(const Arguments& arguments)
        : m_arguments(arguments),
          m_flags(routeFlagsOf(arguments)),
          m_opened(openAndWarn(arguments)),
          m_usesScene(!arguments.has("route") && !m_opened.scene.routes.empty()),
          m_path(m_usesScene ? pathFromUtf8(m_opened.name()) : arguments.requiredPath("route")),
          m_limits(flightLimitsOf(m_opened.scene.settings))
    {
    }

    void run()
    {
        read();
        if (m_flags.follow) {
            follow();
        }

        const RouteProfile profile = measureRoute(world().merged(), m_route, m_limits.floor);
        refuseIfWhollyOff(profile);
        describeGround(profile);
        if (profile.clearance) {
            describeFlight(profile);
        } else {
            m_result.set("walking_time_s", walkingTime(profile));
            m_result.say("Walking time", formatRounded(walkingTime(profile) / 60.0, 0) + " min");
        }

        if (m_flags.output) {
            write();
        }
        describeReport();
        m_result.print(m_arguments.has("json"));
    }

private:
    [[nodiscard]] const World& world() const { return *m_opened.world; }
    void warn(std::string sentence) { m_report.warnings.push_back(std::move(sentence)); }

    void refuseIfWhollyOff(const RouteProfile& profile) const
    {
        if (profile.runs.empty()) {
            throw FileError(m_path,
                            "the route lies wholly off " + m_opened.name() + ". Are they in the same coordinates?");
        }
    }

    /// A route's own file, or else the first route of the scene.
    void read()
    {
        if (m_usesScene && m_flags.heights) {
            throw UsageError("--heights is for a file given with --route. A scene's heights are over the sea.");
        }
        LoadedRoute loaded = m_usesScene ? LoadedRoute{m_opened.scene.routes.front(), {}}
                                         : loadRoute(m_path, *world().terrain(), m_flags.heights);
        m_route = std::move(loaded.route);
        m_report = std::move(loaded.report);

        const bool isFlownAnyway = m_route.isFlight && (m_usesScene || loaded.isMission);
        m_route.isFlight = !m_flags.follow && (m_arguments.has("flight") || m_flags.heights || isFlownAnyway);
        if (m_route.isFlight && !hasHeights(m_route)) {
            refuseIfWhollyOff(measureRoute(world().merged(), {{}, m_route.tracks}, 0.0));
            std::string cause = "a flight needs a height at every waypoint. Add them, or plan them with --follow.";
            for (const auto& sentences : {m_report.warnings, m_report.assumptions}) {
                for (const std::string& sentence : sentences) {
                    cause += " " + sentence;
                }
            }
            throw FileError(m_path, cause);
        }
        if (m_route.isFlight && loaded.areHeightsAssumed) {
            m_report.assumptions.emplace_back(
                "The heights are counted from the sea, as the file does not say. --heights changes that.");
        }
    }

    void follow()
    {
        if (*m_flags.follow >= m_limits.ceiling) {
            throw UsageError("--follow must be under --ceiling, which is " + formatNumber(m_limits.ceiling) + " m.");
        }
        const FlightLimits limits{*m_flags.follow, m_limits.ceiling, m_limits.maxClimb};
        FlightPlan planned = planFlight(world().merged(), m_route, limits);
        if (!planned.flight) {
            throw FileError(m_path, planned.refusal);
        }
        m_route = std::move(*planned.flight);
        m_limits.floor = m_arguments.sets("clearance-margin") ? m_limits.floor : limits.floor;
        m_report.assumptions.push_back("The flight is planned between " + formatNumber(limits.floor) + " and " +
                                       formatNumber(limits.ceiling) +
                                       " m over the ground. Any heights that the route had are replaced.");
    }

    void describeStretches(const QString& key, std::string_view label, const std::vector<Interval>& stretches)
    {
        // Of each kind, for people. JSON has them all.
        constexpr qsizetype mostLines = 100;

        QJsonArray pairs;
        for (const Interval& stretch : stretches) {
            pairs.append(QJsonArray{stretch.low, stretch.high});
            if (pairs.size() <= mostLines) {
                m_result.say(label, "from " + formatRounded(stretch.low, 1) + " to " + formatRounded(stretch.high, 1) +
                                        " m along");
            }
        }
        if (pairs.size() > mostLines) {
            m_result.say(label, "and " + std::to_string(pairs.size() - mostLines) + " more, which --json lists");
        }
        m_result.set(key, pairs);
    }

    void describeGround(const RouteProfile& profile)
    {
        qint64 waypoints = 0;
        for (const Track& track : m_route.tracks) {
            waypoints += std::ssize(track);
        }

        m_result.measure("length_m", "Length", profile.length, "m");
        m_result.set("waypoints", waypoints);
        m_result.say("Waypoints", std::to_string(waypoints));
        m_result.measure("climb_m", "Climb", profile.climb, "m");
        m_result.measure("descent_m", "Descent", profile.descent, "m");
        m_result.measure("max_grade_percent", "Steepest grade", profile.maxGradePercent, "%");
        m_result.set("off_terrain_m", profile.offTerrainLength);
        describeStretches("off_terrain", "Off the terrain", profile.offTerrain);
        if (!profile.offTerrain.empty()) {
            warn(formatRounded(profile.offTerrainLength, 3) +
                 " m of the route lie off the terrain, where nothing is known of the ground.");
        }
    }

    void describeFlight(const RouteProfile& profile)
    {
        const Clearance& clearance = *profile.clearance;
        const FlightCheck check = checkFlight(world(), m_route, profile, m_limits);
        const MapPoint at = world().frame().toMap(plan(clearance.at.ground));
        m_result.measure("min_clearance_m", "Least clearance", clearance.least, "m");
        m_result.set("min_clearance_at", QJsonArray{at.x, at.y});
        m_result.say("At", formatRounded(at.x, 7) + "," + formatRounded(at.y, 7));
        m_result.measure("max_clearance_m", "Most clearance", check.greatestClearance, "m");
        m_result.measure("max_climb_deg", "Steepest leg", check.steepestClimb, "degrees");
        describeStretches("under_margin", "Under margin", clearance.underMargin);
        describeStretches("over_ceiling", "Over ceiling", check.overCeiling);
        describeStretches("too_steep", "Too steep", check.tooSteep);
        describeStretches("filled_ground", "Filled ground", check.overFilledGround);
        if (m_arguments.sets("at")) {
            describeStretches("out_of_sight", "Out of sight", stretchesOutOfSight(world().merged(), m_route, eye()));
        }
        warnOfFlight(profile, check);
    }

    [[nodiscard]] PilotEye eye() const
    {
        const Settings& settings = m_opened.scene.settings;
        const Readout readout = startSimulation(m_opened, DefaultHeading::North).readout();
        return {{world().frame().toLocal(readout.point), readout.z},
                dropPerSquareMetre(world().frame(), settings.curvature),
                settings.range};
    }

    void warnOfFlight(const RouteProfile& profile, const FlightCheck& check)
    {
        // Metres. A receiver's height and a terrain's are seldom further apart.
        constexpr double usualError = 30.0;

        if (!check.overFilledGround.empty()) {
            warn(formatRounded(totalLength(check.overFilledGround), 1) +
                 " m of the flight lie over a void that was filled with made-up heights, so it is not known to be "
                 "clear there.");
        }
        if (const double start = profile.runs.front().front().clearance(); start < -usualError) {
            warn("The flight starts " + formatRounded(-start, 0) +
                 " m under the ground, so its heights may not be counted from the sea. Where a file does not say, "
                 "--heights takeoff or --heights ground does.");
        }
        if (const std::optional<PointClearance> overPoints = clearanceOverPoints(world(), profile)) {
            warn(overPoints->sentence());
        }
    }

    void write()
    {
        std::vector<std::filesystem::path> inputs = m_opened.inputs();
        inputs.push_back(m_path);
        refuseToOverwrite(*m_flags.output, inputs);

        RouteReport written = exportRoute(m_route, world(), m_limits.floor, m_flags.format, *m_flags.output);
        std::ranges::move(written.assumptions, std::back_inserter(m_report.assumptions));
        std::ranges::move(written.warnings, std::back_inserter(m_report.warnings));
    }

    void describeReport()
    {
        QJsonArray assumptions;
        for (const std::string& sentence : m_report.assumptions) {
            assumptions.append(QString::fromStdString(sentence));
            m_result.say("Assumed", sentence);
        }
        m_result.set("assumptions", assumptions);
        m_result.warn(toUtf8(m_path), m_report.warnings);
    }

    const Arguments& m_arguments;
    RouteFlags m_flags;
    OpenedScene m_opened;
    bool m_usesScene;
    std::filesystem::path m_path;
    FlightLimits m_limits;

    Route m_route;
    RouteReport m_report;
    Result m_result;
};

}  // namespace

void runRoute(const Arguments& arguments)
{
    RouteRun(arguments).run();
}

}  // namespace fellwalk
