// fellwalk-import reads one model with assimp, which can crash, hang or eat all memory on a damaged file, and hands it
// to Fellwalk. See messages.h.

#include "core/io/mesh/importer/conventions.h"
#include "core/io/mesh/importer/faults.h"
#include "core/io/mesh/importer/model_files.h"
#include "core/io/mesh/importer/platform.h"
#include "core/io/mesh/importer/scene.h"
#include "core/io/mesh/importer/watchdog.h"
#include "core/support/text.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

namespace fellwalk::importer {
namespace {

/// Null if it cannot be read.
const aiScene* readScene(Assimp::Importer& importer, const std::string& name)
{
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS, aiComponent_ANIMATIONS | aiComponent_BONEWEIGHTS |
                                                            aiComponent_CAMERAS | aiComponent_LIGHTS);

    // In two steps, so that a flaw in something that is no part of the ground does not fail the validation.
    if (importer.ReadFile(name, aiProcess_RemoveComponent) == nullptr) {
        return nullptr;
    }

    // Its step for texture transforms puts glTF's in the wrong place, so Painter applies those.
    const unsigned transform = isGltf(*importer.GetScene()) ? 0U : unsigned{aiProcess_TransformUVCoords};
    return importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | transform);
}

Reply answer(const Request& request)
{
    // assimp takes ownership of both.
    auto* losses = new Losses;
    auto* files = new ModelFiles(request);
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(losses, Assimp::Logger::Warn | Assimp::Logger::Err);

    Assimp::Importer importer;
    importer.SetIOHandler(files);
    const aiScene* scene = readScene(importer, files->modelName());

    Reply reply;
    if (scene == nullptr || !losses->first().empty()) {
        reply.refusal = causeOf(scene == nullptr ? importer.GetErrorString() : losses->first(),
                                pathFromUtf8(request.path).parent_path());
    } else {
        reply = flatten(*scene);
    }
    reply.companions.assign(files->companions().begin(), files->companions().end());
    return reply;
}

std::optional<Request> receive(std::string_view lengthArgument)
{
    const double length = parseNumber(lengthArgument).value_or(0.0);
    std::string bytes(static_cast<std::size_t>(std::clamp(length, 0.0, 1e12)), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stdin));
    return decodeRequest(bytes);
}

int run(std::string_view lengthArgument)
{
    std::FILE* output = takeOverStandardStreams();
    const std::optional<Request> request = receive(lengthArgument);
    if (!request || output == nullptr) {
        std::fputs("fellwalk-import is a part of Fellwalk, which runs it when it needs it.\n", stderr);
        return BadRequest;
    }

    endWithParent();
    allowForFile(request->content.size());
    endWhenOverAllowance();
    encode(answer(*request), [&](std::string_view bytes) { std::fwrite(bytes.data(), 1, bytes.size(), output); });
    return std::fflush(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace fellwalk::importer

/// The one argument is the request's length in bytes, since standard input stays open after it.
int main(int argc, char** argv)
{
    // An ordinary exit would wait for standard input, which a watchdog is reading.
    try {
        std::_Exit(fellwalk::importer::run(argc == 2 ? argv[1] : ""));
    } catch (const std::bad_alloc&) {
        std::_Exit(fellwalk::importer::OutOfMemory);
    } catch (const std::system_error&) {
        std::_Exit(fellwalk::importer::OutOfMemory);  // There was no room for a watchdog's stack.
    }
}
