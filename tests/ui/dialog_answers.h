#pragma once

#include <QObject>

#include <deque>
#include <functional>

class QDialog;

namespace fellwalk {

inline constexpr int patience = 60000;  // milliseconds

/// Answers modal dialogs in the order that they come. A dialog that was not expected, or that its answer leaves open,
/// fails the test and is closed, so none can hang it.
class DialogAnswers : public QObject {
public:
    using Answer = std::function<void(QDialog&)>;

    DialogAnswers();

    /// Fails the test if an expected dialog never came.
    ~DialogAnswers() override;

    void expect(Answer answer);

    /// Also agrees to replace the file, if it is asked.
    void chooseFile(const QString& path);

    /// Clicks the button whose text matches.
    void clickButton(const QString& pattern);

    /// For dialogs that are not expected one by one.
    void answerOthersWith(Answer answer) { m_otherwise = std::move(answer); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void answer(QDialog& dialog);

    std::deque<Answer> m_answers;
    Answer m_otherwise;
};

}  // namespace fellwalk
