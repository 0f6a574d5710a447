#include "core/io/base/input_file.h"

#include "core/io/base/archive.h"
#include "core/io/base/import.h"
#include "core/io/base/size_limits.h"
#include "core/support/large_pages.h"
#include "core/support/text.h"

#include <QFile>

namespace fellwalk {

std::uint64_t sizeOfFile(const std::filesystem::path& path)
{
    if (archiveOf(path)) {
        return sizeOfMember(path);
    }

    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        throw FileError(path, "there is no such file.");
    }
    if (std::filesystem::is_directory(status)) {
        throw FileError(path, "this is a folder, not a file.");
    }
    if (!error && !std::filesystem::is_regular_file(status)) {
        throw FileError(path, "this is a device or a pipe, not a file.");
    }

    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (error) {
        throw FileError(path, "it cannot be read: " + error.message() + ".");
    }
    return size;
}

std::string readBytes(const std::filesystem::path& path)
{
    const std::uint64_t size = sizeOfFile(path);
    if (size > maxParsedBytes) {
        throw FileError(path, formatCount(size) + " bytes is over the limit of " + formatCount(maxParsedBytes) +
                                  " for this kind of file.");
    }
    if (!archiveOf(path)) {
        return readBytes(path, 0, size);
    }

    // Asking for more takes the reader to the end, where the checksum is.
    std::string bytes = readMember(path, 0, size + 1);
    if (bytes.size() != size) {
        throw FileError(path, "it is not of the size that its archive says. Download it again, or unpack it.");
    }
    return bytes;
}

std::string readBytes(const std::filesystem::path& path, std::uint64_t offset, std::size_t count)
{
    if (archiveOf(path)) {
        return readMember(path, offset, count);
    }

    QFile file(path);
    if (file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) && file.seek(static_cast<qint64>(offset))) {
        std::string bytes;
        bytes.reserve(count);
        preferLargePages(std::as_writable_bytes(std::span(bytes.data(), count)));
        bytes.resize(count);
        const qint64 length = file.read(bytes.data(), static_cast<qint64>(count));
        if (length >= 0) {
            bytes.resize(static_cast<std::size_t>(length));
            return bytes;
        }
    }
    throw FileError(path, "it cannot be read: " + file.errorString().toStdString() + ".");
}

bool isHiddenName(std::string_view name)
{
    return name.empty() || name.starts_with('.') || name == "__MACOSX";
}

std::optional<std::filesystem::path> findCompanion(const std::filesystem::path& path, std::string_view extension)
{
    // A gz holds one file, so its companions are beside the gz.
    if (const std::filesystem::path gz = path.parent_path(); extensionOf(gz) == ".gz" && isFile(gz)) {
        return findCompanion(gz.parent_path() / path.filename(), extension);
    }

    const std::string lower(extension);
    for (const std::string& ending : {lower, QByteArray::fromStdString(lower).toUpper().toStdString()}) {
        for (std::filesystem::path companion : {path.parent_path() / path.stem(), path}) {
            companion += ending;
            if (isFile(companion)) {
                return companion;
            }
        }
    }
    return std::nullopt;
}

}  // namespace fellwalk
