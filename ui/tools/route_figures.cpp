#include "ui/tools/route_figures.h"

#include "core/analysis/stretches.h"
#include "ui/tools/launch_sight.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/setting_words.h"

#include <cmath>

namespace fellwalk {
namespace {

/// Such as "2 h 5 min".
QString walkingTimeText(double seconds)
{
    const long long minutes = std::llround(seconds / 60.0);
    if (minutes < 60) {
        return minutes == 0 ? QString("under 1 min") : QString("%1 min").arg(minutes);
    }
    return QString("%1 h %2 min").arg(minutes / 60).arg(minutes % 60);
}

QStringList figuresOfWalk(const RouteProfile& profile)
{
    return {
        "Climb " + lengthText(profile.climb),
        "Descent " + lengthText(profile.descent),
        "Steepest " + roundedText(profile.maxGradePercent, 1) + "%",
        "Walking time " + walkingTimeText(walkingTime(profile)),
    };
}

QStringList figuresOfFlight(const RouteEditor::Measured& measured, const LaunchSight& sight)
{
    const Clearance& clearance = *measured.profile.clearance;
    const FlightCheck& check = measured.check;
    QStringList parts{
        "Least clearance " + lengthText(clearance.least) + (clearance.least < 0.0 ? " (underground)" : ""),
        "Greatest " + lengthText(check.greatestClearance),
        "Steepest leg " + roundedText(check.steepestClimb, 0) + "°",
    };

    const auto warnOf = [&](const std::vector<Interval>& stretches, const QString& words) {
        if (!stretches.empty()) {
            const double length = totalLength(stretches);
            const double percent = 100.0 * length / measured.profile.length;
            parts << "⚠ " + distanceText(length) + (percent < 1.0 ? "" : " (" + roundedText(percent, 0) + "%)") + words;
        }
    };
    warnOf(clearance.underMargin, " under the floor");
    warnOf(check.overCeiling, " over the ceiling");
    warnOf(check.tooSteep, " too steep");
    warnOf(check.overFilledGround, " over made-up ground");
    if (sight.findings()) {
        warnOf(sight.findings()->outOfSight, " out of sight");
    } else {
        parts << (sight.isPending() ? "Checking sight…" : "⚠ Sight from the launch point is not known");
    }
    return parts;
}

}  // namespace

QString figuresOf(const RouteEditor::Measured& measured, const LaunchSight& sight)
{
    const RouteProfile& profile = measured.profile;
    if (profile.runs.empty()) {
        return "⚠ The route is wholly off the terrain.";
    }

    QStringList parts{"Length " + distanceText(profile.length)};
    parts << (profile.clearance ? figuresOfFlight(measured, sight) : figuresOfWalk(profile));
    if (!profile.offTerrain.empty()) {
        parts << "⚠ " + lengthText(profile.offTerrainLength) + " off the terrain, and not checked";
    }

    // A line may break between two figures, but not within one.
    QString figures = parts.replaceInStrings(" ", QChar(QChar::Nbsp)).join("  ·  ");
    if (const qsizetype firstWarning = figures.indexOf("  ·  ⚠"); firstWarning >= 0) {
        figures = figures.first(firstWarning) + '\n' + figures.sliced(figures.indexOf("⚠"));
    }
    return measured.overPoints ? figures + "\n⚠ " + withSettingLabels(toQt(measured.overPoints->sentence())) : figures;
}

}  // namespace fellwalk
