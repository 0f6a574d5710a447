#include "core/io/mesh/importer/faults.h"

#include "core/io/base/file_error.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace fellwalk::importer {
namespace {

// Parts of the warnings of assimp's many readers that bear on faces and vertices. Its other warnings do not.
constexpr auto admissions = std::to_array<std::string_view>({
    "nexpected EOF",
    "nexpected end of file",
    "out-of-range indices",
    "ertex index is out of range",
    "ertex index out of range",
    "ertex index overflow",
    "polygon index is out of range",
    "face record, index is out of range",
    "Invalid vertex reference",
    "in the header is incorrect",
    "Chunk overflow",
    "Failed to read external file",
    "Unable to load external file",
});

bool holds(std::string_view text, std::string_view words)
{
    return text.find(words) != std::string_view::npos;
}

}  // namespace

void Losses::write(const char* message)
{
    // It starts with its level and its thread, as in "Warn,  T0: ".
    const std::string_view text = message;

    // The AC3D reader says this of a texture's name with no quotes too. If the file has really ended, it says so again.
    const bool isOfName = holds(text, "EOF/EOL in string");
    if (m_first.empty() && !isOfName &&
        std::ranges::any_of(admissions, [&](std::string_view words) { return holds(text, words); })) {
        m_first = text.substr(text.find(':') + 1);
    }
}

std::string causeOf(std::string fault, const std::filesystem::path& folder)
{
    const std::string prefix = toUtf8(folder / "");
    if (const std::size_t at = fault.find(prefix); at != std::string::npos) {
        fault.erase(at, prefix.size());
    }

    if (holds(fault, "No suitable reader")) {
        return "it is cut short, not what its name says, or of a version that Fellwalk does not read.";
    }
    const std::string detail = " (" + std::string(trimmed(fault)) + ").";
    if (holds(fault, "could not open referenced file")) {
        return "it needs a buffer that is missing, or is not a .bin file within its own folder" + detail;
    }
    return "it is damaged, cut short, or of a version that Fellwalk does not read" + detail;
}

}  // namespace fellwalk::importer
