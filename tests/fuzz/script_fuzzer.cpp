#include "core/io/documents/script_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto read = [](Import& import) { return readScript(import.path); };
    for (const ScriptStep& step : readOrRefuse(saved("script.json", data, size), read).value_or(Script())) {
        require(step.seconds >= 0.0 && step.seconds < infinity && std::abs(step.input.forward) <= 1.0);
    }
    return 0;
}
