#include "core/simulation/settings_text.h"

#include "core/support/text.h"
#include "core/world/engine_scale.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace fellwalk {
namespace {

constexpr std::array<std::string_view, 7> sampleTypeNames{"u8", "i16le", "i16be", "u16le", "u16be", "f32le", "f32be"};

/// Empty unless every piece is a number.
std::vector<double> numbersIn(std::string_view text, char separator = ',')
{
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, separator)) {
        const std::optional<double> number = parseNumber(piece);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

bool parseSize(std::string_view text, int largest, PixelSize& size)
{
    const std::vector<double> sides = numbersIn(text, text.find('X') == std::string_view::npos ? 'x' : 'X');
    const auto isValid = [&](double side) { return side >= 1.0 && side <= largest && side == std::floor(side); };
    if (sides.size() != 2 || !std::ranges::all_of(sides, isValid)) {
        return false;
    }
    size = {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
    return true;
}

std::string formatPair(double first, double second)
{
    return formatNumber(first) + "," + formatNumber(second);
}

}  // namespace

bool parse(std::string_view text, PixelSize& size)
{
    return parseSize(text, largestPicture, size);
}

bool parse(std::string_view text, RawShape& shape)
{
    const std::vector<std::string_view> pieces = split(text, ':');
    const auto name = std::ranges::find(sampleTypeNames, pieces.back());
    if (pieces.size() != 2 || name == sampleTypeNames.end()) {
        return false;
    }
    shape.type = static_cast<SampleType>(name - sampleTypeNames.begin());
    return parseSize(pieces.front(), std::numeric_limits<int>::max(), shape.size);
}

bool parse(std::string_view text, EngineScale& scale)
{
    const std::vector<std::string_view> pieces = split(text, ':');
    const auto terms = std::ranges::find(engineTable(), lowerCase(pieces.front()), &EngineTerms::name);
    if (pieces.size() != 2 || terms == engineTable().end()) {
        return false;
    }

    const std::vector<double> numbers = numbersIn(pieces.back());
    const std::size_t sizes = terms->fields.size() - 1;
    if (numbers.size() != sizes && numbers.size() != sizes + 1) {
        return false;
    }
    scale = {terms->engine, {}};
    std::ranges::copy(numbers, scale.numbers.begin());
    return std::ranges::all_of(std::span(numbers).first(sizes), [](double size) { return size >= 1e-4; }) &&
           std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= 1e9; });
}

bool parse(std::string_view text, Spot& spot)
{
    const std::vector<double> numbers = numbersIn(text);
    if (numbers.size() != 2 && numbers.size() != 3) {
        return false;
    }
    spot = {{numbers[0], numbers[1]}, numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
    return true;
}

bool parse(std::string_view text, GeoPoint& place)
{
    const std::vector<double> numbers = numbersIn(text);
    if (numbers.size() != 2) {
        return false;
    }
    place = {numbers[0], numbers[1]};
    return std::abs(place.latitude) <= 90.0 && std::abs(place.longitude) <= 360.0;
}

bool parse(std::string_view text, Interval& heights)
{
    const std::vector<double> numbers = numbersIn(text);
    if (numbers.size() != 2) {
        return false;
    }
    heights = {numbers[0], numbers[1]};
    return -1e9 <= heights.low && heights.low <= heights.high && heights.high <= 1e9;
}

bool parse(std::string_view text, glm::dvec2& cellSize)
{
    const std::vector<double> numbers = numbersIn(text);
    if (numbers.size() != 1 && numbers.size() != 2) {
        return false;
    }
    cellSize = {numbers.front(), numbers.back()};
    return std::ranges::all_of(numbers, [](double size) { return size >= 1e-4 && size <= 1e7; });
}

bool parse(std::string_view text, SunTime& time)
{
    if (text == "daylight" || text == "now") {
        time = {text == "now" ? SunTime::Kind::Now : SunTime::Kind::Daylight};
        return true;
    }
    const std::optional<Instant> instant = parseInstant(text);
    time = {SunTime::Kind::Fixed, instant.value_or(Instant())};
    return instant.has_value();
}

bool parse(std::string_view text, std::string& path)
{
    path = text;
    return true;
}

std::string format(const PixelSize& size)
{
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

std::string format(const RawShape& shape)
{
    return format(shape.size) + ":" + std::string(sampleTypeNames[static_cast<std::size_t>(shape.type)]);
}

std::string format(const EngineScale& scale)
{
    const EngineTerms& terms = termsOf(scale.engine);
    std::string text(terms.name);
    for (std::size_t field = 0; field < terms.fields.size(); ++field) {
        text += (field == 0 ? ':' : ',') + formatNumber(scale.numbers.at(field));
    }
    return text;
}

std::string format(const Spot& spot)
{
    const std::string place = formatPair(spot.point.x, spot.point.y);
    return spot.ceiling ? place + "," + formatNumber(*spot.ceiling) : place;
}

std::string format(const GeoPoint& place)
{
    return formatPair(place.latitude, place.longitude);
}

std::string format(const Interval& heights)
{
    return formatPair(heights.low, heights.high);
}

std::string format(const glm::dvec2& cellSize)
{
    return cellSize.x == cellSize.y ? formatNumber(cellSize.x) : formatPair(cellSize.x, cellSize.y);
}

std::string format(const SunTime& time)
{
    if (time.kind == SunTime::Kind::Fixed) {
        return formatInstant(time.instant);
    }
    return time.kind == SunTime::Kind::Now ? "now" : "daylight";
}

std::string format(const std::string& path)
{
    return path;
}

}  // namespace fellwalk
