#pragma once

#include "core/simulation/snapshot.h"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>

namespace fellwalk {

/// A trace that is flushed row by row, so that it can be read while the window is open.
class TraceFile {
public:
    /// Throws FileError.
    explicit TraceFile(const std::filesystem::path& path);

    /// The time is real, and starts at the first row. Throws FileError.
    void add(const Snapshot& snapshot);

private:
    void write(std::string_view text);

    std::filesystem::path m_path;
    std::ofstream m_stream;
    std::optional<std::chrono::steady_clock::time_point> m_start;
};

}  // namespace fellwalk
