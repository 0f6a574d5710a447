#include "core/io/mesh/importer/model_files.h"

#include "core/io/mesh/importer/watchdog.h"
#include "core/support/text.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/StringComparison.h>

#include <algorithm>

namespace fellwalk::importer {
namespace {

// Buffers, material libraries, skins and palettes, and the parts of which some formats' scenes are made.
constexpr std::string_view companionExtensions =
    ".bin .glbin .glbuf .mtl .mat .material .skeleton .xml .skin .shader .lmp "
    ".3d .3ds .b3d .dae .irrmesh .lwo .lxo .md2 .md3 .md5mesh .mdl .mesh .ms3d .obj .uc .x .x3d";

std::uint64_t sizeOf(const std::filesystem::path& path)
{
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    return error ? 0 : size;
}

bool isOrdinaryFile(const std::filesystem::path& path)
{
    std::error_code error;
    return std::filesystem::is_regular_file(path, error);
}

}  // namespace

ModelFiles::ModelFiles(const Request& request) : m_request(request)
{
    std::filesystem::path path = pathFromUtf8(request.path);
    allowForFile(sizeOf(path));
    m_folder = path.parent_path().lexically_normal();
    m_modelName = toUtf8(path.replace_extension(request.extension));
}

bool ModelFiles::isCompanion(const std::filesystem::path& path) const
{
    const std::string extension = toUtf8(path.extension());
    const auto isItsExtension = [&](std::string_view known) {
        return Assimp::ASSIMP_stricmp(std::string(known), extension) == 0;
    };
    const std::filesystem::path fromFolder = path.lexically_relative(m_folder);
    return !fromFolder.empty() && *fromFolder.begin() != ".." &&
           std::ranges::any_of(split(companionExtensions, ' '), isItsExtension);
}

bool ModelFiles::Exists(const char* name) const
{
    const std::filesystem::path path = pathFromUtf8(name).lexically_normal();
    return name == m_modelName || (isCompanion(path) && isOrdinaryFile(path));
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/)
{
    if (name == m_modelName) {
        const std::string& content = m_request.content;
        return content.empty()
                   ? DefaultIOSystem::Open(m_request.path.c_str(), "rb")
                   : new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

    const std::filesystem::path path = pathFromUtf8(name).lexically_normal();
    if (!isCompanion(path) || !isOrdinaryFile(path)) {
        return nullptr;
    }
    if (m_companions.insert(toUtf8(path)).second) {
        allowForFile(sizeOf(path));
    }
    return DefaultIOSystem::Open(toUtf8(path).c_str(), "rb");
}

}  // namespace fellwalk::importer
