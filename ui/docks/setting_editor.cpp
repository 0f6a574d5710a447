#include "ui/docks/setting_editor.h"

#include "core/support/text.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/docks/crs_completer.h"
#include "ui/docks/engine_scale_editor.h"
#include "ui/docks/sun_editor.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/panel_controls.h"
#include "ui/widgets/quantity.h"
#include "ui/widgets/quantity_box.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QToolButton>

namespace fellwalk {
namespace {

class SwitchEditor : public SettingEditor {
public:
    explicit SwitchEditor(const Setting& setting) : m_box(new QCheckBox(toQt(setting.label)))
    {
        addControl(m_box, setting);
        connect(m_box, &QCheckBox::clicked, this, [this](bool isOn) { emit edited(isOn ? "on" : "off"); });
    }

    void display(const QString& value, const Sun& /*sun*/) override { m_box->setChecked(value == "on"); }

private:
    QCheckBox* m_box;
};

class ChoiceEditor : public SettingEditor {
public:
    explicit ChoiceEditor(const Setting& setting) : m_list(new QComboBox)
    {
        if (!setting.unset.empty()) {
            m_list->addItem(choiceText(setting.unset), toQt(setting.unset));
        }
        for (const std::string_view choice : setting.choices) {
            m_list->addItem(choiceText(choice), toQt(choice));
        }
        addControl(m_list, setting);
        connect(m_list, &QComboBox::activated, this, [this] { emit edited(m_list->currentData().toString()); });
    }

    void display(const QString& value, const Sun& /*sun*/) override
    {
        m_list->setCurrentIndex(m_list->findData(value));
    }

private:
    QComboBox* m_list;
};

class NumberEditor : public SettingEditor {
public:
    explicit NumberEditor(const Setting& setting) : m_box(new QuantityBox(setting.unit)), m_range(setting.range)
    {
        constexpr int mostDecimals = 4;

        m_box->setDecimals(setting.kind == SettingKind::Integer ? 0 : mostDecimals);
        m_box->setRange(m_range.low, m_range.high);
        addControl(m_box, setting);
        connect(m_box, &QDoubleSpinBox::valueChanged, this,
                [this](double value) { emit edited(m_box->textFromValue(value)); });

        // The table refuses it too, and says why.
        connect(m_box, &QuantityBox::refused, this, &SettingEditor::edited);
    }

    void display(const QString& value, const Sun& /*sun*/) override
    {
        const double number = value.toDouble();
        m_box->setSingleStep(stepAt(number));
        if (number != m_box->value()) {
            const QSignalBlocker quiet(m_box);
            m_box->setValue(number);
        }
    }

private:
    /// About a tenth of the value, so that a few clicks show a difference at any size.
    [[nodiscard]] double stepAt(double number) const
    {
        if (m_box->decimals() == 0) {
            return 1.0;
        }
        const double size = number == 0.0 ? std::min(m_range.length(), 10.0) : std::abs(number);
        return std::max(roundStep(size / 10.0), 0.01);
    }

