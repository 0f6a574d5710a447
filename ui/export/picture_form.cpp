#include "ui/export/picture_form.h"

#include "core/io/media/film_writer.h"
#include "core/simulation/settings_text.h"
#include "core/simulation/viewpoint.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/optional_number.h"
#include "ui/widgets/panel_controls.h"
#include "ui/widgets/quantity_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace fellwalk {
namespace {

// The rows of the projection's list.
enum ProjectionRow { FlatRow, CylinderRow, SphereRow };

// A page of A4 within its margins at 300 pixels to the inch, and a 1080p screen.
constexpr PixelSize usualStill{3000, 2000};
constexpr PixelSize usualFilm{1920, 1080};

QCheckBox* makeTick(const QString& text, const QString& name, const QString& help)
{
    auto* tick = new QCheckBox(text);
    tick->setObjectName(name);
    tick->setToolTip(help);
    return tick;
}

QString printSizeText(const PixelSize& size)
{
    constexpr double centimetresPerPixel = 2.54 / 300.0;
    return "Prints " + roundedText(size.width * centimetresPerPixel, 1) + " × " +
           roundedText(size.height * centimetresPerPixel, 1) + " cm at 300 pixels to the inch";
}

}  // namespace

Settings PictureChoices::appliedTo(Settings settings) const
{
    settings.size = size;
    if (lens) {
        settings.fov = fovOfLens(*lens, size);
    }
    if (isWireline) {
        settings.shading = Shading::Wireline;
    }
    return settings;
}

PictureForm::PictureForm(For use)
    : m_rows(new QFormLayout(this)),
      m_projection(new QComboBox),
      m_span(new QuantityBox("°")),
      m_width(new QSpinBox),
      m_height(new QSpinBox),
      m_printSize(asideLabel()),
      m_lens(makeLensField("export-lens", use == For::Viewpoints ? "Each viewpoint's own" : "As in the view")),
      m_wireline(makeTick("&Wireline", "export-wireline", "Dark ridge lines and placed objects on white.")),
      m_labels(makeTick("L&abels", "export-labels", "The names of the layers' points that are in sight.")),
      m_compass(makeTick("C&ompass strip", "export-compass", "Bearings along the top.")),
      m_caption(makeTick("Cap&tion", "export-caption", "Place, eye height, heading, lens and time, along the bottom.")),
      m_analysis(makeTick("Anal&ysis colours", "export-analysis", "The viewshed, visibility or reach on the ground."))
{
    m_projection->setObjectName("export-projection");
    m_projection->addItems({"Flat, as through a lens", "Cylindrical panorama", "Spherical panorama"});
    m_span->setObjectName("export-span");
    m_span->setRange(Panorama::spans.low, Panorama::spans.high);
    m_span->setValue(Panorama::spans.high);
    m_span->setSuffix("°");
    m_printSize->setWordWrap(false);
    m_printSize->setMinimumWidth(
        m_printSize->fontMetrics().horizontalAdvance(printSizeText({largestPicture, largestPicture})));
    m_labels->setChecked(true);
    m_analysis->setChecked(use == For::View);

    auto* lettering = new QHBoxLayout;
    for (QCheckBox* tick : {m_labels, m_compass, m_caption}) {
        lettering->addWidget(tick);
    }

    m_rows->setContentsMargins({});
    m_rows->addRow("P&rojection", m_projection);
    m_rows->addRow("A&ngle across", m_span);
    m_rows->addRow(m_lens->tick(), m_lens);
    m_rows->addRow("Size", makeSizeRow(use));
    m_rows->addRow(QString(), m_printSize);
    m_rows->addRow("Style", m_wireline);
    m_rows->addRow("Show", lettering);
    m_rows->addRow(QString(), m_analysis);
    for (QWidget* field : std::initializer_list<QWidget*>{m_projection, m_span, m_printSize}) {
        m_rows->setRowVisible(field, use != For::Film);
    }

    connect(m_projection, &QComboBox::currentIndexChanged, this, &PictureForm::refresh);
    connect(m_width, &QSpinBox::valueChanged, this, &PictureForm::refresh);
    connect(m_height, &QSpinBox::valueChanged, this, &PictureForm::refresh);
    refresh();
}

QWidget* PictureForm::makeSizeRow(For use)
{
    const PixelSize usual = use != For::Film ? usualStill : usualFilm;
    const int largest = use != For::Film ? largestPicture : largestFilm;
    for (QSpinBox* side : {m_width, m_height}) {
        side->setRange(1, largest);
        side->setToolTip(QString("Up to %L1 pixels.").arg(largest));
    }
    m_width->setObjectName("export-width");
    m_width->setAccessibleName("Width");
    m_width->setValue(usual.width);
    m_height->setObjectName("export-height");
    m_height->setAccessibleName("Height");
    m_height->setValue(usual.height);

    auto* box = new QWidget;
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins({});
    row->addWidget(m_width, 1);
    row->addWidget(new QLabel("×"));
    row->addWidget(m_height, 1);
    row->addWidget(new QLabel("pixels"));
    return box;
}

void PictureForm::offerAnalysis(bool isOffered)
{
    m_rows->setRowVisible(m_analysis, isOffered);
}

void PictureForm::refresh()
{
    const int projection = m_projection->currentIndex();
    m_span->setEnabled(projection == CylinderRow);
    m_lens->setEnabled(projection == FlatRow);
    m_lens->tick()->setEnabled(projection == FlatRow);
    m_height->setEnabled(projection != SphereRow);
    if (projection == SphereRow) {
        m_height->setValue((m_width->value() + 1) / 2);
    }
    m_printSize->setText(printSizeText(choices().size));
}

PictureChoices PictureForm::choices() const
{
    PictureChoices chosen;
    chosen.size = {m_width->value(), m_height->value()};
    chosen.isWireline = m_wireline->isChecked();
    chosen.showsAnalysis = m_analysis->isChecked();
    chosen.lettering = {m_labels->isChecked(), m_compass->isChecked(), m_caption->isChecked()};
    if (m_projection->currentIndex() == SphereRow) {
        chosen.panorama = {Panorama::Shape::Sphere};
        chosen.size.width = 2 * chosen.size.height;
    } else if (m_projection->currentIndex() == CylinderRow) {
        chosen.panorama = {Panorama::Shape::Cylinder, m_span->value()};
    } else {
        chosen.lens = m_lens->value();
    }
    return chosen;
}

}  // namespace fellwalk
