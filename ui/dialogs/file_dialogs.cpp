#include "ui/dialogs/file_dialogs.h"

#include "ui/document/preferences.h"
#include "ui/widgets/display_text.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace fellwalk {
namespace {

QString firstExtension(const QString& filter)
{
    return QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1);
}

std::optional<std::filesystem::path> chosenIn(QFileDialog& dialog)
{
    // In Qt's own dialog, the columns of details start too narrow to read.
    dialog.setViewMode(QFileDialog::List);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    std::filesystem::path chosen = toPath(dialog.selectedFiles().value(0));
    noteFolderOf(dialog.fileMode() == QFileDialog::Directory ? chosen / "" : chosen);
    return chosen;
}

void setUpToOpen(QFileDialog& dialog, QFileDialog::FileMode mode, const QStringList& filters)
{
    dialog.setFileMode(mode);
    dialog.setNameFilters(filters + QStringList{"All files (*)"});
    dialog.setOption(QFileDialog::HideNameFilterDetails);
}

}  // namespace

std::optional<std::filesystem::path> askToOpen(QWidget& parent, const QString& title, const QStringList& filters)
{
    QFileDialog dialog(parent.window(), title, lastFolder());
    setUpToOpen(dialog, QFileDialog::ExistingFile, filters);
    return chosenIn(dialog);
}

std::vector<std::filesystem::path> askToOpenSeveral(QWidget& parent, const QString& title, const QStringList& filters)
{
    QFileDialog dialog(parent.window(), title, lastFolder());
    setUpToOpen(dialog, QFileDialog::ExistingFiles, filters);

    std::vector<std::filesystem::path> paths;
    for (const QString& file : chosenIn(dialog) ? dialog.selectedFiles() : QStringList()) {
        paths.push_back(toPath(file));
    }
    return paths;
}

std::optional<std::filesystem::path> askForFolder(QWidget& parent, const QString& title)
{
    // Its files stay in sight, so that a folder of tiles can be told from an empty one.
    QFileDialog dialog(parent.window(), title, lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    return chosenIn(dialog);
}

std::optional<std::filesystem::path> askToSave(QWidget& parent, const QString& title, const QStringList& filters,
                                               const QString& suggestedName, QString* chosenFilter)
{
    QFileDialog dialog(parent.window(), title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(firstExtension(filters.front()));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(firstExtension(filter)); });

    const QString name = QString(suggestedName).replace(QRegularExpression(R"([/\\:*?"<>|])"), "-");
    dialog.selectFile(name + "." + dialog.defaultSuffix());
    std::optional<std::filesystem::path> chosen = chosenIn(dialog);
    if (chosenFilter != nullptr) {
        *chosenFilter = dialog.selectedNameFilter();
    }
    return chosen;
}

QStringList filtersFor(const std::vector<FileKind>& kinds, const QString& title, QStringList morePatterns)
{
    QStringList filters;
    QStringList everyPattern = std::move(morePatterns);
    for (const FileKind& kind : kinds) {
        QStringList patterns;
        for (const std::string& extension : kind.extensions) {
            patterns << "*." + toQt(extension) << "*." + toQt(extension).toUpper();
        }
        filters << toQt(kind.title) + " (" + patterns.join(' ') + ")";
        everyPattern += patterns;
    }
    filters.prepend(title + " (" + everyPattern.join(' ') + ")");
    return filters;
}

QStringList terrainFilters()
{
    return filtersFor(terrainFileKinds(), "Terrains and scenes", {"*.fellwalk"}) << "Scenes (*.fellwalk)";
}

QStringList imageFilters()
{
    return {"Images (*.tif *.tiff *.png *.jpg *.jpeg *.img *.TIF *.TIFF *.PNG *.JPG *.JPEG)"};
}

}  // namespace fellwalk
