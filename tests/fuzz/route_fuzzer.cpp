#include "core/io/documents/route_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto read = [](Import& import) { return readRoute(import.path, Frame{}); };
    if (const std::optional<Route> route = readOrRefuse(saved("route.csv", data, size), read)) {
        writeRoute(*route, Frame{}, scratchPath("again.csv"));
        require(readRoute(scratchPath("again.csv"), Frame{}).tracks == route->tracks);
    }
    return 0;
}
