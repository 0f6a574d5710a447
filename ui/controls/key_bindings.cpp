#include "ui/controls/key_bindings.h"

#include <QKeyEvent>

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

constexpr double turnRate = 75.0;  // degrees per second

constexpr std::array<KeyBinding, 10> standardKeys{{
    {Qt::Key_W, &Input::forward, 1.0, "Forward"},
    {Qt::Key_S, &Input::forward, -1.0, "Back"},
    {Qt::Key_A, &Input::right, -1.0, "Left"},
    {Qt::Key_D, &Input::right, 1.0, "Right"},
    {Qt::Key_E, &Input::up, 1.0, "Up, in flight"},
    {Qt::Key_Q, &Input::up, -1.0, "Down, in flight"},
    {Qt::Key_Up, &Input::forward, 1.0, "Forward"},
    {Qt::Key_Down, &Input::forward, -1.0, "Back"},
    {Qt::Key_Left, &Input::yaw, -turnRate, "Turn left"},
    {Qt::Key_Right, &Input::yaw, turnRate, "Turn right"},
}};

constexpr std::array<KeyBinding, 10> aircraftKeys{{
    {Qt::Key_W, &Input::pitch, -turnRate, "Pitch down"},
    {Qt::Key_S, &Input::pitch, turnRate, "Pitch up"},
    {Qt::Key_A, &Input::roll, turnRate, "Roll clockwise"},
    {Qt::Key_D, &Input::roll, -turnRate, "Roll counter-clockwise"},
    {Qt::Key_E, &Input::up, 1.0, "Up, in flight"},
    {Qt::Key_Q, &Input::up, -1.0, "Down, in flight"},
    {Qt::Key_Up, &Input::forward, 1.0, "Forward"},
    {Qt::Key_Down, &Input::forward, -1.0, "Back"},
    {Qt::Key_Left, &Input::yaw, -turnRate, "Yaw left"},
    {Qt::Key_Right, &Input::yaw, turnRate, "Yaw right"},
}};

struct KeyPosition {
    Qt::Key key;
    quint32 scanCode;  ///< A PC keyboard's.
    quint32 macCode;
};

constexpr std::array<KeyPosition, 6> keyPositions{{
    {Qt::Key_Q, 16, 12},
    {Qt::Key_W, 17, 13},
    {Qt::Key_E, 18, 14},
    {Qt::Key_A, 30, 0},
    {Qt::Key_S, 31, 1},
    {Qt::Key_D, 32, 2},
}};

bool liesAt(const QKeyEvent& event, const KeyPosition& position)
{
#if defined(Q_OS_MACOS)
    return event.nativeVirtualKey() == position.macCode;
#elif defined(Q_OS_WIN)
    return event.nativeScanCode() == position.scanCode;
#else
    constexpr quint32 xkbOffset = 8;
    return event.nativeScanCode() == position.scanCode + xkbOffset;
#endif
}

}  // namespace

std::span<const KeyBinding> bindingsOf(KeyPreset preset)
{
    return preset == KeyPreset::Aircraft ? aircraftKeys : standardKeys;
}

const KeyBinding* findBinding(Qt::Key key, const Settings& settings)
{
    const std::span<const KeyBinding> bindings = bindingsOf(settings.keys);
    const auto binding = std::ranges::find(bindings, key, &KeyBinding::key);
    if (binding == bindings.end()) {
        return nullptr;
    }
    const bool needsFlight = binding->axis == &Input::up || binding->axis == &Input::roll;
    return needsFlight && settings.mode == Mode::Walk ? nullptr : &*binding;
}

Qt::Key keyByPosition(const QKeyEvent& event)
{
    const auto printed = static_cast<Qt::Key>(event.key());
    const bool hasPosition =
        event.nativeScanCode() != 0 || event.nativeVirtualKey() != 0 || event.nativeModifiers() != 0;
    if (!hasPosition) {
        return printed;
    }

    for (const KeyPosition& position : keyPositions) {
        if (liesAt(event, position)) {
            return position.key;
        }
    }
    const bool isElsewhere = std::ranges::find(keyPositions, printed, &KeyPosition::key) != keyPositions.end();
    return isElsewhere ? Qt::Key_unknown : printed;
}

}  // namespace fellwalk
