#pragma once

#include "core/simulation/settings_table.h"
#include "core/support/function_ref.h"
#include "ui/document/gesture_tracker.h"

#include <QObject>

class QUndoStack;

namespace fellwalk {

class Viewer;

/// Whether a setting only says how the scene is being looked at just now: the place, the mode, the camera and the
/// view's size. A change of these alone is no step of undo, and does not mark the scene as changed.
[[nodiscard]] bool isNavigation(const Setting& setting);

/// Edits the settings. Each change takes effect at once, can be undone, and is remembered if it is a preference.
class SettingsModel : public QObject {
    Q_OBJECT

public:
    using Edit = FunctionRef<void(Settings&)>;

    SettingsModel(Viewer& viewer, QUndoStack& undoStack);

    /// Emits `refused` if it cannot be done. Changes of one setting while a button or a key is held are one step.
    void change(Edit edit);
    void set(std::string_view name, std::string_view value);

    /// With no undo and nothing saved, because the user asked for something else that needs it.
    void changeForNow(Edit edit);

    /// Puts back the defaults, but for the place and the terrain's import choices.
    void reset();

    /// Makes the present mode's speed a quarter faster for each step, or slower for a negative one.
    void stepSpeed(double steps);

    /// Records the size that the 3D view has.
    void setViewSize(const PixelSize& size);

    /// Takes back import choices that could not be used, with their step of undo. It asks for no reload.
    void revertImport(const ImportChoices& choices);

    /// What a terrain opens with: the saved preferences, and what has been chosen in this run. No scene changes them.
    [[nodiscard]] const Settings& preferences() const { return m_preferences; }

    /// Keeps the flags that are preferences, for this run. Until a terrain is open, they are the settings too.
    void preferForNow(const SettingValues& flags);

signals:
    void changed();
    void importChanged();
    void viewSizeWanted(const fellwalk::PixelSize& size);
    void speedStepped();
    void refused(const QString& message);

private:
    class Command;

    /// A scene's value and the preference may differ, and undo gives each its own back.
    struct State {
        Settings settings;
        Settings preferences;
    };

    [[nodiscard]] State state() const;
    void changeAsStep(Edit edit, std::optional<std::uint64_t> gesture);
    void record(const State& before, const QString& title, std::optional<std::uint64_t> gesture);
    void restore(const std::vector<const Setting*>& rows, const State& state);
    void apply(const Settings& settings);

    Viewer& m_viewer;
    QUndoStack& m_undoStack;
    Settings m_preferences;
    GestureTracker m_gestures;
};

}  // namespace fellwalk
