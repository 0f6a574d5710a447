#include "core/io/mesh/readers.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto check = [&](Import& import) { return plainStlText(cleanText(bytesOf(data, size)), import); };
    if (const std::optional<std::string> plain = readOrRefuse(scratchPath("mesh.stl"), check)) {
        require(plain->starts_with("solid\nfacet") && plain->ends_with("endsolid\n"));
    }
    return 0;
}
