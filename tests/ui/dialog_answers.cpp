#include "tests/ui/dialog_answers.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPointer>
#include <QTest>

namespace fellwalk {

DialogAnswers::DialogAnswers()
{
    qApp->installEventFilter(this);
}

DialogAnswers::~DialogAnswers()
{
    QVERIFY2(m_answers.empty(), "An expected dialog never came");
}

void DialogAnswers::expect(Answer answer)
{
    m_answers.push_back(std::move(answer));
}

void DialogAnswers::chooseFile(const QString& path)
{
    expect([this, path](QDialog& dialog) {
        auto* files = qobject_cast<QFileDialog*>(&dialog);
        QVERIFY2(files != nullptr, qPrintable(dialog.windowTitle()));
        if (files->acceptMode() == QFileDialog::AcceptSave && QFile::exists(path)) {
            clickButton("Yes");
        }

        // This drops the selection of the file that was suggested, as typing would.
        files->selectFile(path);
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void DialogAnswers::clickButton(const QString& pattern)
{
    expect([pattern](QDialog& dialog) {
        for (QAbstractButton* button : dialog.findChildren<QAbstractButton*>()) {
            if (button->text().remove('&').contains(QRegularExpression(pattern))) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
    });
}

bool DialogAnswers::eventFilter(QObject* watched, QEvent* event)
{
    auto* dialog = event->type() == QEvent::Show && !event->spontaneous() ? qobject_cast<QDialog*>(watched) : nullptr;
    if (dialog != nullptr && dialog->isModal()) {
        QMetaObject::invokeMethod(dialog, [this, dialog] { answer(*dialog); }, Qt::QueuedConnection);
    }
    return false;
}

void DialogAnswers::answer(QDialog& dialog)
{
    // As a person must, it waits for the dialog to get the keyboard. The display would otherwise report that after the
    // dialog had closed, and the window would rightly let go of any key that was held by then.
    const QPointer shown(&dialog);
    const auto isGone = [&] { return shown == nullptr || !shown->isVisible(); };
    if (!QTest::qWaitFor([&] { return isGone() || QApplication::activeWindow() == &dialog; }, patience)) {
        qFatal("A dialog never got the keyboard");
    }
    if (isGone()) {
        return;
    }

    if (!m_answers.empty()) {
        const Answer next = m_answers.front();
        m_answers.pop_front();
        next(dialog);
    } else if (m_otherwise) {
        m_otherwise(dialog);
    }
    if (dialog.isVisible()) {
        dialog.reject();
        QFAIL(qPrintable("A dialog was left open: " + dialog.windowTitle()));
    }
}

}  // namespace fellwalk
