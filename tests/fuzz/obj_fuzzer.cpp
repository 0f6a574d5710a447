#include "core/io/mesh/readers.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    openOrRefuse(scratchPath("mesh.obj"), [&](Import& import) {
        return terrainFromMesh(parseObj(cleanText(bytesOf(data, size)), import), import);
    });
    return 0;
}
