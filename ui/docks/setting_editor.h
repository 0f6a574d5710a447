#pragma once

#include "core/simulation/settings_table.h"

#include <QWidget>

namespace fellwalk {

/// The control for one setting. Values pass as the table's text, so an editor knows only its kind.
class SettingEditor : public QWidget {
    Q_OBJECT

public:
    /// Shows a value, and emits nothing. `sun` is the one that is shining.
    virtual void display(const QString& value, const Sun& sun) = 0;

signals:
    void edited(const QString& value);

protected:
    /// Lays out a control that stretches, and names it after the setting.
    void addControl(QWidget* control, const Setting& setting);
};

[[nodiscard]] SettingEditor* makeEditor(const Setting& setting);

}  // namespace fellwalk
