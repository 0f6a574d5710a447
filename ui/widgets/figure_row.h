#pragma once

#include <QWidget>

#include <vector>

class QLabel;

namespace fellwalk {

/// A few results side by side, each in large type under its name.
class FigureRow : public QWidget {
    Q_OBJECT

public:
    explicit FigureRow(const QStringList& names);

    /// In the order of the names. A dash stands for each that is missing.
    void display(const QStringList& values);

private:
    std::vector<QLabel*> m_values;
};

}  // namespace fellwalk
