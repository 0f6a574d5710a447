#include "core/io/grid/readers.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    openOrRefuse(scratchPath("grid.asc"), [&](Import& import) {
        return terrainFromGrid(parseAsciiGrid(cleanText(bytesOf(data, size)), import), import);
    });
    return 0;
}
