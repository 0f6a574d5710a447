#pragma once

#include "core/support/function_ref.h"

#include <filesystem>
#include <string>

// A format that is a zip inside, such as KMZ or 3MF, is one document whatever its name. For a zip that stands for a
// folder, whose files GDAL must open too, see archive.h.

namespace fellwalk {

struct PackagePart {
    enum class Status { Read, Missing, Damaged };

    Status status = Status::Read;
    std::string bytes{};
};

/// At most `count` bytes of the first file whose name has the highest rank over zero. A file that is read to its end is
/// held to its checksum.
[[nodiscard]] PackagePart readPackagePart(const std::filesystem::path& zip, FunctionRef<int(const std::string&)> rankOf,
                                          std::size_t count);

}  // namespace fellwalk
