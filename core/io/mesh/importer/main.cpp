// fellwalk-import reads one model with assimp, which can crash, hang or eat all memory on a damaged file, and hands it
// to Fellwalk. See messages.h.

#include "core/io/mesh/importer/model_files.h"
#include "core/io/mesh/importer/platform.h"
#include "core/io/mesh/importer/scene.h"
#include "core/io/mesh/importer/watchdog.h"
#include "core/support/text.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/LogStream.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace fellwalk::importer {
namespace {

/// Keeps the first message by which assimp admits that it left out part of a file, and went on.
class Losses final : public Assimp::LogStream {
public:
    void write(const char* message) override
    {
        constexpr std::array<std::string_view, 3> admissions{"out-of-range indices", "index is out of range",
                                                             "unexpected EOF"};
        const std::string_view text = message;
        const auto isInText = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
        if (m_first.empty() && std::ranges::any_of(admissions, isInText)) {
            m_first = trimmed(text.substr(text.find(':') + 1));
        }
    }

    [[nodiscard]] const std::string& first() const { return m_first; }

private:
    std::string m_first;
};

/// assimp's words, less the folder, which the message that they go into has named already.
std::string refusalFor(std::string fault, const Request& request)
{
    const std::string folder = toUtf8(pathFromUtf8(request.path).parent_path() / "");
    for (std::size_t at = fault.find(folder); at != std::string::npos; at = fault.find(folder, at)) {
        fault.erase(at, folder.size());
    }
    return "it is damaged, cut short or not what its name says (" + std::string(trimmed(fault)) + ").";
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
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    const aiScene* scene =
        importer.ReadFile(files->modelName(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                  aiProcess_GenUVCoords | aiProcess_TransformUVCoords);

    Reply reply;
    if (scene == nullptr || !losses->first().empty()) {
        reply.refusal = refusalFor(scene == nullptr ? importer.GetErrorString() : losses->first(), request);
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
    }
}
