#pragma once

#include "core/io/base/file_error.h"
#include "core/support/function_ref.h"

#include <filesystem>
#include <span>
#include <string_view>

namespace fellwalk {

/// Writes beside `path` and then renames, so that a failure leaves the old file whole. Throws FileError, also if
/// `path` is a device or a pipe, or a link to one.
void writeAtomically(const std::filesystem::path& path, std::string_view content);

/// The same for content too large to hold at once: `produce` hands it over in pieces.
using ByteSink = FunctionRef<void(std::string_view)>;
void writeAtomicallyInPieces(const std::filesystem::path& path, FunctionRef<void(ByteSink)> produce);

/// Throws FileError for one, or for a link to one. A finished file would be renamed over it. Writing through is no
/// better, as a pipe that nobody reads blocks for ever.
void refuseDeviceOrPipe(const std::filesystem::path& output);

/// Throws FileError if `output` is one of `inputs`, under any name or link.
void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace fellwalk
