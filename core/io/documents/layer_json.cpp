#include "core/io/documents/layer_json.h"

#include "core/io/base/import.h"
#include "core/io/base/size_limits.h"
#include "core/simulation/settings_table.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace fellwalk {
namespace {

/// Takes keys out of a layer's object, so that those left over are known.
class LayerKeys {
public:
    explicit LayerKeys(QJsonObject object) : m_object(std::move(object)) {}

    [[nodiscard]] const QJsonObject& rest() const { return m_object; }
    [[nodiscard]] QJsonValue peek(const char* key) const { return m_object[key]; }

    /// A null is as good as no key.
    QJsonValue take(const char* key)
    {
        const QJsonValue value = m_object.take(key);
        return value.isNull() ? QJsonValue(QJsonValue::Undefined) : value;
    }

    std::string text(const char* key) { return take(key, QJsonValue::String, "text").toString().toStdString(); }
    bool isOn(const char* key) { return take(key, QJsonValue::Bool, "true or false").toBool(true); }

    std::optional<double> number(const char* key, const Interval& range)
    {
        const std::string wanted =
            "a number from " + formatRounded(range.low, 3) + " to " + formatRounded(range.high, 3);
        const QJsonValue value = take(key, QJsonValue::Double, wanted);
        if (value.isDouble() && !range.contains(value.toDouble())) {
            refuse(key, wanted);
        }
        return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
    }

    [[noreturn]] static void refuse(const char* key, const std::string& wanted)
    {
        throw SettingError(quote(key) + " should be " + wanted + ".");
    }

private:
    QJsonValue take(const char* key, QJsonValue::Type type, const std::string& wanted)
    {
        const QJsonValue value = take(key);
        if (!value.isUndefined() && value.type() != type) {
            refuse(key, wanted);
        }
        return value;
    }

    QJsonObject m_object;
};

std::vector<MapPoint> placesFrom(const QJsonValue& value)
{
    constexpr const char* wanted = "[x, y], or a list of them";
    if (!value.isArray() && !value.isUndefined()) {
        LayerKeys::refuse("at", wanted);
    }

    QJsonArray list = value.toArray();
    if (value[0].isDouble()) {
        list = QJsonArray();
        list.append(value);
    }
    std::vector<MapPoint> places;
    for (const auto& entry : std::as_const(list)) {
        const QJsonArray pair = entry.toArray();
        const MapPoint place{pair.at(0).toDouble(infinity), pair.at(1).toDouble(infinity)};
        if (pair.size() != 2 || std::abs(place.x) + std::abs(place.y) > maxCoordinate) {
            LayerKeys::refuse("at", wanted);
        }
        places.push_back(place);
    }
    return places;
}

std::optional<BuiltInShape> shapeFrom(const std::string& name)
{
    if (name.empty()) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(shapeNames, lowerCase(name));
    if (found == shapeNames.end()) {
        LayerKeys::refuse("shape", "mast, turbine, house, tree or person, and not " + quote(name));
    }
    return static_cast<BuiltInShape>(found - shapeNames.begin());
}

LayerPlacement placementFrom(LayerKeys& keys)
{
    constexpr Interval sizes{leastObjectHeight, mostObjectHeight};

    LayerPlacement placement;
    placement.at = placesFrom(keys.take("at"));
    placement.heading = keys.number("heading", {-1e6, 1e6}).value_or(0.0);
    placement.above = keys.number("above", {-1e6, 1e6}).value_or(0.0);
    placement.shape = shapeFrom(keys.text("shape"));
    if (keys.peek("height").isString()) {
        placement.heightAttribute = keys.text("height");
        placement.height = keys.number("default-height", sizes);
    } else {
        placement.height = keys.number("height", sizes);
    }
    placement.hubHeight = keys.number("hub-height", sizes);
    placement.rotorDiameter = keys.number("rotor-diameter", sizes);
    placement.label = keys.text("label");
    return placement;
}

/// Any setting that says how a file is read may be a key of a layer.
ImportChoices importFrom(const QJsonObject& object)
{
    Settings settings;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        const Setting* setting = findSetting(entry.key().toStdString());
        if (setting == nullptr || setting->group != SettingGroup::Import || setting->kind == SettingKind::File) {
            throw SettingError("there is no key called " + quote(entry.key().toStdString()) + ".");
        }
        const QJsonValue value = entry.value();
        setting->write(settings, value.isDouble() ? formatNumber(value.toDouble()) : value.toString().toStdString());
    }
    return settings.import;
}

