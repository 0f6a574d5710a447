#pragma once

#include "core/io/base/file_error.h"
#include "core/io/base/load_report.h"
#include "core/support/progress.h"

#include <initializer_list>

namespace fellwalk {

/// A heightmap's tile that is named like "isle_x0_y1.png", and the samples that it became.
struct NumberedTile {
    glm::ivec2 number{};
    glm::ivec2 first{};  ///< Its south-west sample.
    glm::ivec2 size{};
};

/// One file being opened: what its reader is given, and the report that it writes as it goes.
struct Import {
    std::filesystem::path path;
    ImportChoices choices;
    Progress progress;
    LoadReport report;
    bool isModel = false;     ///< A mesh is to stand on a terrain, and is not itself a landscape.
    bool isTile = false;      ///< It is one of several, so it may be a single row or column.
    bool mayPreview = false;  ///< The caller can read it again, so one that is slow to read may start as a preview.
    std::vector<NumberedTile> numberedTiles{};  ///< For masks that are cut in the same way.

    /// `setting` names the setting that changes the guess, or mends the fault.
    void assume(std::string sentence, std::string setting = {});
    void warn(std::string sentence, std::string setting = {});

    /// Notes settings that have an effect on this terrain.
    void offer(std::initializer_list<std::string_view> settings);

    /// Notes a file that the terrain depends on, or the archive that it is in.
    void watch(const std::filesystem::path& file);

    [[noreturn]] void refuse(const std::string& cause) const { throw FileError(path, cause); }
    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const { throw FileError(path, line, cause); }
};

/// For one of a terrain's several files. It can be cancelled through `progress`, but reports nothing to it.
[[nodiscard]] Import importOfTile(const std::filesystem::path& path, const ImportChoices& choices,
                                  const Progress& progress);

/// Words from a file, made fit for a message: in quotes, short, and with no control characters.
[[nodiscard]] std::string quote(std::string_view words);

/// Such as "1 sample" and "2,048 samples".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// Such as ".tif", whatever its case in the name.
[[nodiscard]] std::string extensionOf(const std::filesystem::path& path);

}  // namespace fellwalk
