#include "ui/widgets/panel_controls.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>

namespace fellwalk {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) {
            return false;
        }
        event->ignore();
        return true;
    }
};

template <typename... Kinds>
bool isAnyOf(const QWidget* widget)
{
    return ((qobject_cast<const Kinds*>(widget) != nullptr) || ...);
}

}  // namespace

void keepFocusInView(QWidget& panel)
{
    auto* guard = new WheelGuard(&panel);
    for (QWidget* control : panel.findChildren<QWidget*>()) {
        if (control->window() != panel.window() || control->focusPolicy() == Qt::NoFocus) {
            continue;
        }
        if (isAnyOf<QLineEdit, QAbstractSpinBox>(control)) {
            control->setFocusPolicy(Qt::StrongFocus);
        } else if (!isAnyOf<QLabel>(control)) {
            control->setFocusPolicy(Qt::TabFocus);
        }
        if (isAnyOf<QAbstractSpinBox, QComboBox, QSlider>(control)) {
            control->installEventFilter(guard);
        }
    }
}

void letShrink(QWidget& control)
{
    control.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    control.setMinimumWidth(7 * control.fontMetrics().averageCharWidth());
}

QGridLayout* makeSettingsGrid(QWidget& panel)
{
    const QFontMetrics metrics = panel.fontMetrics();
    auto* grid = new QGridLayout(&panel);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(3);
    grid->setAlignment(Qt::AlignTop);
    grid->setColumnMinimumWidth(0, metrics.horizontalAdvance("Lean with the ground") + metrics.horizontalAdvance('n'));
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, metrics.horizontalAdvance("m/s"));
    return grid;
}

void prefixControls(QWidget& panel, const QString& prefix)
{
    for (QWidget* control : panel.findChildren<QWidget*>()) {
        if (!control->objectName().isEmpty() && !control->objectName().startsWith("qt_")) {
            control->setObjectName(prefix + control->objectName());
        }
    }
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);

    // Otherwise one long word, such as a file's name, would widen the dock.
    label->setMinimumWidth(1);
    return label;
}

QLabel* asideLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setProperty("role", "aside");
    return label;
}

QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    return button;
}

QScrollArea* scrollAreaFor(QWidget* panel)
{
    auto* scroll = new QScrollArea;
    scroll->setWidget(panel);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroll;
}

}  // namespace fellwalk
