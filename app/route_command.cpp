#include "app/commands.h"
#include "app/opened.h"
#include "app/result.h"
#include "core/io/documents/route_file.h"
#include "core/support/text.h"

#include <QJsonArray>

#include <iostream>

namespace fellwalk {
namespace {

void describeStretches(const QString& key, std::string_view label, const std::vector<Interval>& stretches,
                       Result& result)
{
    QJsonArray pairs;
    for (const Interval& stretch : stretches) {
        pairs.append(QJsonArray{stretch.low, stretch.high});
        result.say(label,
                   "from " + formatRounded(stretch.low, 1) + " to " + formatRounded(stretch.high, 1) + " m along");
    }
    result.set(key, pairs);
}

void describeClearance(const Clearance& clearance, const Frame& frame, Result& result)
{
    const MapPoint at = frame.toMap(plan(clearance.at.ground));
    result.measure("min_clearance_m", "Least clearance", clearance.least, "m");
    result.set("min_clearance_at", QJsonArray{at.x, at.y});
    result.say("At", formatRounded(at.x, 7) + "," + formatRounded(at.y, 7));
    describeStretches("under_margin", "Under margin", clearance.underMargin, result);
}

}  // namespace

void runRoute(const Arguments& arguments)
{
    const Opened opened = openAndWarn(arguments);
    const bool usesScene = !arguments.has("route") && !opened.scene.routes.empty();
    const std::filesystem::path path = usesScene ? pathFromUtf8(opened.name) : arguments.requiredPath("route");

    Route route = usesScene ? opened.scene.routes.front() : readRoute(path, opened.terrain->frame);
    route.isFlight = arguments.has("flight") || (usesScene && route.isFlight);
    if (route.isFlight && !hasHeights(route)) {
        throw FileError(path, "a flight needs a height at every waypoint. Add them, or leave out --flight.");
    }

    const RouteProfile profile = measureRoute(*opened.terrain, route, opened.scene.settings.clearanceMargin);
    if (profile.runs.empty()) {
        throw FileError(path, "the route lies wholly off " + opened.name + ". Are they in the same coordinates?");
    }
    if (!profile.offTerrain.empty()) {
        std::cerr << toUtf8(path) << ": warning: " << formatRounded(profile.offTerrainLength, 3)
                  << " m of the route lie off the terrain, where nothing is known of the ground.\n";
    }

    Result result;
    result.measure("length_m", "Length", profile.length, "m");
    result.measure("climb_m", "Climb", profile.climb, "m");
    result.measure("descent_m", "Descent", profile.descent, "m");
    result.measure("max_grade_percent", "Steepest grade", profile.maxGradePercent, "%");
    result.set("off_terrain_m", profile.offTerrainLength);
    describeStretches("off_terrain", "Off the terrain", profile.offTerrain, result);
    if (profile.clearance) {
        describeClearance(*profile.clearance, opened.terrain->frame, result);
    }
    result.print(arguments.has("json"));
}

}  // namespace fellwalk
