#include "ui/document/settings_model.h"

#include "core/simulation/placement.h"
#include "ui/document/preferences.h"
#include "ui/document/viewer.h"
#include "ui/widgets/display_text.h"

#include <QUndoStack>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

constexpr double speedPerStep = 1.25;
constexpr Interval steppedSpeeds{0.01, 1e7};  // metres per second

// A wheel has no press and release, so all its notches in a row are one gesture. Presses are counted from 1.
constexpr std::uint64_t speedGesture = 0;

/// To three figures, so that the dock shows a tidy number.
double tidy(double value)
{
    return QString::number(value, 'g', 3).toDouble();
}

/// The viewer has moved on since, and the window may have another size.
bool isLeftByUndo(const Setting& setting)
{
    return setting.group == SettingGroup::Place || setting.name == "size";
}

}  // namespace

bool isNavigation(const Setting& setting)
{
    return isLeftByUndo(setting) || setting.name == "mode" || setting.name == "camera";
}

/// A change that has been made already. It puts back only the settings that it changed.
class SettingsModel::Command : public QUndoCommand {
public:
    Command(SettingsModel& model, std::vector<const Setting*> rows, State before, std::optional<std::uint64_t> gesture)
        : m_model(model),
          m_rows(std::move(rows)),
          m_before(std::move(before)),
          m_after(model.state()),
          m_gesture(gesture)
    {
    }

    void undo() override { m_model.restore(m_rows, m_before); }

    void redo() override
    {
        if (std::exchange(m_isPushed, true)) {
            m_model.restore(m_rows, m_after);
        }
    }

    [[nodiscard]] int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = *static_cast<const Command*>(other);
        if (!m_gesture || next.m_gesture != m_gesture || next.m_rows != m_rows) {
            return false;
        }
        m_after = next.m_after;
        return true;
    }

    /// Whether all that it changed is as it was before.
    [[nodiscard]] bool isUndoneIn(const Settings& settings) const
    {
        return std::ranges::all_of(
            m_rows, [&](const Setting* row) { return row->read(settings) == row->read(m_before.settings); });
    }

private:
    SettingsModel& m_model;
    std::vector<const Setting*> m_rows;
    State m_before;
    State m_after;
    std::optional<std::uint64_t> m_gesture;
    bool m_isPushed = false;
};

SettingsModel::SettingsModel(Viewer& viewer, QUndoStack& undoStack)
    : m_viewer(viewer), m_undoStack(undoStack), m_preferences(viewer.settings())
{
}

void SettingsModel::change(Edit edit)
{
    changeAsStep(edit, m_gestures.current());
}

void SettingsModel::set(std::string_view name, std::string_view value)
{
    change([&](Settings& settings) { findSetting(name)->write(settings, value); });
}

void SettingsModel::changeForNow(Edit edit)
{
    try {
        Settings settings = m_viewer.settings();
        edit(settings);
        apply(settings);
    } catch (const SettingError& error) {
        emit refused(error.what());
    } catch (const NoGroundError& error) {
        emit refused(error.what());
    }

    // After a refusal, this puts the old value back in its control.
    emit changed();
}

void SettingsModel::reset()
{
    const State before = state();
    changeForNow([](Settings& settings) {
        const auto isReset = [](const Setting& row) { return !isLeftByUndo(row) && row.group != SettingGroup::Import; };
        copySettings({}, settings, isReset);
    });
    m_preferences = {};
    forgetPreferences();
    record(before, "Reset Settings", std::nullopt);
}

void SettingsModel::stepSpeed(double steps)
{
    if (!m_viewer.isStarted() || steps == 0.0) {
        return;
    }

    const double wanted = m_viewer.snapshot().readout.setSpeed * std::pow(speedPerStep, steps);
    const double speed = tidy(std::clamp(wanted, steppedSpeeds.low, steppedSpeeds.high));
    const auto setSpeed = [&](Settings& settings) {
        if (settings.mode == Mode::Walk) {
            settings.walkSpeed = speed;
        } else {
            settings.flySpeed = speed;
        }
    };
    changeAsStep(setSpeed, speedGesture);
    emit speedStepped();
}

void SettingsModel::setViewSize(const PixelSize& size)
{
    Settings settings = m_viewer.settings();
    settings.size = size;
    m_viewer.apply(settings);
    emit changed();
}

void SettingsModel::revertImport(const ImportChoices& choices)
{
    Settings settings = m_viewer.settings();
    if (std::exchange(settings.import, choices) == choices) {
        return;
    }
    m_viewer.apply(settings);

    // The stack drops an obsolete command when it is undone, and hands out no other way to reach one.
    const auto* last = dynamic_cast<const Command*>(m_undoStack.command(m_undoStack.index() - 1));
    if (last != nullptr && last->isUndoneIn(settings)) {
        const_cast<Command*>(last)->setObsolete(true);
        m_undoStack.undo();
    }
    emit changed();
}

void SettingsModel::preferForNow(const SettingValues& flags)
{
    Settings flagged = m_preferences;
    writeSettings(flags, flagged);
    copySettings(flagged, m_preferences, &Setting::isPreference);
    if (!m_viewer.isStarted()) {
        changeForNow([&](Settings& settings) { copySettings(flagged, settings, &Setting::isPreference); });
    }
}

SettingsModel::State SettingsModel::state() const
{
    return {m_viewer.settings(), m_preferences};
}

void SettingsModel::changeAsStep(Edit edit, std::optional<std::uint64_t> gesture)
{
    const State before = state();
    changeForNow(edit);
    savePreferences(before.settings, m_viewer.settings());
    record(before, {}, gesture);
}

/// With no title, the step is named after its setting.
void SettingsModel::record(const State& before, const QString& title, std::optional<std::uint64_t> gesture)
{
    std::vector<const Setting*> rows;
    for (const Setting& row : settingsTable()) {
        const bool hasChanged = row.read(before.settings) != row.read(m_viewer.settings()) ||
                                row.read(before.preferences) != row.read(m_preferences);
        if (hasChanged && !isLeftByUndo(row)) {
            rows.push_back(&row);
        }
    }
    const auto named = std::ranges::find_if(rows, [](const Setting* row) { return !isNavigation(*row); });
    if (named == rows.end()) {
        return;
    }

    const QString text = title.isEmpty() ? titleText((*named)->label) : title;
    auto* command = new Command(*this, std::move(rows), before, gesture);
    command->setText(text);
    m_undoStack.push(command);
}

void SettingsModel::restore(const std::vector<const Setting*>& rows, const State& state)
{
    const auto isRestored = [&](const Setting& row) { return std::ranges::count(rows, &row) != 0; };
    const Settings preferences = m_preferences;
    changeForNow([&](Settings& settings) { copySettings(state.settings, settings, isRestored); });
    copySettings(state.preferences, m_preferences, isRestored);
    savePreferences(preferences, m_preferences);
}

void SettingsModel::apply(const Settings& settings)
{
    // The window decides the view's size, and says so when it has changed.
    const Settings before = m_viewer.settings();
    Settings after = settings;
    after.size = before.size;
    m_viewer.apply(after);

    const auto isChosen = [&](const Setting& row) { return row.isPreference && row.read(before) != row.read(after); };
    copySettings(after, m_preferences, isChosen);

    if (settings.size != before.size) {
        emit viewSizeWanted(settings.size);
    }
    if (m_viewer.isStarted() && settings.import != before.import) {
        emit importChanged();
    }
}

}  // namespace fellwalk
