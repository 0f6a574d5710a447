#pragma once

#include <QJsonObject>

#include <string>
#include <string_view>

namespace fellwalk {

/// A command's result, built once and printed either for people or as JSON.
class Result {
public:
    /// Adds a key for JSON alone.
    void set(const QString& key, const QJsonValue& value);

    /// Adds a line for people alone.
    void say(std::string_view label, std::string_view text);

    /// Adds both, for a number with a unit.
    void measure(const QString& key, std::string_view label, double value, std::string_view unit);

    void print(bool asJson) const;

private:
    QJsonObject m_json;
    std::string m_text;
};

}  // namespace fellwalk
