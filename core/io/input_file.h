#pragma once

#include "core/io/file_error.h"

#include <cstdint>
#include <filesystem>
#include <string>

// Files are read, never mapped: a mapped file that an exporter truncates would end the process.

namespace fellwalk {

/// Throws FileError unless `path` is an ordinary file.
[[nodiscard]] std::uint64_t sizeOfFile(const std::filesystem::path& path);

/// The whole file. Throws FileError.
[[nodiscard]] std::string readBytes(const std::filesystem::path& path);

/// At most `count` bytes from `offset` on. Throws FileError.
[[nodiscard]] std::string readBytes(const std::filesystem::path& path, std::uint64_t offset, std::size_t count);

}  // namespace fellwalk
