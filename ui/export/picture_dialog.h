#pragma once

#include "ui/export/picture_form.h"

#include <QDialog>

class QDialogButtonBox;

namespace fellwalk {

/// Asks how an export is to look. Keep it, and it remembers the answers.
class PictureDialog : public QDialog {
    Q_OBJECT

public:
    PictureDialog(QWidget& parent, const QString& title, PictureForm::For use);

    [[nodiscard]] PictureChoices choices() const { return m_form->choices(); }
    void offerAnalysis(bool isOffered) { m_form->offerAnalysis(isOffered); }

protected:
    [[nodiscard]] PictureForm& form() const { return *m_form; }
    [[nodiscard]] QDialogButtonBox& buttons() const { return *m_buttons; }

private:
    PictureForm* m_form;
    QDialogButtonBox* m_buttons;
};

}  // namespace fellwalk
