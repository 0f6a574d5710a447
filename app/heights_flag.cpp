#include "app/heights_flag.h"

namespace fellwalk {

std::optional<AltitudeDatum> heightsFlag(const Arguments& arguments)
{
    if (!arguments.has("heights")) {
        return std::nullopt;
    }
    const std::string& name = arguments.options.at("heights");
    if (name == "sea") {
        return AltitudeDatum::Sea;
    }
    if (name != "takeoff" && name != "ground") {
        arguments.refuse("heights", "sea, takeoff or ground");
    }
    return name == "takeoff" ? AltitudeDatum::Takeoff : AltitudeDatum::Ground;
}

}  // namespace fellwalk
