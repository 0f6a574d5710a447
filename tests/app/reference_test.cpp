#include "core/simulation/settings_table.h"
#include "core/support/text.h"

#include <QFile>
#include <QTest>

using namespace fellwalk;

namespace {

std::string cell(std::string_view text)
{
    return QString::fromUtf8(text).replace('|', "\\|").toStdString();
}

std::string valuesOf(const Setting& setting)
{
    std::string values = "`" + cell(setting.form) + "`";
    if (setting.kind == SettingKind::Switch) {
        values = "`on\\|off`";
    } else if (setting.kind == SettingKind::Number || setting.kind == SettingKind::Integer) {
        const bool isBounded = setting.range.high < std::numeric_limits<double>::max();
        values = isBounded ? formatNumber(setting.range.low) + " to " + formatNumber(setting.range.high) : "any";
        values += setting.unit.empty() ? "" : " " + std::string(setting.unit);
    }
    return values;
}

/// The settings table as Markdown.
std::string reference()
{
    std::string text;
    std::optional<SettingGroup> group;
    for (const Setting& setting : settingsTable()) {
        if (setting.group != group) {
            group = setting.group;
            text += "\n## " + std::string(titleOf(*group)) + "\n\n";
            text += "| Name | In the dock | Values | Default | Kept | Meaning |\n|---|---|---|---|---|---|\n";
        }
        text += "| `" + cell(setting.name) + "` | " + cell(setting.label) + " | " + valuesOf(setting) + " | " +
                setting.read(Settings()) + " | " + (setting.isPreference ? "yes" : "") + " | " + cell(setting.help) +
                " |\n";
    }
    return text;
}

}  // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void settingsPageMatchesTheTable()
    {
        QFile file(QFINDTESTDATA("../../docs/settings.md"));
        QVERIFY(file.open(QIODevice::ReadOnly | QIODevice::Text));
        const std::string page = file.readAll().toStdString();
        const std::string wanted = page.substr(0, page.find("\n## ")) + reference();
        if (page == wanted) {
            return;
        }

        QFile mended(QCoreApplication::applicationDirPath() + "/settings.md");
        QVERIFY(mended.open(QIODevice::WriteOnly | QIODevice::Text));
        mended.write(wanted.c_str());
        QFAIL(qPrintable("docs/settings.md differs from the table. Copy " + mended.fileName() + " over it."));
    }
};

QTEST_GUILESS_MAIN(ReferenceTest)
#include "reference_test.moc"
