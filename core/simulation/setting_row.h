#pragma once

#include "core/simulation/settings_table.h"
#include "core/simulation/settings_text.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <type_traits>
#include <utility>

// Turns a member of Settings and a few words about it into a row of the table.

namespace fellwalk {

/// What a row says about itself. `accepts` is, by the member's type: a number's unit, an enum's words in order with
/// bars between, or the form of a text.
struct RowText {
    std::string_view name;
    std::string_view label;
    std::string_view accepts;
    std::string_view help;
};

inline constexpr std::string_view automatic = "auto";

namespace detail {

template <typename Value>
struct Unwrapped {
    using Type = Value;
};

template <typename Value>
struct Unwrapped<std::optional<Value>> {
    using Type = Value;
};

template <typename Value>
constexpr SettingKind kindOf()
{
    if constexpr (std::is_same_v<Value, bool>) {
        return SettingKind::Switch;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return std::is_integral_v<Value> ? SettingKind::Integer : SettingKind::Number;
    } else if constexpr (std::is_enum_v<Value>) {
        return SettingKind::Choice;
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return SettingKind::File;
    } else {
        return std::is_same_v<Value, SunTime> ? SettingKind::Time : SettingKind::Text;
    }
}

/// A row with everything but `read` and `write`.
[[nodiscard]] Setting describe(const RowText& text, SettingKind kind, const Interval& range, std::string_view unset);

[[noreturn]] void refuse(const Setting& setting, std::string_view text);
[[nodiscard]] double numberFrom(const Setting& setting, std::string_view text);
[[nodiscard]] std::size_t choiceFrom(const Setting& setting, std::string_view text);

template <typename Value>
Value valueFrom(const Setting& setting, std::string_view text)
{
    if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
        return static_cast<Value>(choiceFrom(setting, text));
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return static_cast<Value>(numberFrom(setting, text));
    } else {
        Value value{};
        if (!parse(text, value)) {
            refuse(setting, text);
        }
        return value;
    }
}

template <typename Value>
std::string textOf(const Setting& setting, const Value& value)
{
    if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
        return std::string(setting.choices[static_cast<std::size_t>(value)]);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return formatNumber(value);
    } else {
        return format(value);
    }
}

template <typename Value>
std::string textOf(const Setting& setting, const std::optional<Value>& value)
{
    return value ? textOf(setting, *value) : std::string(setting.unset);
}

}  // namespace detail

/// A member of Settings, or of one of its parts.
template <typename Owner, typename Member, typename AnySettings>
auto& memberOf(AnySettings& settings, Member Owner::* member)
{
    if constexpr (std::is_same_v<Owner, MapLayers>) {
        return settings.map.*member;
    } else if constexpr (std::is_same_v<Owner, Placement>) {
        return settings.placement.*member;
    } else if constexpr (std::is_same_v<Owner, PointLook>) {
        return settings.points.*member;
    } else if constexpr (std::is_same_v<Owner, SplatChoices>) {
        return settings.import.splat.*member;
    } else if constexpr (std::is_same_v<Owner, ImportChoices>) {
        return settings.import.*member;
    } else {
        return settings.*member;
    }
}

namespace detail {

/// Passes one member of Settings to and from the text that `about` describes.
class MemberText {
public:
    virtual ~MemberText() = default;

    [[nodiscard]] virtual std::string read(const Setting& about, const Settings& settings) const = 0;
    virtual void write(const Setting& about, Settings& settings, std::string_view text) const = 0;
};

template <typename Owner, typename Member>
class TypedMemberText final : public MemberText {
public:
    using Value = typename Unwrapped<Member>::Type;
    static constexpr bool isOptional = !std::is_same_v<Value, Member>;

    explicit TypedMemberText(Member Owner::* member) : m_member(member) {}

    [[nodiscard]] std::string read(const Setting& about, const Settings& settings) const override
    {
        return textOf(about, memberOf(settings, m_member));
    }

    void write(const Setting& about, Settings& settings, std::string_view text) const override
    {
        const bool isUnset = isOptional && text == about.unset;
        memberOf(settings, m_member) = isUnset ? Member{} : valueFrom<Value>(about, text);
    }

private:
    Member Owner::* m_member;
};

/// Gives a row its `read` and `write`. It is no template, as a std::function for each type is slow to compile.
[[nodiscard]] Setting bind(const Setting& about, std::unique_ptr<const MemberText> member);

}  // namespace detail

/// `unset` is used only if the member is optional.
template <typename Owner, typename Member>
Setting row(Member Owner::* member, const RowText& text, const Interval& range = {}, std::string_view unset = automatic)
{
    using Text = detail::TypedMemberText<Owner, Member>;
    const SettingKind kind = detail::kindOf<typename Text::Value>();
    return detail::bind(detail::describe(text, kind, range, Text::isOptional ? unset : ""),
                        std::unique_ptr<const detail::MemberText>(new Text(member)));
}

}  // namespace fellwalk
