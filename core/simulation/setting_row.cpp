#include "core/simulation/setting_row.h"

#include "core/simulation/settings_text.h"

#include <cctype>

namespace fellwalk::detail {
namespace {

std::string numberForm(std::string_view unit)
{
    if (unit.empty()) {
        return "N";
    }
    std::string form(unit == "°" ? "deg" : (unit == "×" ? "f" : unit));
    std::ranges::transform(form, form.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    return form;
}

std::string expectation(const Setting& setting)
{
    if (setting.name == "size") {
        return setting.form + ", up to " + formatCount(largestPicture) + " pixels a side";
    }
    if (setting.kind != SettingKind::Number && setting.kind != SettingKind::Integer) {
        return setting.form;
    }
    const std::string noun = setting.kind == SettingKind::Integer ? "a whole number" : "a number";
    return noun + " from " + formatNumber(setting.range.low) + " to " + formatNumber(setting.range.high);
}

}  // namespace

Setting describe(const RowText& text, SettingKind kind, const Interval& range, std::string_view unset)
{
    Setting setting;
    setting.name = text.name;
    setting.label = text.label;
    setting.help = text.help;
    setting.kind = kind;
    setting.range = range;
    setting.unset = unset;
    setting.form = text.accepts;

    if (kind == SettingKind::Switch) {
        setting.form = "on|off";
        setting.choices = {"off", "on"};
    } else if (kind == SettingKind::Choice) {
        setting.choices = split(text.accepts, '|');
    } else if (kind == SettingKind::Number || kind == SettingKind::Integer) {
        setting.unit = text.accepts;
        setting.form = numberForm(text.accepts);
    }
    return setting;
}

Setting bind(const Setting& about, std::unique_ptr<const MemberText> member)
{
    const std::shared_ptr<const MemberText> shared = std::move(member);
    Setting setting = about;
    setting.read = [=](const Settings& settings) { return shared->read(about, settings); };
    setting.write = [=](Settings& settings, std::string_view text) { shared->write(about, settings, text); };
    return setting;
}

void refuse(const Setting& setting, std::string_view text)
{
    const std::string orUnset = setting.unset.empty() ? "" : ", or " + std::string(setting.unset);
    throw SettingError(std::string(setting.name) + " cannot be \"" + std::string(text) + "\". It takes " +
                       expectation(setting) + orUnset + ".");
}

double numberFrom(const Setting& setting, std::string_view text)
{
    const std::optional<double> number = parseNumber(trimmed(text));
    if (!number || !setting.range.contains(*number) ||
        (setting.kind == SettingKind::Integer && *number != std::floor(*number))) {
        refuse(setting, text);
    }
    return *number;
}

std::size_t choiceFrom(const Setting& setting, std::string_view text)
{
    const auto choice = std::ranges::find(setting.choices, text);
    if (choice == setting.choices.end()) {
        refuse(setting, text);
    }
    return static_cast<std::size_t>(choice - setting.choices.begin());
}

}  // namespace fellwalk::detail
