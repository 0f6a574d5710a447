#include "core/io/grid/readers.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    openOrRefuse(saved("map.raw", data, size),
                 [&](Import& import) { return terrainFromGrid(readRawGrid(import), import); });
    openOrRefuse(saved("map.hgt", data, size),
                 [&](Import& import) { return terrainFromGrid(readHgt(import), import); });
    return 0;
}
