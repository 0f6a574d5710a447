#pragma once

#include "ui/document/background_job.h"

#include <QCompleter>
#include <QStringListModel>

class QLineEdit;

namespace fellwalk {

/// Lists the coordinate reference systems whose code or name holds every word that is typed, and completes to the code.
class CrsCompleter : public QCompleter {
    Q_OBJECT

public:
    /// It belongs to the field. PROJ's database is read, off the GUI thread, when something is first typed there.
    explicit CrsCompleter(QLineEdit& field);

    [[nodiscard]] QString pathFromIndex(const QModelIndex& index) const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();

    QLineEdit& m_field;
    QStringList m_known;
    QStringListModel m_matches;
    BackgroundJob m_reading;
};

}  // namespace fellwalk
