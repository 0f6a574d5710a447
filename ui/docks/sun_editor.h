#pragma once

#include "ui/docks/setting_editor.h"

class QCheckBox;
class QDateEdit;
class QLabel;
class QSlider;
class QToolButton;

namespace fellwalk {

/// A date and a time of day, in the whole-hour zone of the terrain's longitude, so that noon is near the slider's
/// middle wherever the terrain and the user are.
class SunEditor : public SettingEditor {
    Q_OBJECT

public:
    SunEditor();

    void display(const QString& value, const Sun& sun) override;

private:
    void emitChosenTime();

    QDateEdit* m_date;
    QSlider* m_minute;
    QLabel* m_clock;
    QLabel* m_sun;
    QCheckBox* m_follow;
    QToolButton* m_daylight;
    int m_zoneHours = 0;
};

}  // namespace fellwalk
