#include "app/result.h"

#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <iostream>

namespace fellwalk {

void printWarning(std::string_view subject, std::string_view sentence)
{
    std::cerr << subject << ": warning: " << sentence << '\n';
}

void Result::set(const QString& key, const QJsonValue& value)
{
    m_json[key] = value;
}

void Result::say(std::string_view label, std::string_view text)
{
    constexpr std::size_t labelWidth = 16;
    std::string line = std::string(label) + ":";
    line.resize(std::max(line.size(), labelWidth), ' ');
    line += " " + std::string(text);

    // Names come from files, and must not be able to steer a terminal.
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    m_text += line + "\n";
}

void Result::measure(const QString& key, std::string_view label, double value, std::string_view unit)
{
    set(key, value);
    say(label, formatRounded(value, 3) + " " + std::string(unit));
}

void Result::warn(std::string_view subject, std::span<const std::string> warnings)
{
    QJsonArray listed;
    for (const std::string& warning : warnings) {
        listed.append(QString::fromStdString(warning));
        printWarning(subject, warning);
    }
    set("warnings", listed);
}

void Result::print(bool asJson) const
{
    std::cout << (asJson ? QJsonDocument(m_json).toJson().toStdString() : m_text);
}

}  // namespace fellwalk
