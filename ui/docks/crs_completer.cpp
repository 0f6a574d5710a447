#include "ui/docks/crs_completer.h"

#include "core/io/geo/crs_list.h"
#include "ui/widgets/display_text.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QLineEdit>
#include <QScreen>

#include <algorithm>

namespace fellwalk {

CrsCompleter::CrsCompleter(QLineEdit& field) : QCompleter(&field), m_field(field)
{
    setModel(&m_matches);
    setCompletionMode(UnfilteredPopupCompletion);
    field.setCompleter(this);
    connect(&field, &QLineEdit::textEdited, this, &CrsCompleter::search);
}

QString CrsCompleter::pathFromIndex(const QModelIndex& index) const
{
    return index.data().toString().section(' ', 0, 0);
}

bool CrsCompleter::eventFilter(QObject* watched, QEvent* event)
{
    // Qt keeps the list on the screen only as if it were as wide as the field.
    auto* list = qobject_cast<QAbstractItemView*>(watched);
    if (list != nullptr && event->type() == QEvent::Move) {
        const int underField = m_field.mapToGlobal(QPoint(m_field.width() - list->width(), 0)).x();
        list->move(std::max(underField, m_field.screen()->availableGeometry().left()), list->y());
    }
    return QCompleter::eventFilter(watched, event);
}

void CrsCompleter::search()
{
    if (m_known.isEmpty() && !m_reading.isRunning()) {
        m_reading.start([this](const Progress& /*progress*/) -> BackgroundJob::Finish {
            QStringList known;
            for (const auto& [code, name] : listKnownCrs()) {
                known << toQt(code) + "  " + toQt(name);
            }
            return [this, known] {
                m_known = known;
                if (!known.isEmpty() && m_field.hasFocus()) {
                    search();
                }
            };
        });
    }

    const QStringList words = m_field.text().split(' ', Qt::SkipEmptyParts);
    QStringList matches = words.isEmpty() ? QStringList() : m_known;
    for (const QString& word : words) {
        matches = matches.filter(word, Qt::CaseInsensitive);
    }

    // The shortest name holds least besides the words, so a grid comes before that grid with a height datum.
    std::ranges::stable_sort(matches, {}, [](const QString& match) { return match.size() - match.indexOf(' '); });
    m_matches.setStringList(matches);

    if (matches.isEmpty()) {
        popup()->hide();
    } else {
        constexpr int popupLetters = 60;  // The dock is far narrower than most names.
        popup()->setMinimumWidth(popupLetters * m_field.fontMetrics().averageCharWidth());
        complete();
    }
}

}  // namespace fellwalk
