#include "app/opened.h"

#include "core/simulation/settings_table.h"

#include <iostream>

namespace fellwalk {

Simulation Opened::start() const
{
    try {
        return {terrain, scene.settings, now()};
    } catch (const NoGroundError& error) {
        throw FileError(pathFromUtf8(name), error.what());
    }
}

Opened open(const Arguments& arguments)
{
    const std::optional<Source> source = arguments.source();
    if (!source) {
        throw UsageError("give a terrain: a file, a scene, --random SEED or --floor.");
    }

    Opened opened;
    opened.scene.source = *source;
    const auto* file = std::get_if<std::filesystem::path>(&*source);
    if (file != nullptr && isSceneFile(*file)) {
        opened.scene = readScene(*file);
    }
    for (const auto& [name, value] : arguments.settings) {
        findSetting(name)->write(opened.scene.settings, value);
    }

    LoadedTerrain loaded = loadTerrain(opened.scene.source, opened.scene.settings.import);
    opened.terrain = std::move(loaded.terrain);
    opened.report = std::move(loaded.report);
    opened.name = file != nullptr ? toUtf8(*file) : opened.terrain->name;
    opened.inputs = opened.report.files;
    if (file != nullptr) {
        opened.inputs.push_back(*file);
    }
    return opened;
}

Opened openAndWarn(const Arguments& arguments)
{
    Opened opened = open(arguments);
    for (const Remark& warning : opened.report.warnings) {
        std::cerr << opened.name << ": warning: " << warning.text << '\n';
    }
    return opened;
}

Instant now()
{
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace fellwalk
