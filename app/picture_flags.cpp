#include "app/picture_flags.h"

#include "app/opened.h"
#include "core/flight/flight_markup.h"
#include "core/support/text.h"

namespace fellwalk {

std::optional<double> numberFlag(const Arguments& arguments, const std::string& name, const Interval& range)
{
    if (!arguments.has(name)) {
        return std::nullopt;
    }
    const std::optional<double> number = parseNumber(arguments.options.at(name));
    if (!number || !range.contains(*number)) {
        arguments.refuse(name, "a number from " + formatNumber(range.low) + " to " + formatNumber(range.high));
    }
    return number;
}

std::optional<double> lensFlag(const Arguments& arguments)
{
    if (arguments.has("lens") && arguments.sets("fov")) {
        throw UsageError("--lens and --fov both set the field of view. Give one of them.");
    }
    return numberFlag(arguments, "lens", lensRange);
}

void fitLens(const Arguments& arguments, Settings& settings)
{
    if (const std::optional<double> lens = lensFlag(arguments)) {
        settings.fov = fovOfLens(*lens, settings.size);
    }
}

PictureRequest pictureOf(const Arguments& arguments, const OpenedScene& opened, const World& world)
{
    PictureRequest request;
    request.detail = buildDetail(world.terrain());
    request.markup = markupOf(opened.scene.routes, world, flightLimitsOf(opened.scene.settings));
    request.lettering = {!arguments.has("no-labels"), arguments.has("compass"), arguments.has("caption")};
    request.place = world.terrain()->name;
    return request;
}

std::vector<NamedView> viewsFrom(std::span<const Viewpoint> viewpoints, const Arguments& arguments,
                                 const OpenedScene& opened)
{
    const Instant moment = now();
    std::vector<NamedView> views;
    for (const Viewpoint& viewpoint : viewpoints) {
        const Settings& scene = opened.scene.settings;
        Settings settings = settingsAt(viewpoint, scene);
        writeSettings(arguments.settings, settings);
        settings.size = scene.size;
        fitLens(arguments, settings);
        try {
            views.push_back(namedView(viewpoint.name, opened.world, settings, moment));
        } catch (const NoGroundError& error) {
            throw FileError(pathFromUtf8(opened.name()), error.what());
        }
    }
    return views;
}

}  // namespace fellwalk
