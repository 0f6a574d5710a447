#include "ui/docks/sun_editor.h"

#include "ui/widgets/display_text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/local_time.h"
#include "ui/widgets/panel_controls.h"

#include <QCalendarWidget>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTimeZone>
#include <QToolButton>
#include <QWidgetAction>

#include <cmath>

namespace fellwalk {
namespace {

constexpr int secondsPerHour = 3600;
constexpr int minutesPerDay = 24 * 60;

/// Invalid unless it is such as "18:30", "6.30 pm" or "18".
QTime typedTime(QString text)
{
    text = text.remove(' ').replace('.', ':').toUpper();
    for (const char* format : {"H:mm", "H:mm:ss", "HHmm", "H", "h:mmAP", "hAP"}) {
        if (const QTime time = QLocale::c().toTime(text, format); time.isValid()) {
            return time;
        }
    }
    return {};
}

/// The year comes first, since 3/4 is March to some and April to others.
QDate typedDate(QString text)
{
    return QDate::fromString(text.replace('/', '-').replace('.', '-'), "yyyy-M-d");
}

void showUnlessEdited(QLineEdit& field, const QString& text)
{
    if (!field.isModified() && field.text() != text) {
        field.setText(text);
    }
}

}  // namespace

SunEditor::SunEditor()
    : m_date(new QLineEdit),
      m_time(new QLineEdit),
      m_zone(new QLabel),
      m_minute(new QSlider(Qt::Horizontal)),
      m_sun(asideLabel()),
      m_follow(new QCheckBox("Follow the clock")),
      m_daylight(new QToolButton)
{
    m_date->setObjectName("sun-date");
    m_date->setAccessibleName("Date");
    m_date->setPlaceholderText("YYYY-MM-DD");
    m_time->setObjectName("sun-time");
    m_time->setAccessibleName("Time");
    m_time->setPlaceholderText("HH:MM");
    m_zone->setProperty("role", "aside");
    for (QLineEdit* field : {m_date, m_time}) {
        letShrink(*field);
        connect(field, &QLineEdit::editingFinished, this, [this, field] { takeTyped(*field); });
    }

    m_minute->setObjectName("sun-minute");
    m_minute->setAccessibleName("Time of day");
    m_minute->setRange(0, minutesPerDay - 1);
    m_minute->setSingleStep(5);
    m_minute->setPageStep(60);
    connect(m_minute, &QSlider::valueChanged, this,
            [this](int minute) { choose(m_shown.date(), QTime(minute / 60, minute % 60)); });

    m_follow->setObjectName("sun-follows-clock");
    connect(m_follow, &QCheckBox::clicked, this, [this](bool follows) {
        if (follows) {
            emit edited("now");
        } else {
            choose(m_shown.date(), m_shown.time());
        }
    });

    m_daylight->setText("Daylight");
    m_daylight->setToolTip("A summer morning, wherever the terrain is");
    connect(m_daylight, &QToolButton::clicked, this, [this] { emit edited("daylight"); });

    auto* fields = new QHBoxLayout;
    fields->setSpacing(3);
    fields->addWidget(m_date, 5);
    fields->addWidget(makeCalendarButton());
    fields->addWidget(m_time, 3);
    fields->addWidget(m_zone);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    grid->addLayout(fields, 0, 0, 1, 2);
    grid->addWidget(m_minute, 1, 0, 1, 2);
    grid->addWidget(m_follow, 2, 0);
    grid->addWidget(m_daylight, 2, 1, Qt::AlignRight);
    grid->addWidget(m_sun, 3, 0, 1, 2);
}

QToolButton* SunEditor::makeCalendarButton()
{
    auto* button = new QToolButton;
    button->setObjectName("sun-calendar");
    button->setIcon(iconOf(Glyph::Unfolded));
    button->setToolTip("Choose the date from a calendar");
    connect(button, &QToolButton::clicked, this, [this] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        auto* calendar = new QCalendarWidget;
        calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
        calendar->setSelectedDate(m_shown.date());
        for (const auto chosen : {&QCalendarWidget::clicked, &QCalendarWidget::activated}) {
            connect(calendar, chosen, this, [this, menu](QDate date) {
                menu->close();
                choose(date, m_shown.time());
            });
        }

        auto* entry = new QWidgetAction(menu);
        entry->setDefaultWidget(calendar);
        menu->addAction(entry);
        menu->popup(m_date->mapToGlobal(m_date->rect().bottomLeft()));
        calendar->setFocus();
    });
    return button;
}

void SunEditor::display(const QString& value, const Sun& sun)
{
    m_zoneHours = zoneHoursAt(sun.place);
    m_shown = QDateTime::fromSecsSinceEpoch(sun.instant.time_since_epoch().count(), QTimeZone::utc())
                  .addSecs(qint64{m_zoneHours} * secondsPerHour);

    const QSignalBlocker quietMinute(m_minute);
    showUnlessEdited(*m_date, m_shown.toString("yyyy-MM-dd"));
    showUnlessEdited(*m_time, m_shown.toString("HH:mm"));
    m_minute->setValue(m_shown.time().hour() * 60 + m_shown.time().minute());
    m_zone->setText(QString::asprintf("UTC%+d", m_zoneHours));
    m_follow->setChecked(value == "now");
    m_daylight->setEnabled(value != "daylight");

    const QString height = roundedText(std::abs(sun.elevation), 1) + (sun.elevation < 0.0 ? "° down" : "° up");
    m_sun->setText("The sun is " + height + ", bearing " + roundedText(sun.azimuth, 0) + "°.");
}

void SunEditor::takeTyped(QLineEdit& field)
{
    if (!field.isModified()) {
        return;
    }
    field.setModified(false);

    // The date's field takes a time after the date too.
    const QString text = field.text().simplified();
    const QString parted = QString(text).replace('T', ' ');
    const QString timeText = &field == m_date ? parted.section(' ', 1) : text;
    const QDate date = &field == m_date ? typedDate(parted.section(' ', 0, 0)) : m_shown.date();
    const QTime time = timeText.isEmpty() ? m_shown.time() : typedTime(timeText);
    if (date.isValid() && time.isValid()) {
        choose(date, time);
    } else {
        emit edited(text);  // the table takes "now" and a time with a zone of its own, and refuses the rest
    }
}

void SunEditor::choose(const QDate& date, const QTime& time)
{
    const qint64 midnight = date.startOfDay(QTimeZone::utc()).toSecsSinceEpoch();
    const std::chrono::minutes sinceMidnight(60 * (time.hour() - m_zoneHours) + time.minute());
    emit edited(toQt(formatInstant(Instant(std::chrono::seconds(midnight)) + sinceMidnight)));
}

}  // namespace fellwalk
