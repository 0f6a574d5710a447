#pragma once

#include <QJsonObject>

#include <span>
#include <string>
#include <string_view>

namespace fellwalk {

/// On standard error. `subject` is the file that it is about, or else the program.
void printWarning(std::string_view subject, std::string_view sentence);

/// A command's result, built once and printed either for people or as JSON.
class Result {
public:
    /// Adds a key for JSON alone.
    void set(const QString& key, const QJsonValue& value);

    /// Adds a line for people alone.
    void say(std::string_view label, std::string_view text);

    /// Adds both, for a number with a unit.
    void measure(const QString& key, std::string_view label, double value, std::string_view unit);

    /// Prints each on standard error now, and lists them all in the JSON.
    void warn(std::string_view subject, std::span<const std::string> warnings);

    void print(bool asJson) const;

private:
    QJsonObject m_json;
    std::string m_text;
};

}  // namespace fellwalk
