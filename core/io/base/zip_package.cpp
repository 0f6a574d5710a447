#include "core/io/base/zip_package.h"

#include "core/io/base/file_error.h"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <memory>

namespace fellwalk {
namespace {

/// False if no file has a rank.
bool goToBestPart(unzFile package, FunctionRef<int(const std::string&)> rankOf)
{
    int best = 0;
    unz64_file_pos place{};
    for (int status = unzGoToFirstFile(package); status == UNZ_OK; status = unzGoToNextFile(package)) {
        std::array<char, 1024> name{};
        unzGetCurrentFileInfo64(package, nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
        if (const int rank = rankOf(name.data()); rank > best) {
            best = rank;
            unzGetFilePos64(package, &place);
        }
    }
    return best > 0 && unzGoToFilePos64(package, &place) == UNZ_OK;
}

PackagePart readCurrentPart(unzFile package, std::size_t count)
{
    if (unzOpenCurrentFile(package) != UNZ_OK) {
        return {PackagePart::Status::Damaged};
    }

    // The memory grows with what there is, and not with what the archive claims.
    PackagePart part;
    std::array<char, 1U << 14U> piece{};
    int length = 1;
    while (length > 0 && part.bytes.size() < count) {
        const auto wanted = static_cast<unsigned>(std::min(piece.size(), count - part.bytes.size()));
        length = unzReadCurrentFile(package, piece.data(), wanted);
        part.bytes.append(piece.data(), static_cast<std::size_t>(std::max(length, 0)));
    }
    if (length < 0 || unzCloseCurrentFile(package) != UNZ_OK) {
        part.status = PackagePart::Status::Damaged;
    }
    return part;
}

}  // namespace

PackagePart readPackagePart(const std::filesystem::path& zip, FunctionRef<int(const std::string&)> rankOf,
                            std::size_t count)
{
    const std::unique_ptr<void, int (*)(unzFile)> package(unzOpen64(toUtf8(zip).c_str()), unzClose);
    if (!package) {
        return {PackagePart::Status::Damaged};
    }
    if (!goToBestPart(package.get(), rankOf)) {
        return {PackagePart::Status::Missing};
    }
    return readCurrentPart(package.get(), count);
}

}  // namespace fellwalk
