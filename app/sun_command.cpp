#include "app/commands.h"
#include "app/opened.h"
#include "app/result.h"
#include "core/io/open/sun_request.h"
#include "core/support/text.h"

#include <QJsonArray>

namespace fellwalk {

void runSun(const Arguments& arguments)
{
    const OpenedScene opened = openAndWarn(arguments);
    const Settings& settings = opened.scene.settings;
    const Snapshot start = startSimulation(opened, DefaultHeading::North).snapshot();
    const Terrain& terrain = start.world->merged();
    if (!settings.location && !terrain.frame.centre) {
        printWarning(opened.name(),
                     "Its place on Earth is not known, so it is guessed from this computer's time zone. "
                     "Give --location LAT,LON.");
    }

    const glm::dvec3 eye(terrain.frame.toLocal(start.readout.point), start.readout.z);
    const SunDay day = computeSunDay(terrain, sunDayRequestFor(terrain.frame, settings, eye, now()));

    const auto spellOf = [](Instant from, Instant to) {
        return QJsonArray{QString::fromStdString(formatInstant(from)), QString::fromStdString(formatInstant(to))};
    };
    const GeoPoint& place = day.request.place;
    Result result;
    result.set("location", QJsonArray{place.latitude, place.longitude});
    result.say("Location", formatRounded(place.latitude, 5) + "," + formatRounded(place.longitude, 5));
    result.set("day", spellOf(day.path.front().instant, day.path.back().instant));

    QJsonArray spells;
    for (const SunSpell& spell : day.sunlit) {
        spells.append(spellOf(spell.from, spell.to));
        result.say("Sunlit", formatInstant(spell.from) + " to " + formatInstant(spell.to));
    }
    result.set("sunlit", spells);
    result.measure("hours", "In all", day.hours(), "hours");
    result.measure("hours_on_a_plain", "On a plain", day.hoursUp(), "hours");
    result.print(arguments.has("json"));
}

}  // namespace fellwalk
