#include "ui/tools/flight_panel.h"

#include "ui/docks/settings_form.h"
#include "ui/tools/route_editor.h"
#include "ui/widgets/calm_controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QToolButton>

namespace fellwalk {
namespace {

QDoubleSpinBox* heightBox(const QString& name, const QString& toolTip)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setToolTip(toolTip);
    box->setLocale(QLocale::c());
    box->setRange(-1e5, 1e6);
    box->setDecimals(1);
    box->setSingleStep(10.0);
    box->setSuffix(" m");
    box->setKeyboardTracking(false);
    letShrink(*box);
    return box;
}

}  // namespace

FlightPanel::FlightPanel(RouteEditor& editor, Document& document)
    : m_editor(editor),
      m_height(heightBox("flight-height", "The height that Set gives to every waypoint")),
      m_datum(new QComboBox),
      m_waypointHeight(heightBox("waypoint-height", "Of the waypoint that was last clicked while editing"))
{
    m_height->setValue(RouteEditor::usualFlightHeight);
    m_datum->setObjectName("flight-datum");
    m_datum->addItems({"over ground", "altitude"});
    m_datum->setToolTip("Either way, the legs between the waypoints are straight");

    auto* set = new QToolButton;
    set->setObjectName("set-heights");
    set->setText("Set All");
    connect(set, &QToolButton::clicked, this, [this] {
        m_height->interpretText();
        m_editor.setHeights(m_height->value(), static_cast<HeightDatum>(m_datum->currentIndex()));
    });
    connect(m_waypointHeight, &QDoubleSpinBox::valueChanged, &editor, &RouteEditor::setHeldHeight);
    connect(&editor, &RouteEditor::changed, this, &FlightPanel::refresh);

    auto* all = new QHBoxLayout;
    all->addWidget(m_height, 1);
    all->addWidget(m_datum);
    all->addWidget(set);
    auto* one = new QHBoxLayout;
    one->addWidget(new QLabel("Waypoint's altitude"));
    one->addWidget(m_waypointHeight, 1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(all);
    column->addLayout(one);
    column->addWidget(new SettingsForm(settingsNamed({"clearance-margin"}), document));
    column->addStretch();
    setFixedWidth(16 * fontMetrics().height());
}

void FlightPanel::refresh()
{
    const Waypoint* held = m_editor.heldWaypoint();
    const QSignalBlocker quiet(m_waypointHeight);
    m_waypointHeight->setEnabled(held != nullptr && held->z);
    if (m_waypointHeight->isEnabled()) {
        m_waypointHeight->setValue(*held->z);
    } else {
        m_waypointHeight->clear();
    }
}

}  // namespace fellwalk
