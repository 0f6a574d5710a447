#include "core/io/base/output_file.h"

#include <QSaveFile>

namespace fellwalk {

void writeAtomically(const std::filesystem::path& path, std::string_view content)
{
    writeAtomicallyInPieces(path, [&](ByteSink write) { write(content); });
}

void writeAtomicallyInPieces(const std::filesystem::path& path, FunctionRef<void(ByteSink)> produce)
{
    refuseDeviceOrPipe(path);

    QSaveFile file(QString::fromStdString(toUtf8(path)));
    const auto check = [&](bool succeeded) {
        if (!succeeded) {
            throw FileError(path, "it cannot be written: " + file.errorString().toStdString() + ".");
        }
    };

    check(file.open(QIODevice::WriteOnly));
    produce([&](std::string_view piece) {
        check(piece.empty() || file.write(piece.data(), static_cast<qint64>(piece.size())) == std::ssize(piece));
    });

    check(file.flush() && file.commit());
}

void refuseDeviceOrPipe(const std::filesystem::path& output)
{
    std::error_code isMissing;
    if (std::filesystem::is_other(std::filesystem::status(output, isMissing))) {
        throw FileError(output, "this is a device or a pipe, and only files are written. Choose another name.");
    }
}

void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs)
{
    for (const std::filesystem::path& input : inputs) {
        std::error_code eitherIsMissing;
        if (std::filesystem::equivalent(output, input, eitherIsMissing)) {
            throw FileError(output, "this would overwrite a file that is being read. Choose another name.");
        }
    }
}

}  // namespace fellwalk