    QuantityBox* m_box;
    Interval m_range;
};

/// The table's text for a typed number, or for each of a list of lengths. What is not understood is left as it is, for
/// the table to refuse.
QString inTableUnits(const QString& typed, const Setting& setting)
{
    constexpr int figures = 12;  // hides the rounding of a conversion
    if (setting.kind == SettingKind::Number && !parseNumber(typed.toStdString())) {
        const std::optional<double> number = parseQuantity(typed, setting.unit);
        return number ? QString::number(*number, 'g', figures) : typed;
    }
    if (setting.form != "M[,M]" && setting.form != "LO,HI") {
        return typed;
    }

    // In "100,900 ft" the first may be feet too, and "1,5 cm" may be one length.
    QStringList lengths = typed.split(',');
    for (QString& length : lengths) {
        const std::optional<double> metres = parseQuantity(length, "m");
        const bool isBare = parseNumber(length.trimmed().toStdString()).has_value();
        if (!metres || (isBare && (*metres != 0.0 || setting.form != "LO,HI"))) {
            return typed;
        }
        length = QString::number(*metres, 'g', figures);
    }
    return lengths.join(',');
}

/// An empty field stands for the setting's "auto" or "none".
class TextEditor : public SettingEditor {
public:
    explicit TextEditor(const Setting& setting) : m_field(new QLineEdit), m_unset(toQt(setting.unset))
    {
        // The tooltip has the optional parts.
        const QString form = toQt(setting.form).section('[', 0, 0);
        const bool hasParts = setting.kind == SettingKind::Text && form.size() > 1;
        m_field->setPlaceholderText(hasParts ? m_unset + ", or " + form : m_unset);
        addControl(m_field, setting);
        connect(m_field, &QLineEdit::editingFinished, this, [this, &setting] {
            if (m_field->isModified()) {
                m_field->setModified(false);
                const QString text = m_field->text().trimmed();
                emit edited(text.isEmpty() || text.toLower() == m_unset ? m_unset : inTableUnits(text, setting));
            }
        });
        if (setting.name == "crs") {
            m_field->setPlaceholderText(m_unset + ", or a name or code");
            connect(new CrsCompleter(*m_field), qOverload<const QString&>(&QCompleter::activated), this,
                    &SettingEditor::edited);
        }
    }

    void display(const QString& value, const Sun& /*sun*/) override
    {
        const QString text = value == m_unset ? QString() : value;
        if (!m_field->isModified() && text != m_field->text()) {
            m_field->setText(text);
            m_field->setCursorPosition(0);
        }
    }

private:
    QLineEdit* m_field;
    QString m_unset;
};

class FileEditor : public SettingEditor {
public:
    explicit FileEditor(const Setting& setting) : m_choose(new QToolButton), m_remove(new QToolButton)
    {
        addControl(m_choose, setting);
        connect(m_choose, &QToolButton::clicked, this, [this, title = toQt(setting.label)] {
            if (const auto path = askToOpen(*this, title, imageFilters())) {
                emit edited(pathText(*path));
            }
        });

        m_choose->installEventFilter(this);

        m_remove->setText("×");
        m_remove->setToolTip("Remove it");
        layout()->addWidget(m_remove);
        connect(m_remove, &QToolButton::clicked, this, [this] { emit edited({}); });
    }

    void display(const QString& value, const Sun& /*sun*/) override
    {
        m_name = value.isEmpty() ? "Choose…" : QFileInfo(value).fileName();
        fitName();
        m_choose->setToolTip(value.toHtmlEscaped());
        m_remove->setVisible(!value.isEmpty());
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize) {
            fitName();
        }
        return false;
    }

private:
    void fitName()
    {
        const int room = m_choose->width() - fontMetrics().height();
        m_choose->setText(menuText(fontMetrics().elidedText(m_name, Qt::ElideMiddle, room)));
    }

    QString m_name;
    QToolButton* m_choose;
    QToolButton* m_remove;
};

}  // namespace

void SettingEditor::addControl(QWidget* control, const Setting& setting)
{
    control->setObjectName(toQt(setting.name));
    control->setAccessibleName(toQt(setting.label));
    letShrink(*control);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(control, 1);
}

SettingEditor* makeEditor(const Setting& setting)
{
    switch (setting.kind) {
    case SettingKind::Switch:
        return new SwitchEditor(setting);
    case SettingKind::Choice:
        return new ChoiceEditor(setting);
    case SettingKind::File:
        return new FileEditor(setting);
    case SettingKind::Time:
        return new SunEditor;
    case SettingKind::Number:
    case SettingKind::Integer:
        if (setting.unset.empty()) {
            return new NumberEditor(setting);
        }
        break;
    case SettingKind::Text:
        if (setting.name == "engine-scale") {
            return new EngineScaleEditor(setting);
        }
        break;
    }
    return new TextEditor(setting);
}

}  // namespace fellwalk
