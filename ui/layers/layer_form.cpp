#include "ui/layers/layer_form.h"

#include "core/world/shapes.h"
#include "ui/docks/settings_form.h"
#include "ui/tools/pasted_place.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/panel_controls.h"
#include "ui/widgets/quantity.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace fellwalk {
namespace {

constexpr Interval objectSizes{leastObjectHeight, mostObjectHeight};

QString metresText(const std::optional<double>& metres)
{
    return metres ? roundedText(*metres, 3) + " m" : QString();
}

QStringList attributesOf(const Layer* layer)
{
    QStringList names;
    if (layer != nullptr && layer->loaded) {
        std::ranges::transform(layer->loaded->data->attributes(), std::back_inserter(names), QString::fromStdString);
    }
    return names;
}

/// What is being typed is left alone.
void displayUnlessTyping(QLineEdit& field, const QString& text)
{
    if (!field.isModified()) {
        field.setText(text);
        field.setCursorPosition(0);
    }
}

void setItems(QComboBox& box, const QStringList& items)
{
    if (box.property("items").toStringList() != items) {
        box.setProperty("items", items);
        box.clear();
        box.addItems(items);
    }
}

}  // namespace

QString shapeTitle(BuiltInShape shape)
{
    return shape == BuiltInShape::Turbine ? "Wind turbine" : choiceText(shapeNames[static_cast<std::size_t>(shape)]);
}

LayerForm::LayerForm(const Document& document, LayerEditor& editor)
    : m_document(document),
      m_editor(editor),
      m_rows(new QFormLayout(this)),
      m_height(new QComboBox),
      m_shape(new QComboBox),
      m_label(new QComboBox),
      m_solid(new QCheckBox("Solid")),
      m_import(new SettingsForm(settingsNamed({"up", "scale", "crs"})))
{
    m_rows->setContentsMargins({});
    m_rows->setVerticalSpacing(3);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addPlaceFields();
    addSizeFields();
    addKindFields();
    addImportChoices();

    refresh();
    connect(&editor, &LayerEditor::changed, this, &LayerForm::refresh);
}

void LayerForm::addPlaceFields()
{
    m_position = addField("Position", "layer-position", [this](const QString& text) { setPosition(text); });
    m_position->setPlaceholderText("Its own coordinates");
    m_heading = addField("Heading", "layer-heading", [this](const QString& text) {
        if (const std::optional<double> degrees = text.isEmpty() ? 0.0 : read(text, "°", {-360.0, 360.0})) {
            m_editor.edit("Turn Layer", [&](LayerSpec& spec) { spec.placement.heading = wrapHeading(*degrees); });
        }
    });
    m_heading->setToolTip("The way that it faces, clockwise from north");
    m_above = addField("Above ground", "layer-above", [this](const QString& text) {
        const Interval range{-mostObjectHeight, mostObjectHeight};
        if (const std::optional<double> metres = text.isEmpty() ? 0.0 : read(text, "m", range)) {
            m_editor.edit("Raise Layer", [&](LayerSpec& spec) { spec.placement.above = *metres; });
        }
    });
}

void LayerForm::addSizeFields()
{
    m_height->setObjectName("layer-height");
    m_height->setEditable(true);
    m_height->setInsertPolicy(QComboBox::NoInsert);
    m_height->setCompleter(nullptr);
    m_height->setToolTip("Metres, or the attribute that holds them. Polygons with a height become buildings.");
    letShrink(*m_height);
    m_rows->addRow("Height", m_height);
    commitWhenTyped(*m_height->lineEdit(), [this](const QString& text) { setHeight(text); });
    connect(m_height, &QComboBox::textActivated, this, &LayerForm::setHeight);

    m_hub = addField("Hub height", "layer-hub",
                     [this](const QString& text) { setSize("Hub Height", &LayerPlacement::hubHeight, text); });
    m_rotor = addField("Rotor diameter", "layer-rotor", [this](const QString& text) {
        setSize("Rotor Diameter", &LayerPlacement::rotorDiameter, text);
    });
}

