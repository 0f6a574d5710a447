#include "app/commands.h"
#include "app/opened.h"
#include "core/io/documents/script_file.h"
#include "core/simulation/trace_row.h"
#include "core/support/text.h"

#include <iostream>

namespace fellwalk {
namespace {

double frameRate(const Arguments& arguments)
{
    if (!arguments.has("fps")) {
        return 60.0;
    }
    const std::optional<double> rate = parseNumber(arguments.options.at("fps"));
    if (!rate || *rate <= 0.0 || *rate > 1e5) {
        arguments.refuse("fps", "a number above 0, up to 100000");
    }
    return *rate;
}

}  // namespace

void runReplay(const Arguments& arguments)
{
    const double rate = frameRate(arguments);
    ScriptPlayer player(readScript(arguments.requiredPath("script")));
    Simulation simulation = startSimulation(openAndWarn(arguments), DefaultHeading::North, now());

    std::cout << traceHeader << traceRow(0.0, simulation.snapshot());
    for (std::uint64_t frame = 1; !player.isFinished() && std::cout; ++frame) {
        // The steps' lengths may add up to a hair past a frame. That is no reason for one more.
        const double time = static_cast<double>(frame) / rate;
        player.playTo(time > player.duration() - 1e-9 ? player.duration() : time, simulation);
        std::cout << traceRow(player.time(), simulation.snapshot());
    }
}

}  // namespace fellwalk
