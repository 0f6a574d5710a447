#include "app/commands.h"
#include "app/opened.h"
#include "app/result.h"
#include "core/analysis/sight_line.h"
#include "core/analysis/visibility.h"
#include "core/io/base/import.h"
#include "core/io/base/output_file.h"
#include "core/io/export.h"

#include <algorithm>

namespace fellwalk {
namespace {

ObjectPart partOf(const Arguments& arguments)
{
    const std::string part = arguments.has("part") ? arguments.options.at("part") : "tip";
    if (part != "tip" && part != "hub") {
        arguments.refuse("part", "tip or hub");
    }
    return part == "tip" ? ObjectPart::Tip : ObjectPart::Hub;
}

std::string whyNothingToSee(const World& world, const std::optional<std::string>& wanted)
{
    if (!wanted) {
        return "no model or shape that is shown stands on the terrain. Add one to a scene, or with --add.";
    }
    std::string names;
    for (const Layer& layer : world.layers()) {
        if (layer.spec.name() == *wanted) {
            return "the layer " + quote(*wanted) + " is hidden, or has no model or shape on the terrain.";
        }
        names += (names.empty() ? " It has " : ", ") + quote(layer.spec.name());
    }
    return "it has no layer called " + quote(*wanted) + "." + (names.empty() ? "" : names + ".");
}

}  // namespace

void runVisibility(const Arguments& arguments)
{
    const std::filesystem::path output = arguments.requiredPath("output");
    const ObjectPart part = partOf(arguments);
    const OpenedScene opened = openAndWarn(arguments);
    const World& world = *opened.world;
    if (world.surface()->isEndless()) {
        throw UsageError("the endless floor has no grid to hold a map of what is seen.");
    }
    refuseToOverwrite(output, opened.inputs());

    const Settings& settings = opened.scene.settings;
    const VisibilityRequest request{
        arguments.has("layer") ? std::optional(arguments.options.at("layer")) : std::nullopt, part, settings.eyeHeight,
        settings.range, dropPerSquareMetre(world.frame(), settings.curvature)};
    if (targetsOf(world, request).empty()) {
        throw FileError(pathFromUtf8(opened.name()), whyNothingToSee(world, request.layer));
    }

    const Viewshed counts = computeVisibility(world, request);
    exportViewshed(counts, world.frame(), output);
    if (counts.targetCount > Viewshed::mostCounted &&
        std::ranges::count(counts.samples, Sight{Viewshed::mostCounted}) > 0) {
        printWarning(toUtf8(output), "254 stands for 254 or more.");
    }
}

}  // namespace fellwalk
