#pragma once

#include "core/io/load.h"
#include "core/world/layer_spec.h"

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fellwalk {

/// A wrong call, as opposed to input that cannot be used.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A flag that is not a setting.
struct Option {
    std::string_view name;
    std::string_view form;  ///< Empty if it takes no value.
    std::string_view help;
};

[[nodiscard]] std::span<const Option> optionsTable();

/// A command line, with every setting's value checked.
struct Arguments {
    std::vector<std::string> words;  ///< What is not a flag: the command and the files.
    std::map<std::string, std::string, std::less<>> options;
    std::vector<std::pair<std::string, std::string>> settings;
    std::vector<LayerSpec> layers;  ///< One for each --add.

    [[nodiscard]] bool has(std::string_view option) const { return options.contains(option); }
    [[nodiscard]] bool sets(std::string_view setting) const;
    [[nodiscard]] std::optional<std::filesystem::path> path(std::string_view option) const;

    /// Throws UsageError if it was not given.
    [[nodiscard]] std::filesystem::path requiredPath(std::string_view option) const;

    /// Throws UsageError for the value that an option was given. `wanted` says what it takes, such as "tip or hub".
    [[noreturn]] void refuse(const std::string& option, const std::string& wanted) const;

    /// The first file among `words`, or --random or --floor. Throws UsageError if there is more than one of those.
    [[nodiscard]] std::optional<Source> source() const;

    /// The files after the first. Throws UsageError if the first looks like a mistyped command.
    [[nodiscard]] MoreFiles moreFiles() const;
};

/// Takes "--name value" and "--name=value". After "--", nothing is a flag. Throws UsageError.
[[nodiscard]] Arguments parseArguments(std::span<const std::string> words);

}  // namespace fellwalk
