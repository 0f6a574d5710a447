#include "core/io/documents/gpx.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::filesystem::path path = scratchPath("route.gpx");
    const auto read = [&](Import& /*import*/) { return fromGpx(cleanText(bytesOf(data, size)), path); };
    if (const std::optional<Route> route = readOrRefuse(path, read)) {
        require(fromGpx(toGpx(*route), path).tracks == route->tracks);
    }
    return 0;
}
