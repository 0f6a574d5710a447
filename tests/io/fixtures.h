#pragma once

#include "core/io/load.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>

#include <algorithm>
#include <fstream>
#include <limits>

namespace fellwalk::testing {

/// A folder for the files that one test makes. It goes, with all that is in it, when this does.
class Folder {
public:
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const
    {
        return pathFromUtf8(m_folder.path().toStdString()) / pathFromUtf8(name);
    }

    /// Returns the file's path.
    std::filesystem::path write(std::string_view name, std::string_view content) const
    {
        std::filesystem::path path = *this / name;
        std::ofstream(path, std::ios::binary) << content;
        return path;
    }

    /// Writes the file of the data table's current row. See addFiles.
    std::filesystem::path writeFetched() const
    {
        QFETCH(QByteArray, content);
        return write(QTest::currentDataTag(), content.toStdString());
    }

private:
    QTemporaryDir m_folder;
};

struct NamedContent {
    const char* name = nullptr;
    std::string content;
};

/// A data table with a row for each file, under its name, in a column called "content".
inline void addFiles(std::initializer_list<NamedContent> files)
{
    QTest::addColumn<QByteArray>("content");
    for (const auto& [name, content] : files) {
        QTest::newRow(name) << QByteArray::fromStdString(content);
    }
}

inline std::string contentOf(const std::filesystem::path& path)
{
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline LoadedTerrain load(const std::filesystem::path& path, const ImportChoices& choices = {})
{
    return loadTerrain(path, choices);
}

/// Of the top surface at map coordinates. NaN where there is none.
inline double heightAt(const LoadedTerrain& loaded, const MapPoint& point)
{
    const Surface& surface = *loaded.terrain->surface;
    const std::optional<SurfacePoint> top = surface.topAt(loaded.terrain->frame.toLocal(point));
    return top ? surface.position(*top).z : std::numeric_limits<double>::quiet_NaN();
}

/// Whether one of the remarks is tied to `setting` and holds `words`.
inline bool says(const std::vector<Remark>& remarks, std::string_view setting, std::string_view words = {})
{
    return std::ranges::any_of(remarks, [&](const Remark& remark) {
        return remark.setting == setting && remark.text.find(words) != std::string::npos;
    });
}

/// Empty if opening `path` is refused with a message that names the file and holds `cause`.
inline QString faultInRefusal(const std::filesystem::path& path, std::string_view cause,
                              const ImportChoices& choices = {}, const Progress& progress = {})
{
    try {
        std::ignore = loadTerrain(path, choices, progress);
    } catch (const FileError& error) {
        const std::string_view message = error.what();
        const std::string name = toUtf8(path) + ": ";
        const bool isRight = message.starts_with(name) && message.find(cause, name.size()) != std::string_view::npos;
        return isRight ? QString() : "refused with: " + QString::fromUtf8(error.what());
    }
    return "it was opened";
}

}  // namespace fellwalk::testing

/// VERIFY_REFUSED(path, cause), to which choices and a Progress may be added.
#define VERIFY_REFUSED(...)                                                   \
    do {                                                                      \
        const QString fault = fellwalk::testing::faultInRefusal(__VA_ARGS__); \
        QVERIFY2(fault.isEmpty(), qPrintable(fault));                         \
    } while (false)
