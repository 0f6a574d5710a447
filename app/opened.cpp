#include "app/opened.h"

#include "app/result.h"

namespace fellwalk {

OpenedScene open(const Arguments& arguments)
{
    const std::optional<Source> source = arguments.source();
    if (!source) {
        throw UsageError("give a terrain: a file, a scene, --random SEED or --floor.");
    }
    OpenRequest request = requestFor(*source, arguments.settings, {}, arguments.moreFiles());
    request.scene.layers.insert(request.scene.layers.end(), arguments.layers.begin(), arguments.layers.end());
    return openScene(std::move(request));
}

OpenedScene openAndWarn(const Arguments& arguments)
{
    OpenedScene opened = open(arguments);
    for (const Remark& warning : opened.report.warnings) {
        printWarning(opened.name(), warning.text);
    }
    return opened;
}

}  // namespace fellwalk
