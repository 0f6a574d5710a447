#include "ui/controls/controls_sheet.h"

#include "ui/controls/key_bindings.h"
#include "ui/widgets/words.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>
#include <QTextBrowser>

namespace fellwalk {
namespace {

constexpr auto sheetName = "controls-sheet";

QString rowOf(const QString& keys, const QString& meaning)
{
    return QString("<tr><td style='padding-right:12px; white-space:pre'><b>%1</b></td><td>%2</td></tr>")
        .arg(keys.toHtmlEscaped(), meaning.toHtmlEscaped());
}

QString tableOf(const QString& title, const QString& rows)
{
    return QString("<h3>%1</h3><table>%2</table>").arg(title, rows);
}

QString presetRows(KeyPreset preset)
{
    QString rows;
    for (const KeyBinding& binding : bindingsOf(preset)) {
        rows += rowOf(QKeySequence(binding.key).toString(QKeySequence::NativeText), toQt(binding.meaning));
    }
    return rows;
}

QString shortcutRows(const QWidget& menu)
{
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (const QMenu* submenu = QMenu::menuInAction(action)) {
            rows += shortcutRows(*submenu);
        } else if (!action->shortcut().isEmpty()) {
            const QString meaning = action->text().remove('&').remove("…");
            rows += rowOf(action->shortcut().toString(QKeySequence::NativeText), meaning);
        }
    }
    return rows;
}

QString sheetText(const QMenuBar& menus)
{
    const QString keys = tableOf("Standard keys", presetRows(KeyPreset::Standard)) +
                         tableOf("Aircraft keys", presetRows(KeyPreset::Aircraft)) +
                         "<p>These keys go by position, and are named as on a US keyboard.</p>";

    const QString speed = rowOf("Shift", "Faster") + rowOf("Ctrl", "Slower") + rowOf("Wheel", "Set the speed");
    const QString view = rowOf("Drag", "Look round") + rowOf("Esc", "Free the mouse, or put a tool down");
    const QString overview = rowOf("Drag", "Orbit") + rowOf("Wheel", "Zoom") + rowOf("Double click", "Stand there");
    const QString map = rowOf("Drag", "Pan") + rowOf("Wheel", "Zoom") + rowOf("Double click", "Go there");
    const QString route =
        rowOf("Click", "Add a waypoint") + rowOf("Drag", "Move one") + rowOf("Right click", "Remove one");
    const QString mouse = tableOf("Speed", speed) + tableOf("3D view", view) + tableOf("Overview", overview) +
                          tableOf("Map", map) + tableOf("Drawing a route", route);

    return QString("<table width='100%' cellpadding='8'><tr><td width='30%'>") + keys + "</td><td width='32%'>" +
           mouse + "</td><td>" + tableOf("Commands", shortcutRows(menus)) + "</td></tr></table>";
}

}  // namespace

QString firstHint()
{
    return "<b>W A S D</b> move &nbsp;·&nbsp; <b>Drag</b> to look &nbsp;·&nbsp; <b>Shift</b> is faster<br>"
           "<b>Tab</b> walks or flies &nbsp;·&nbsp; <b>E Q</b> up and down &nbsp;·&nbsp; <b>F1</b> shows every key";
}

void showControlsSheet(QWidget& window, const QMenuBar& menus)
{
    if (auto* shown = window.findChild<QDialog*>(sheetName)) {
        shown->raise();
        shown->activateWindow();
        return;
    }

    auto* sheet = new QDialog(&window);
    sheet->setObjectName(sheetName);
    sheet->setWindowTitle("Controls");
    sheet->setAttribute(Qt::WA_DeleteOnClose);

    auto* text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->setHtml(sheetText(menus));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, sheet, &QDialog::close);

    auto* layout = new QVBoxLayout(sheet);
    layout->addWidget(text);
    layout->addWidget(buttons);

    const int line = sheet->fontMetrics().height();
    sheet->resize(QSize(58 * line, 42 * line).boundedTo(window.screen()->availableSize() * 0.9));
    sheet->show();
}

}  // namespace fellwalk
