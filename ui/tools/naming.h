#pragma once

#include <QInputDialog>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace fellwalk {

/// Such as "Route 3".
template <typename Named>
[[nodiscard]] std::string unusedName(const std::string& kind, const std::vector<Named>& others)
{
    for (std::size_t number = others.size() + 1;; ++number) {
        std::string name = kind + " " + std::to_string(number);
        if (std::ranges::count(others, name, &Named::name) == 0) {
            return name;
        }
    }
}

/// None if the user gives up, or gives no name.
[[nodiscard]] inline std::optional<std::string> askForName(QWidget& parent, const QString& title,
                                                           const std::string& old)
{
    const QString name = QInputDialog::getText(&parent, title, "Name", QLineEdit::Normal, QString::fromStdString(old));
    return name.trimmed().isEmpty() ? std::nullopt : std::optional(name.trimmed().toStdString());
}

}  // namespace fellwalk
