#include "render/materials/texture_cache.h"

#include "core/support/large_pages.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QSaveFile>

#include <optional>

namespace fellwalk {
namespace {

QString& textureFolder()
{
    static QString folder;
    return folder;
}

/// A file's first line. Another build may make other texels, so it writes the file again.
QByteArray stampOfProgram()
{
    const QFileInfo program(QCoreApplication::applicationFilePath());
    return QString("%1 %2\n").arg(program.size()).arg(program.lastModified().toMSecsSinceEpoch()).toLatin1();
}

std::optional<std::vector<Rgba>> readKeptTexels(const QString& path, std::size_t count)
{
    const QByteArray stamp = stampOfProgram();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.read(stamp.size()) != stamp) {
        return std::nullopt;
    }

    std::vector<Rgba> texels = largeVector<Rgba>(count);
    const qint64 bytes = std::ssize(std::as_bytes(std::span(texels)));
    const bool isWhole = file.read(reinterpret_cast<char*>(texels.data()), bytes) == bytes && file.atEnd();
    return isWhole ? std::optional(std::move(texels)) : std::nullopt;
}

void keepTexels(const QString& path, std::span<const Rgba> texels)
{
    QSaveFile file(path);
    if (QDir().mkpath(textureFolder()) && file.open(QIODevice::WriteOnly)) {
        file.write(stampOfProgram());
        file.write(reinterpret_cast<const char*>(texels.data()), std::ssize(std::as_bytes(texels)));
        file.commit();
    }
}

}  // namespace

void keepTexturesIn(const QString& folder)
{
    textureFolder() = folder;
}

std::vector<Rgba> cachedTexels(const QString& name, std::size_t count, FunctionRef<std::vector<Rgba>()> make)
{
    if (textureFolder().isEmpty()) {
        return make();
    }

    const QString path = textureFolder() + '/' + name + ".rgba";
    if (std::optional<std::vector<Rgba>> kept = readKeptTexels(path, count)) {
        return std::move(*kept);
    }
    std::vector<Rgba> made = make();
    keepTexels(path, made);
    return made;
}

}  // namespace fellwalk
