#include "ui/widgets/quantity.h"

#include "core/io/geo/map_units.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

struct Unit {
    std::string_view base;   ///< As the table of settings writes it.
    std::string_view names;  ///< In lower case, with bars between.
    double size;             ///< In the base unit.
};

constexpr double foot = metresPerFoot;
constexpr double mile = 5280.0 * foot;
constexpr double nauticalMile = 1852.0;
constexpr double hour = 3600.0;

constexpr std::array<Unit, 20> knownUnits{{
    {"m", "m|metre|metres|meter|meters", 1.0},
    {"m", "mm", 0.001},
    {"m", "cm", 0.01},
    {"m", "km", 1000.0},
    {"m", "in|inch|inches|\"|″", foot / 12.0},
    {"m", "ft|foot|feet|'|′", foot},
    {"m", "yd|yard|yards", 3.0 * foot},
    {"m", "mi|mile|miles", mile},
    {"m", "nmi", nauticalMile},
    {"m/s", "m/s", 1.0},
    {"m/s", "cm/s", 0.01},
    {"m/s", "km/s", 1000.0},
    {"m/s", "km/h|kmh|kph", 1000.0 / hour},
    {"m/s", "ft/s", foot},
    {"m/s", "mph|mi/h", mile / hour},
    {"m/s", "kn|kt|kts|knot|knots", nauticalMile / hour},
    {"°", "°|deg|degree|degrees", 1.0},
    {"°", "rad", 180.0 / std::numbers::pi},
    {"×", "×|x", 1.0},
    {"×", "%", 0.01},
}};

std::optional<double> sizeOfUnit(const QString& name, std::string_view base)
{
    const std::string wanted = name.toLower().toStdString();
    const auto unit = std::ranges::find_if(knownUnits, [&](const Unit& known) {
        return known.base == base && std::ranges::count(split(known.names, '|'), wanted) != 0;
    });
    return unit == knownUnits.end() ? std::nullopt : std::optional(unit->size);
}

/// A comma is a decimal point, unless it could as well part the thousands.
std::optional<double> typedNumber(QString digits)
{
    static const QRegularExpression thousands(R"(^[1-9]\d{0,2},\d{3}$)");
    return digits.contains(thousands) ? std::nullopt : parseNumber(digits.replace(',', '.').toStdString());
}

QString limitText(double limit)
{
    const bool isCount = limit == std::floor(limit);
    const std::string size =
        isCount ? formatCount(static_cast<std::uint64_t>(std::abs(limit))) : formatRounded(std::abs(limit), 9);
    return QString::fromStdString((limit < 0.0 ? "-" : "") + size);
}

}  // namespace

std::optional<double> parseQuantity(const QString& text, std::string_view unit)
{
    static const QRegularExpression term(R"(\G\s*([\d.,]+(?:[eE][-+]?\d+)?)\s*([^\d\s.,]*))");

    QString rest = text.simplified().replace(QChar(u'−'), '-');
    const double sign = rest.startsWith('-') ? -1.0 : 1.0;
    if (rest.startsWith('-') || rest.startsWith('+')) {
        rest.remove(0, 1);
    }

    // Terms add up, as feet and inches do, if each has a smaller unit than the one before.
    double sum = 0.0;
    std::optional<double> sizeBefore;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : term.globalMatch(rest)) {
        const bool isBare = match.captured(2).isEmpty() && match.capturedLength() == rest.size();
        const std::optional<double> number = typedNumber(match.captured(1));
        const std::optional<double> size = isBare ? 1.0 : sizeOfUnit(match.captured(2), unit);
        if (!number || !size || (sizeBefore && *size >= *sizeBefore)) {
            return std::nullopt;
        }
        sum += *number * *size;
        sizeBefore = size;
        end = match.capturedEnd();
    }
    return end > 0 && end == rest.size() ? std::optional(sign * sum) : std::nullopt;
}

QString quantityAdvice(double least, double most, std::string_view unit)
{
    constexpr double unbounded = 1e15;
    if (most > unbounded) {
        return "a number";
    }

    const QString range = "a number from " + limitText(least) + " to " + limitText(most);
    if (unit == "m") {
        return range + " m, or a length such as 180 cm or 6 ft";
    }
    if (unit == "m/s") {
        return range + " m/s, or a speed such as 5 km/h or 3 mph";
    }
    return range + QString::fromStdString(std::string(unit));
}

}  // namespace fellwalk
