#include "core/io/documents/geojson.h"
#include "core/io/documents/json_file.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::filesystem::path path = scratchPath("route.geojson");
    const auto read = [&](Import& /*import*/) {
        return fromGeoJson(parseJsonObject(cleanText(bytesOf(data, size)), path), path);
    };
    if (const std::optional<Route> route = readOrRefuse(path, read)) {
        require(fromGeoJson(toGeoJson(*route), path).tracks == route->tracks);
    }
    return 0;
}
