#pragma once

#include <QAction>
#include <QKeySequence>

#include <functional>
#include <string_view>

class QMenu;

// Each action is named after its text, less mnemonics and dots, so that it can be found by what the menu shows.

namespace fellwalk {

class Document;

[[nodiscard]] QAction* makeAction(QObject& owner, const QString& text, const QKeySequence& shortcut = {});

QAction* addCommand(QMenu& menu, const QString& text, const QKeySequence& shortcut, std::function<void()> run);

/// Has a tick. `set` is called only when the user toggles it.
QAction* addToggle(QMenu& menu, const QString& text, const QKeySequence& shortcut, std::function<void(bool)> set);

/// A setting that is switched between two of its values.
struct SettingSwitch {
    std::string_view name;
    std::string_view on = "on";
    std::string_view off = "off";
};

/// Has a tick while the setting is on.
QAction* addSwitch(QMenu& menu, Document& document, const QString& text, const QKeySequence& shortcut,
                   const SettingSwitch& which);

/// A submenu of a setting's choices.
QMenu* addChoices(QMenu& menu, Document& document, const QString& text, std::string_view name);

/// Keeps an action disabled until a terrain is open.
QAction* needsTerrain(const Document& document, QAction* action);

}  // namespace fellwalk
