#include "core/io/mesh/dxf.h"

#include "core/io/text/words.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

constexpr std::string_view dxfSentinel{"AutoCAD Binary DXF\r\n\x1A\0", 22};

constexpr double dxfInch = 0.0254;
constexpr double dxfMillimetre = 0.001;
constexpr double dxfSurveyFoot = 1200.0 / 3937.0;

/// Metres, by the value of $INSUNITS. 0 stands for none, and for those from the gigametre to the parsec.
constexpr auto dxfUnits = std::to_array<double>({0.0,
                                                 dxfInch,
                                                 0.3048,
                                                 1609.344,
                                                 dxfMillimetre,
                                                 0.01,
                                                 1.0,
                                                 1000.0,
                                                 1e-6 * dxfInch,
                                                 1e-3 * dxfInch,
                                                 0.9144,
                                                 1e-10,
                                                 1e-9,
                                                 1e-6,
                                                 0.1,
                                                 10.0,
                                                 100.0,
                                                 0.0,
                                                 0.0,
                                                 0.0,
                                                 0.0,
                                                 dxfSurveyFoot,
                                                 dxfSurveyFoot / 12.0,
                                                 3.0 * dxfSurveyFoot,
                                                 5280.0 * dxfSurveyFoot});

enum class GroupType { Text, Real, Flag, Short, Long, Huge, Chunk };

struct GroupRange {
    int first;
    int last;
    GroupType type;
};

/// From the DXF reference's table of group codes. All others hold text.
constexpr auto groupRanges = std::to_array<GroupRange>({
    {10, 59, GroupType::Real},      {60, 79, GroupType::Short},    {90, 99, GroupType::Long},
    {110, 149, GroupType::Real},    {160, 169, GroupType::Huge},   {170, 179, GroupType::Short},
    {210, 239, GroupType::Real},    {270, 289, GroupType::Short},  {290, 299, GroupType::Flag},
    {310, 319, GroupType::Chunk},   {370, 389, GroupType::Short},  {400, 409, GroupType::Short},
    {420, 429, GroupType::Long},    {440, 459, GroupType::Long},   {460, 469, GroupType::Real},
    {1004, 1004, GroupType::Chunk}, {1010, 1059, GroupType::Real}, {1060, 1070, GroupType::Short},
    {1071, 1071, GroupType::Long},
});

GroupType typeOfGroup(int code)
{
    const auto range = std::ranges::find_if(
        groupRanges, [&](const GroupRange& each) { return each.first <= code && code <= each.last; });
    return range != groupRanges.end() ? range->type : GroupType::Text;
}

class BinaryGroups {
public:
    /// The first code is 0. From release 13 on it takes two bytes, and before that one.
    BinaryGroups(std::string_view bytes, const Import& import)
        : m_rest(bytes), m_hasWideCodes(bytes.size() > 1 && bytes[1] == '\0'), m_import(import)
    {
    }

    int takeCode()
    {
        constexpr int escape = 255;
        const int narrow = m_hasWideCodes ? escape : take<std::uint8_t>();
        return narrow == escape ? take<std::uint16_t>() : narrow;
    }

    std::string takeValue(int code)
    {
        switch (typeOfGroup(code)) {
        case GroupType::Real:
            return formatNumber(take<double>());
        case GroupType::Flag:
            return std::to_string(take<std::uint8_t>());
        case GroupType::Short:
            return std::to_string(take<std::int16_t>());
        case GroupType::Long:
            return std::to_string(take<std::int32_t>());
        case GroupType::Huge:
            return std::to_string(take<std::int64_t>());
        case GroupType::Chunk:
            takeBytes(take<std::uint8_t>());
            return {};
        case GroupType::Text:
            break;
        }

        std::string text(takeBytes(m_rest.find('\0')));
        takeBytes(1);
        std::ranges::replace_if(text, isBlank, ' ');
        return text;
    }

private:
    std::string_view takeBytes(std::size_t count)
    {
        if (count > m_rest.size()) {
            m_import.refuse("it is damaged or cut short: the drawing stops before its \"EOF\".");
        }
        const std::string_view bytes = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return bytes;
    }

    template <typename Number>
    Number take()
    {
        return qFromLittleEndian<Number>(takeBytes(sizeof(Number)).data());
    }

    std::string_view m_rest;
    bool m_hasWideCodes;
    const Import& m_import;
};

}  // namespace

bool isBinaryDxf(std::string_view head)
{
    return head.starts_with(dxfSentinel);
}

std::string textOfBinaryDxf(std::string_view bytes, const Import& import)
{
    BinaryGroups groups(bytes.substr(std::min(dxfSentinel.size(), bytes.size())), import);
    std::string text;
    for (bool isEnd = false; !isEnd;) {
        const int code = groups.takeCode();
        const std::string value = groups.takeValue(code);
        isEnd = code == 0 && value == "EOF";

        // assimp passes over a blank line, and would then take codes for values.
        text += std::to_string(code) + '\n' + (trimmed(value).empty() ? "0" : value) + '\n';
    }
    return text;
}

std::optional<double> unitOfDxf(std::string_view text)
{
    const std::string_view header = text.substr(0, text.find("ENDSEC"));
    std::string_view rest = header.substr(std::min(header.find("$INSUNITS"), header.size()));
    takeWord(rest);
    const double number = takeNumber(rest) == 70.0 ? takeNumber(rest).value_or(0.0) : 0.0;
    const double metres = number > 0.0 && number < dxfUnits.size() ? dxfUnits[static_cast<std::size_t>(number)] : 0.0;
    return metres > 0.0 ? std::optional(metres) : std::nullopt;
}

bool isTemplateUnit(double metres)
{
    return metres == dxfInch || metres == dxfMillimetre;
}

}  // namespace fellwalk