void addImport(const ImportChoices& choices, QJsonObject& object)
{
    Settings settings;
    settings.import = choices;
    for (const Setting* setting : differingSettings(settings, {})) {
        if (setting->group == SettingGroup::Import && setting->kind != SettingKind::File) {
            const std::string text = setting->read(settings);
            const std::optional<double> number =
                setting->kind == SettingKind::Number ? parseNumber(text) : std::nullopt;
            object[QString::fromUtf8(setting->name)] = number ? QJsonValue(*number) : QString::fromStdString(text);
        }
    }
}

}  // namespace

QJsonObject toJson(const LayerSpec& layer)
{
    QJsonObject object;
    const auto addText = [&](const char* key, std::string_view text) {
        if (!text.empty()) {
            object[key] = QString::fromUtf8(QByteArrayView(text));
        }
    };
    const auto addNumber = [&](const char* key, std::optional<double> number) {
        if (number.value_or(0.0) != 0.0) {
            object[key] = *number;
        }
    };

    const LayerPlacement& placement = layer.placement;
    QJsonArray places;
    for (const MapPoint& point : placement.at) {
        places.append(QJsonArray{point.x, point.y});
    }
    if (!places.isEmpty()) {
        object["at"] = places.size() == 1 ? places.at(0) : QJsonValue(places);
    }
    addText("file", toUtf8(layer.source.file.generic_u8string()));
    addText("shape", placement.shape ? shapeNames[static_cast<std::size_t>(*placement.shape)] : "");
    addNumber("heading", placement.heading);
    addNumber("above", placement.above);
    addText("height", placement.heightAttribute);
    addNumber(placement.heightAttribute.empty() ? "height" : "default-height", placement.height);
    addNumber("hub-height", placement.hubHeight);
    addNumber("rotor-diameter", placement.rotorDiameter);
    addText("label", placement.label);

    addText("name", layer.style.name);
    if (layer.style.colour) {
        object["colour"] = toJson(*layer.style.colour);
    }
    for (const auto& [key, isOn] :
         {std::pair("visible", layer.style.isVisible), std::pair("solid", layer.style.isSolid)}) {
        if (!isOn) {
            object[key] = false;
        }
    }
    addText("crs", layer.source.import.crs);
    addImport(layer.source.import, object);
    return object;
}

LayerSpec layerFromJson(const QJsonValue& value)
{
    LayerKeys keys(value.toObject());
    LayerSpec layer;
    layer.source.file = pathFromUtf8(keys.text("file"));
    layer.placement = placementFrom(keys);
    layer.style = {keys.text("name"), colourFromJson(keys.take("colour")), keys.isOn("visible"), keys.isOn("solid")};
    const std::string crs = keys.text("crs");
    layer.source.import = importFrom(keys.rest());
    layer.source.import.crs = crs;
    if (layer.source.file.empty() && !layer.placement.shape) {
        throw SettingError(R"(it should give a "file" or a "shape".)");
    }
    return layer;
}

QString toJson(const Rgba& colour)
{
    return QString::asprintf("#%02x%02x%02x", colour.r, colour.g, colour.b);
}

std::optional<Rgba> colourFromJson(const QJsonValue& value)
{
    if (value.isUndefined()) {
        return std::nullopt;
    }
    static const QRegularExpression form(QStringLiteral(R"(\A#[[:xdigit:]]{6}\z)"));
    if (!form.match(value.toString()).hasMatch()) {
        LayerKeys::refuse("colour", R"(such as "#ff8000")");
    }
    const unsigned bits = value.toString().mid(1).toUInt(nullptr, 16);
    return Rgba(bits >> 16U, bits >> 8U & 255U, bits & 255U, 255);
}

}  // namespace fellwalk
