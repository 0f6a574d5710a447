#include "core/io/media/staging.h"

#include "core/io/base/output_file.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <vector>

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& output)
{
    std::error_code error;
    fs::path path = fs::weakly_canonical(fs::absolute(output), error);
    if (error) {
        throw FileError(output, "it cannot be written: " + error.message() + ".");
    }
    return path;
}

fs::path replaceableFile(const fs::path& output)
{
    fs::path path = resolved(output);
    const QFileInfo file(QString::fromStdString(toUtf8(path)));
    if (file.isDir()) {
        throw FileError(output, "this is a folder. Choose another name.");
    }
    refuseDeviceOrPipe(output);
    if (file.exists() && !file.isWritable()) {
        throw FileError(output, "it cannot be written: it is read-only.");
    }
    return path;
}

/// The folder, or else the nearest one over it that is there.
fs::path nearestFolder(const fs::path& folder)
{
    std::error_code error;
    fs::path path = resolved(folder);
    while (!fs::exists(path, error) && path.has_relative_path()) {
        path = path.parent_path();
    }
    if (!fs::is_directory(path, error)) {
        throw FileError(folder,
                        "a folder is needed, and " + toUtf8(path.filename()) + " is a file. Choose another name.");
    }
    return path;
}

}  // namespace

StagingFolder::StagingFolder(const fs::path& within, fs::path output)
    : m_output(std::move(output)),
      m_folder(std::make_unique<QTemporaryDir>(QString::fromStdString(toUtf8(within / ".fellwalk-XXXXXX"))))
{
    if (!m_folder->isValid()) {
        throw FileError(m_output, "it cannot be written: " + m_folder->errorString().toStdString() + ".");
    }
}

StagingFolder::~StagingFolder() = default;

fs::path StagingFolder::operator/(const fs::path& name) const
{
    return pathFromUtf8(m_folder->path().toStdString()) / name;
}

void StagingFolder::moveOut(const fs::path& name, const fs::path& to) const
{
    std::error_code error;
    if (const fs::file_status old = fs::status(to, error); fs::is_regular_file(old)) {
        fs::permissions(*this / name, old.permissions(), error);
    }
    fs::rename(*this / name, to, error);
    if (error) {
        throw FileError(m_output, "it cannot be written: " + error.message() + ".");
    }
}

StagedFile::StagedFile(const fs::path& output)
    : m_output(output), m_target(replaceableFile(output)), m_staging(m_target.parent_path(), output)
{
}

fs::path StagedFile::path() const
{
    return m_staging / m_target.filename();
}

void StagedFile::commit() const
{
    m_staging.moveOut(m_target.filename(), m_target);
}

StagedFiles::StagedFiles(const fs::path& folder) : m_folder(folder), m_staging(nearestFolder(folder), folder) {}

void StagedFiles::commit() const
{
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(m_staging / "")) {
        names.push_back(entry.path().filename());
        replaceableFile(m_folder / names.back());
    }

    std::error_code error;
    fs::create_directories(m_folder, error);
    if (error) {
        throw FileError(m_folder, "this folder cannot be made: " + error.message() + ".");
    }
    for (const fs::path& name : names) {
        m_staging.moveOut(name, m_folder / name);
    }
}

}  // namespace fellwalk
