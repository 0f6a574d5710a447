#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fellwalk {

/// A path as UTF-8 text, and back, whatever the platform's own encoding.
[[nodiscard]] inline std::string toUtf8(const std::filesystem::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

[[nodiscard]] inline std::filesystem::path pathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

/// A file that cannot be read or written. The message is plain text: the file, the cause and, if any, the way out.
class FileError : public std::runtime_error {
public:
    FileError(const std::filesystem::path& path, const std::string& cause)
        : std::runtime_error(toUtf8(path) + ": " + cause)
    {
    }

    FileError(const std::filesystem::path& path, std::size_t line, const std::string& cause)
        : FileError(path, "line " + std::to_string(line) + ": " + cause)
    {
    }
};

/// Returns what `read` does. A failure of memory or of the file system, which names no file, becomes a FileError.
auto blamingFile(const std::filesystem::path& path, const auto& read)
{
    try {
        return read();
    } catch (const std::bad_alloc&) {
        throw FileError(path, "there is not enough memory to open it.");
    } catch (const std::filesystem::filesystem_error& failure) {
        throw FileError(path, "it cannot be read: " + failure.code().message() + ".");
    }
}

}  // namespace fellwalk
