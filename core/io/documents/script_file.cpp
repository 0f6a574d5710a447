#include "core/io/documents/script_file.h"

#include "core/io/documents/json_file.h"
#include "core/support/text.h"

#include <QJsonArray>

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

constexpr int scriptVersion = 1;
constexpr double longestStep = 1e7;  // seconds

struct InputKey {
    const char* name;
    double Input::* member;
    double limit;
};

constexpr std::array<InputKey, 6> inputKeys{{
    {"forward", &Input::forward, 1.0},
    {"right", &Input::right, 1.0},
    {"up", &Input::up, 1.0},
    {"yaw", &Input::yaw, 1e6},
    {"pitch", &Input::pitch, 1e6},
    {"roll", &Input::roll, 1e6},
}};

ScriptStep readStep(const QJsonObject& object, std::size_t number, const std::filesystem::path& path)
{
    const std::string where = "step " + std::to_string(number) + ": ";
    const auto numberAt = [&](const QString& key, double low, double high) {
        const double value = object[key].toDouble(std::nan(""));
        if (!(value >= low && value <= high)) {
            throw FileError(path, where + "\"" + key.toStdString() + "\" must be a number from " + formatNumber(low) +
                                      " to " + formatNumber(high) + ".");
        }
        return value;
    };

    ScriptStep step{numberAt("seconds", 0.0, longestStep), {}};
    for (const QString& key : object.keys()) {
        const auto known = std::ranges::find_if(inputKeys, [&](const InputKey& input) { return key == input.name; });
        if (known != inputKeys.end()) {
            step.input.*known->member = numberAt(key, -known->limit, known->limit);
        } else if (key != "seconds") {
            throw FileError(path, where + "\"" + key.toStdString() +
                                      "\" is not one of seconds, forward, right, up, yaw, pitch and roll.");
        }
    }
    return step;
}

}  // namespace

Script readScript(const std::filesystem::path& path)
{
    const QJsonObject object = readJsonObject(path);
    checkVersion(object, scriptVersion, "script", path);
    if (!object["steps"].isArray()) {
        throw FileError(path, "a script needs a list called \"steps\".");
    }

    Script script;
    for (const auto& step : object["steps"].toArray()) {
        script.push_back(readStep(step.toObject(), script.size() + 1, path));
    }
    return script;
}

}  // namespace fellwalk
