#include "core/io/documents/scene_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace fellwalk;
using namespace fellwalk::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto read = [](Import& import) { return readScene(import.path); };
    if (const std::optional<Scene> scene = readOrRefuse(saved("scene.fellwalk", data, size), read)) {
        writeScene(*scene, scratchPath("again.fellwalk"));
        const Scene again = readScene(scratchPath("again.fellwalk"));
        require(again.viewpoints == scene->viewpoints && again.routes == scene->routes);
    }
    return 0;
}
