#include "ui/tools/sun_page.h"

#include "core/io/open/sun_request.h"
#include "ui/docks/settings_form.h"
#include "ui/document/document.h"
#include "ui/menus/actions.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/figure_row.h"
#include "ui/widgets/local_time.h"
#include "ui/widgets/panel_controls.h"

#include <QLabel>
#include <QMenu>

#include <ranges>

namespace fellwalk {
namespace {

constexpr auto sunInvitation = "Choose Sun Path to see when the sun clears the skyline from where you stand.";

// It is worked out again once the viewer has been still for this long.
constexpr std::chrono::milliseconds sunRestTime{250};

// Among trees or turbines there may be dozens. The sky shows them all.
constexpr std::size_t mostSpellsListed = 6;

QString hoursText(double hours)
{
    const auto minutes = static_cast<int>(std::lround(60.0 * hours));
    return QString::asprintf("%d h %02d min", minutes / 60, minutes % 60);
}

QStringList sunFiguresOf(const SunDay& day, int zone)
{
    if (day.sunlit.empty()) {
        return {"None", "None", hoursText(0.0)};
    }
    return {clockText(day.sunlit.front().from, zone), clockText(day.sunlit.back().to, zone), hoursText(day.hours())};
}

QString sunFindingsOf(const SunDay& day, int zone, const Document& document)
{
    QStringList spells;
    for (const SunSpell& spell : day.sunlit | std::views::take(mostSpellsListed)) {
        spells << clockText(spell.from, zone) + " to " + clockText(spell.to, zone);
    }
    if (day.sunlit.size() > mostSpellsListed) {
        spells << QString("and %1 more").arg(day.sunlit.size() - mostSpellsListed);
    }

    QString text = spells.isEmpty() ? "The sun is never in sight from here on this day."
                                    : "In sight " + spells.join(", ") + QString::asprintf(", UTC%+d.", zone);
    text += " A plain would have " + hoursText(day.hoursUp()) + ".";
    if (!document.settings().location && !document.terrain().frame.centre) {
        text += " ⚠ The terrain's place on Earth is a guess, so give its Location.";
    }
    if (document.settings().exaggeration != 1.0) {
        text += " The times are for the true heights, not the exaggerated ones.";
    }
    return text;
}

}  // namespace

SunPage::SunPage(Document& document)
    : m_document(document),
      m_show(needsTerrain(document, makeAction(*this, "S&un Path"))),
      m_first(makeAction(*this, "Go to First Sun")),
      m_last(makeAction(*this, "Go to Last Sun")),
      m_figures(new FigureRow({"First sun", "Last sun", "In all"})),
      m_findings(plainLabel())
{
    m_show->setCheckable(true);
    m_show->setToolTip("Draws the day's path of the sun in the sky, and says when it clears the skyline.");
    m_findings->setObjectName("sun-findings");
    auto* when = new SettingsForm(settingsNamed({"time", "location"}), document);
    prefixControls(*when, "sun-path-");
    layOut({m_show, m_first, m_last}, {m_figures, m_findings}, when);
    display(nullptr);
    m_restTimer.setSingleShot(true);
    m_restTimer.setInterval(sunRestTime);

    connect(m_show, &QAction::triggered, this, [this](bool isOn) {
        if (isOn) {
            m_findings->setText("Following the sun");
            compute();
            emit wanted();
        } else {
            clearResults();
        }
    });
    connect(m_first, &QAction::triggered, this, [this] { watch(m_day->sunlit.front().from); });
    connect(m_last, &QAction::triggered, this, [this] { watch(m_day->sunlit.back().to - std::chrono::seconds(1)); });

    const auto computeAtRest = [this] {
        if (m_show->isChecked()) {
            m_restTimer.start();
        }
    };
    connect(&m_restTimer, &QTimer::timeout, this, &SunPage::compute);
    connect(&document, &Document::moved, this, computeAtRest);
    connect(&document, &Document::settingsChanged, this, computeAtRest);
    connect(&document, &Document::solidsChanged, this, computeAtRest);
    connect(&document, &Document::terrainChanged, this, computeAtRest);
    connect(&document, &Document::opened, this, &SunPage::clearResults);

    reportOn(m_computing, *m_findings);
}

void SunPage::fillMenu(QMenu& menu)
{
    menu.addActions({m_show, m_first, m_last});
}

void SunPage::addMarkup(Markup& markup) const
{
    markup.sunDay = m_day;
}

void SunPage::clearResults()
{
    m_show->setChecked(false);
    m_restTimer.stop();
    m_computing.cancel();
    display(nullptr);
}

void SunPage::compute()
{
    const Snapshot& snapshot = m_document.snapshot();
    const glm::dvec3 eye(plan(snapshot.eye.position), snapshot.readout.z);
    const std::shared_ptr<const SunDay> known = m_dayIsOf.lock() == snapshot.world ? m_day : nullptr;
    m_computing.start([this, eye, known, world = snapshot.world, settings = m_document.settings(),
                       now = snapshot.sun.instant](const Progress& progress) -> BackgroundJob::Finish {
        // Any moment of one day asks the same, and turning round or moving the clock should cost nothing.
        SunDayRequest request = sunDayRequestFor(world->frame(), settings, eye, now);
        request.instant = solarMidnightBefore(request.instant, request.place);
        const bool isKnown = known && known->request == request;
        return [this, world,
                day = isKnown ? known
                              : std::make_shared<const SunDay>(computeSunDay(world->merged(), request, progress))] {
            m_dayIsOf = world;
            display(day);
        };
    });
}

void SunPage::display(std::shared_ptr<const SunDay> day)
{
    const int zone = day ? zoneHoursAt(m_document.snapshot().sun.place) : 0;
    m_figures->display(day ? sunFiguresOf(*day, zone) : QStringList());
    m_findings->setText(day ? sunFindingsOf(*day, zone, m_document) : sunInvitation);
    m_first->setEnabled(day && !day->sunlit.empty());
    m_last->setEnabled(m_first->isEnabled());
    if (m_day != day) {
        m_day = std::move(day);
        emit markupChanged();
    }
}

/// Sets the clock to a moment, and faces the sun.
void SunPage::watch(Instant instant)
{
    // Far enough to stand for a direction, and near enough for the Earth's curve not to lower it.
    constexpr double farOff = 100.0;  // metres

    const SunDayRequest request = m_day->request;
    glm::dvec3 toSun = farOff * sunAt(instant, request.place, request.trueNorth).direction;
    toSun.z /= m_document.settings().exaggeration;
    m_document.settingsModel().set("time", formatInstant(instant));
    m_document.lookAt(request.eye + toSun);
}

}  // namespace fellwalk