void LayerForm::addKindFields()
{
    m_shape->setObjectName("layer-shape");
    letShrink(*m_shape);
    m_rows->addRow("Shape", m_shape);
    connect(m_shape, &QComboBox::activated, this, [this](int index) {
        m_editor.edit("Layer's Shape", [&](LayerSpec& spec) {
            const bool isShape = index < std::ssize(shapeNames);
            spec.placement.shape = isShape ? std::optional(static_cast<BuiltInShape>(index)) : std::nullopt;
            if (spec.placement.shape != BuiltInShape::Turbine) {
                spec.placement.hubHeight.reset();
                spec.placement.rotorDiameter.reset();
            }
        });
    });

    m_label->setObjectName("layer-label");
    letShrink(*m_label);
    m_rows->addRow("Label", m_label);
    connect(m_label, &QComboBox::activated, this, [this](int index) {
        const std::string attribute = index > 0 ? m_label->itemText(index).toStdString() : "";
        m_editor.edit("Layer's Label", [&](LayerSpec& spec) { spec.placement.label = attribute; });
    });

    m_solid->setObjectName("layer-solid");
    m_solid->setToolTip("It is walked on and bumped into, and it blocks sight");
    m_rows->addRow(m_solid);
    connect(m_solid, &QCheckBox::clicked, this,
            [this](bool isSolid) { m_editor.edit("Solid", [&](LayerSpec& spec) { spec.style.isSolid = isSolid; }); });
}

void LayerForm::addImportChoices()
{
    // The terrain has controls of the same names.
    prefixControls(*m_import, "layer-");
    static_cast<QGridLayout*>(m_import->layout())
        ->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Above ground") + 2);
    m_rows->addRow(m_import);

    connect(m_import, &SettingsForm::edited, this, [this](const Setting& setting, const QString& value) {
        try {
            m_editor.edit("Layer's " + titleText(setting.label), [&](LayerSpec& spec) {
                Settings settings;
                settings.import = spec.source.import;
                setting.write(settings, value.toStdString());
                spec.source.import = settings.import;
            });
        } catch (const SettingError& error) {
            emit refused(error.what());
        }
        refresh();
    });
}

QLineEdit* LayerForm::addField(const QString& label, const QString& name, const Commit& commit)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    letShrink(*field);
    m_rows->addRow(label, field);
    commitWhenTyped(*field, commit);
    return field;
}

void LayerForm::commitWhenTyped(QLineEdit& field, const Commit& commit)
{
    connect(&field, &QLineEdit::editingFinished, this, [this, &field, commit] {
        if (field.isModified()) {
            field.setModified(false);
            commit(field.text().trimmed());
            refresh();
        }
    });
}

std::optional<double> LayerForm::read(const QString& text, std::string_view unit, const Interval& range)
{
    const std::optional<double> value = parseQuantity(text, unit);
    if (value && range.contains(*value)) {
        return value;
    }
    emit refused("“" + text + "” is not " + quantityAdvice(range.low, range.high, unit) + ".");
    return std::nullopt;
}

void LayerForm::setPosition(const QString& text)
{
    if (m_editor.chosen() == nullptr) {
        return;
    }
    if (text.isEmpty() && !m_editor.chosen()->source.file.empty()) {
        m_editor.edit("Move Layer", [](LayerSpec& spec) { spec.placement.at.clear(); });
    } else if (const std::optional<Spot> spot = findPastedPlace(text, m_document.terrain())) {
        m_editor.moveCopy(spot->point);
    } else {
        emit refused("“" + text + "” is no place on this terrain. Give x, y or a latitude and longitude.");
    }
}

void LayerForm::setHeight(const QString& text)
{
    const QStringList attributes = attributesOf(m_editor.chosenLayer());
    const auto named = std::ranges::find_if(
        attributes, [&](const QString& name) { return name.compare(text, Qt::CaseInsensitive) == 0; });
    const bool isNumber = !text.isEmpty() && named == attributes.end();
    const std::optional<double> metres = isNumber ? read(text, "m", objectSizes) : std::nullopt;
    if (isNumber && !metres) {
        return;
    }
    m_editor.edit("Layer's Height", [&](LayerSpec& spec) {
        spec.placement.height = metres;
        spec.placement.heightAttribute = named != attributes.end() ? named->toStdString() : "";

        // With all three, the two that are shown would no longer be the turbine's.
        if (metres && spec.placement.hubHeight && spec.placement.rotorDiameter) {
            spec.placement.hubHeight.reset();
        }
    });
}

void LayerForm::setSize(const QString& title, std::optional<double> LayerPlacement::* size, const QString& text)
{
    const std::optional<double> metres = text.isEmpty() ? std::nullopt : read(text, "m", objectSizes);
    if (!text.isEmpty() && !metres) {
        return;
    }
    m_editor.edit(title, [&](LayerSpec& spec) {
        spec.placement.*size = metres;
        if (spec.placement.hubHeight && spec.placement.rotorDiameter) {
            spec.placement.height.reset();
        }
    });
}

