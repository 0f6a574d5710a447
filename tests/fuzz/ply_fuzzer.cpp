#include "core/io/mesh/readers.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    openOrRefuse(scratchPath("mesh.ply"),
                 [&](Import& import) { return terrainFromMesh(parsePly(bytesOf(data, size), import), import); });
    return 0;
}
