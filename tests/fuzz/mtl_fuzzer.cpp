#include "core/io/mesh/materials.h"
#include "core/io/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    for (const auto& [name, entry] : parseMtl(cleanText(bytesOf(data, size)))) {
        const glm::vec3 colour = entry.colour.value_or(glm::vec3(0.0F));
        require(colour == glm::clamp(colour, 0.0F, 1.0F));
    }
    return 0;
}
