#include "core/io/mesh/importer/model_files.h"

#include "core/io/mesh/importer/watchdog.h"
#include "core/support/text.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/StringComparison.h>

#include <algorithm>
#include <charconv>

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

/// As a URI has it, in which a space is %20.
std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    while (!text.empty()) {
        std::uint8_t code = 0;
        const bool isEscape = text.starts_with('%') && text.size() >= 3 &&
                              std::from_chars(&text[1], text.data() + 3, code, 16).ptr == text.data() + 3 && code != 0;
        decoded += isEscape ? static_cast<char>(code) : text.front();
        text.remove_prefix(isEscape ? 3 : 1);
    }
    return decoded;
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

std::optional<std::filesystem::path> ModelFiles::findCompanion(const char* name) const
{
    const std::filesystem::path written = pathFromUtf8(name).lexically_normal();
    const std::string decoded = percentDecoded(toUtf8(written.lexically_relative(m_folder)));
    for (const std::filesystem::path& path : {written, (m_folder / pathFromUtf8(decoded)).lexically_normal()}) {
        if (isCompanion(path) && isOrdinaryFile(path)) {
            return path;
        }
    }
    return std::nullopt;
}

bool ModelFiles::Exists(const char* name) const
{
    return name == m_modelName || findCompanion(name);
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/)
{
    if (name == m_modelName) {
        const std::string& content = m_request.content;
        return content.empty()
                   ? DefaultIOSystem::Open(m_request.path.c_str(), "rb")
                   : new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
    }

    const std::optional<std::filesystem::path> path = findCompanion(name);
    if (!path) {
        return nullptr;
    }
    if (m_companions.insert(toUtf8(*path)).second) {
        allowForFile(sizeOf(*path));
    }
    return DefaultIOSystem::Open(toUtf8(*path).c_str(), "rb");
}

}  // namespace fellwalk::importer
