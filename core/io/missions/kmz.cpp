#include "core/io/base/import.h"
#include "core/io/base/input_file.h"
#include "core/io/base/zip_package.h"
#include "core/io/missions/kml.h"
#include "core/io/text/text_file.h"
#include "core/io/vector/vector_limits.h"
#include "core/support/text.h"

#include <algorithm>

namespace fellwalk {
namespace {

/// The higher, the likelier that a file in a KMZ is its document. Zero if it cannot be.
int rankOfKmzMember(std::string name)
{
    std::ranges::replace_if(name, [](char letter) { return static_cast<unsigned char>(letter) > 127; }, '_');
    const std::filesystem::path member = pathFromUtf8(lowerCase(name));
    if (isHiddenName(toUtf8(member.filename()))) {
        return 0;
    }
    if (member.filename() == "waylines.wpml") {
        return 4;
    }
    if (member.extension() != ".kml") {
        return 0;
    }
    if (member == "doc.kml") {
        return 3;
    }
    return member.has_parent_path() ? 1 : 2;
}

}  // namespace

std::string readKmzDocument(const std::filesystem::path& path)
{
    PackagePart part =
        readPackagePart(path, [](const std::string& name) { return rankOfKmzMember(name); }, maxKmlBytes + 1);
    if (part.status == PackagePart::Status::Damaged) {
        throw FileError(path, "this KMZ is damaged or cut short. Save or download it again.");
    }
    if (part.status == PackagePart::Status::Missing) {
        throw FileError(path, "it is a zip with no KML in it. Unpack it, and open the route's own file.");
    }
    if (part.bytes.size() > maxKmlBytes) {
        throw FileError(path, "it holds over " + counted(maxKmlBytes, "byte") +
                                  ", which is the limit for KML. Save the route by itself.");
    }
    return cleanText(std::move(part.bytes));
}

}  // namespace fellwalk
