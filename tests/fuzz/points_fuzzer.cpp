#include "core/io/points/points.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    openOrRefuse(scratchPath("points.csv"), [&](Import& import) {
        return terrainFromPoints(parsePointTable(cleanText(bytesOf(data, size)), import.path), import);
    });
    return 0;
}
