#include "app/help.h"

#include "core/simulation/settings_table.h"
#include "core/support/text.h"

#include <algorithm>

namespace fellwalk {
namespace {

constexpr std::size_t helpColumn = 30;
constexpr std::size_t lineWidth = 100;

/// A term, and its help wrapped beside it or under it.
std::string entry(const std::string& term, std::string_view help)
{
    std::string text;
    std::string line = "  " + term;
    for (const std::string_view word : split(help, ' ')) {
        const bool isTermInTheWay = text.empty() && line.size() == term.size() + 2 && line.size() >= helpColumn;
        if (isTermInTheWay || line.size() + 1 + word.size() > lineWidth) {
            text += line + "\n";
            line.clear();
        }
        line.resize(std::max(line.size(), helpColumn), ' ');
        line += " " + std::string(word);
    }
    return text + line + "\n";
}

std::string flag(std::string_view name, std::string_view form)
{
    return "--" + std::string(name) + (form.empty() ? "" : " " + std::string(form));
}

std::string usage(const Command& command)
{
    const std::string name = command.name.empty() ? "" : std::string(command.name) + " ";
    return entry("fellwalk " + name + std::string(command.usage), command.help);
}

std::string settingsHelp()
{
    std::string text;
    std::optional<SettingGroup> group;
    for (const Setting& setting : settingsTable()) {
        if (setting.group != group) {
            group = setting.group;
            text += "\n" + std::string(titleOf(*group)) + ":\n";
        }
        const std::string initial = setting.read(Settings());
        const std::string suffix = initial.empty() ? "" : " [" + initial + "]";
        text += entry(flag(setting.name, setting.form), std::string(setting.help) + suffix);
    }
    return text;
}

}  // namespace

std::string helpFor(const Command& command)
{
    const bool isGeneral = command.name.empty();
    std::string text = isGeneral ? "Fellwalk: open any terrain file and be standing on it.\n\nUsage:\n" : "Usage:\n";
    for (const Command& listed : isGeneral ? commandsTable() : std::span(&command, 1)) {
        text += usage(listed);
    }
    text +=
        "\nSOURCE is a terrain file, a .fellwalk scene, --random SEED or --floor. x and y are map coordinates;\n"
        "heights and lengths are true metres. Exit status: 0 success, 1 unusable input, 2 a wrong call.\n\nOptions:\n";

    for (const Option& option : optionsTable()) {
        if (isGeneral || takes(command, option.name)) {
            text += entry(flag(option.name, option.form), option.help);
        }
    }
    return text + settingsHelp();
}

}  // namespace fellwalk