void LayerForm::refresh()
{
    const LayerSpec* spec = m_editor.chosen();
    setVisible(spec != nullptr);
    if (spec != nullptr) {
        displayValues(*spec, attributesOf(m_editor.chosenLayer()));
        displayRows(*spec, m_editor.chosenLayer());
    }
}

void LayerForm::displayValues(const LayerSpec& spec, const QStringList& attributes)
{
    const LayerPlacement& placement = spec.placement;
    const std::size_t copy = m_editor.chosenCopy();
    const std::size_t copies = placement.at.size();
    qobject_cast<QLabel*>(m_rows->labelForField(m_position))
        ->setText(copies > 1 ? QString("Position %1 of %2").arg(copy + 1).arg(copies) : "Position");
    displayUnlessTyping(*m_position, copies > 0 ? coordinatesText(placement.at[copy], m_document.terrain().frame) : "");
    displayUnlessTyping(*m_heading, roundedText(placement.heading, 2) + "°");
    displayUnlessTyping(*m_above, metresText(placement.above));

    setItems(*m_height, attributes);
    const bool isAttribute = !placement.heightAttribute.empty();
    displayUnlessTyping(*m_height->lineEdit(),
                        isAttribute ? toQt(placement.heightAttribute) : metresText(placement.height));

    const TurbineSize turbine = turbineSizeOf(placement);
    displayUnlessTyping(*m_hub, metresText(placement.hubHeight));
    displayUnlessTyping(*m_rotor, metresText(placement.rotorDiameter));
    m_hub->setPlaceholderText(
        metresText(turbine.hubHeight * placement.height.value_or(turbine.tipHeight()) / turbine.tipHeight()));
    m_rotor->setPlaceholderText(
        metresText(turbine.rotorDiameter * placement.height.value_or(turbine.tipHeight()) / turbine.tipHeight()));

    QStringList shapes;
    for (std::size_t shape = 0; shape < shapeNames.size(); ++shape) {
        shapes << shapeTitle(static_cast<BuiltInShape>(shape));
    }
    setItems(*m_shape, spec.source.file.empty() ? shapes : shapes + QStringList{"None"});
    m_shape->setCurrentIndex(placement.shape ? static_cast<int>(*placement.shape) : m_shape->count() - 1);
    setItems(*m_label, QStringList{"Auto"} + attributes);
    m_label->setCurrentIndex(1 + static_cast<int>(attributes.indexOf(toQt(placement.label))));
    m_solid->setChecked(spec.style.isSolid);

    Settings settings;
    settings.import = spec.source.import;
    m_import->display(settings);
}

void LayerForm::displayRows(const LayerSpec& spec, const Layer* layer)
{
    const LayerContent* content = layer != nullptr ? layer->content.get() : nullptr;
    const bool hasFile = !spec.source.file.empty();
    const bool canMove = layer != nullptr && isMovable(*layer);
    const bool hasAttributes = m_height->count() > 0;
    const bool hasFeatures = hasAttributes || (content != nullptr && !content->features().empty());
    const bool hasPoints = content != nullptr && std::ranges::any_of(content->features(), &Feature::isPoint);
    const bool isTurbine = spec.placement.shape == BuiltInShape::Turbine;

    m_rows->setRowVisible(m_position, canMove);
    m_rows->setRowVisible(m_heading, canMove || spec.placement.shape);
    m_rows->setRowVisible(m_height, canMove || hasFeatures);
    m_rows->setRowVisible(m_hub, isTurbine);
    m_rows->setRowVisible(m_rotor, isTurbine);
    m_rows->setRowVisible(m_shape, hasPoints || spec.placement.shape);
    m_rows->setRowVisible(m_label, hasAttributes);
    m_rows->setRowVisible(m_solid, content != nullptr && content->solids());
    m_rows->setRowVisible(m_import, hasFile);

    QString usualHeight = hasAttributes ? "Metres, or an attribute" : "";
    if (canMove && content != nullptr && !content->objects().empty()) {
        const Instance& first = content->solids()->instances().front();
        const double foot = spec.placement.shape ? first.placement.offset().z : content->solids()->boxes()[0].low.z;
        usualHeight = metresText(content->objects().front().tip.z - foot);
    }
    m_height->lineEdit()->setPlaceholderText(usualHeight);

    LoadReport choices;
    choices.relevantSettings = {"crs"};
    if (!hasFeatures) {
        choices.relevantSettings = {"up", "scale", "crs"};
    }
    m_import->displayReport(choices);
}

}  // namespace fellwalk
