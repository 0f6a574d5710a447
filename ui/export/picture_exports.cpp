#include "ui/export/picture_exports.h"

#include "core/io/documents/script_file.h"
#include "ui/controls/workspace.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/document/application.h"
#include "ui/export/film_dialog.h"
#include "ui/export/picture_files.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"
#include "ui/widgets/local_time.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace fellwalk {
namespace {

QString suggestedStem(const Document& document)
{
    return QFileInfo(document.name()).completeBaseName();
}

QString warningsOf(const Film& film)
{
    QStringList sentences;
    std::ranges::transform(film.warnings, std::back_inserter(sentences), QString::fromStdString);
    return sentences.join(' ');
}

/// A copy of the viewer that sees as the export will.
Simulation viewerFor(Document& document, const PictureChoices& choices)
{
    Simulation simulation = document.viewer().simulation();
    simulation.apply(choices.appliedTo(simulation.settings()));
    simulation.setAspect(static_cast<double>(choices.size.width) / choices.size.height);
    return simulation;
}

/// A lens among the choices overrides the viewpoints' own.
std::vector<NamedView> viewsFor(std::span<const Viewpoint> viewpoints, const Simulation& viewer,
                                const PictureChoices& choices)
{
    const Instant moment = now();
    std::vector<NamedView> views;
    for (const Viewpoint& viewpoint : viewpoints) {
        const Settings settings = choices.appliedTo(settingsAt(viewpoint, viewer.settings()));
        views.push_back(namedView(viewpoint.name, viewer.world(), settings, moment));
    }
    return views;
}

}  // namespace

PictureExports::PictureExports(Workspace& workspace, Viewport& viewport, ExportRunner& runner)
    : m_document(workspace.document), m_frameLoop(workspace.frameLoop), m_viewport(viewport), m_runner(runner)
{
    connect(&m_frameLoop, &FrameLoop::autopilotChanged, this, [this] {
        if (!m_frameLoop.hasAutopilot()) {
            m_document.viewer().endPreview();
        }
    });
}

PictureExports::~PictureExports() = default;

void PictureExports::exportPicture()
{
    if (m_pictureDialog == nullptr) {
        m_pictureDialog = new PictureDialog(m_viewport, "Export Picture", PictureForm::For::View);
    }
    m_pictureDialog->offerAnalysis(m_document.markup().viewshed != nullptr);
    if (m_pictureDialog->exec() != QDialog::Accepted) {
        return;
    }

    // Most photo viewers look for a sphere's metadata only in a JPEG.
    const PictureChoices choices = m_pictureDialog->choices();
    const bool isSphere = choices.panorama && choices.panorama->shape == Panorama::Shape::Sphere;
    QStringList filters{"PNG (*.png)", "TIFF (*.tif *.tiff)"};
    filters.insert(isSphere ? 0 : 1, "JPEG (*.jpg *.jpeg)");
    const QString name = suggestedStem(m_document) + (choices.panorama ? " panorama" : " picture");
    if (const auto path = askToSave(m_viewport, "Export Picture", filters, name)) {
        draw(*path, choices,
             [path = *path, viewer = viewerFor(m_document, choices)](PictureDrawer& drawer, PictureRequest request,
                                                                     const Progress& progress) {
                 request.snapshot = viewer.snapshot();
                 savePicture(drawer, request, path, std::nullopt, progress);
                 return QString();
             });
    }
}

void PictureExports::exportViewpoints()
{
    if (m_viewpointsDialog == nullptr) {
        m_viewpointsDialog = new PictureDialog(m_viewport, "Export All Viewpoints", PictureForm::For::Viewpoints);
    }
    m_viewpointsDialog->offerAnalysis(m_document.markup().viewshed != nullptr);
    if (m_viewpointsDialog->exec() != QDialog::Accepted) {
        return;
    }
    const auto folder = askForFolder(m_viewport, "Choose a Folder for the Pictures");
    const std::vector<Viewpoint> viewpoints = m_document.annotations().viewpoints;
    std::vector<std::string> names;
    std::ranges::transform(viewpoints, std::back_inserter(names), &Viewpoint::name);
    if (!folder || !mayReplace(viewPaths(names, *folder))) {
        return;
    }

    const PictureChoices choices = m_viewpointsDialog->choices();
    draw(*folder, choices,
         [folder = *folder, viewpoints, choices, viewer = viewerFor(m_document, choices)](
             PictureDrawer& drawer, PictureRequest request, const Progress& progress) {
             saveViews(drawer, std::move(request), viewsFor(viewpoints, viewer, choices), folder, progress);
             return QString();
         });
}

void PictureExports::exportFilm()
{
    if (m_filmDialog == nullptr) {
        m_filmDialog = new FilmDialog(m_viewport);
    }
    m_filmDialog->offerFor(m_document);
    const int answer = m_filmDialog->exec();
    if (answer == FilmDialog::previewed) {
        previewFilm();
    } else if (answer == QDialog::Accepted) {
        askToSaveFilm();
    }
}

void PictureExports::askToSaveFilm()
{
    FilmHeader header = m_filmDialog->header();
    header.size = playableSize(header.size, header.format);
    PictureChoices choices = m_filmDialog->choices();
    choices.size = header.size;
    const FilmMaker makeFilm = chosenFilm(choices);
    if (!makeFilm) {
        return;
    }

    const bool isFolder = header.format == FilmFormat::Frames;
    const QString filter = header.format == FilmFormat::Mp4 ? "MP4 (*.mp4)" : "WebM (*.webm)";
    const auto path = isFolder ? askForFolder(m_viewport, "Choose a Folder for the Frames")
                               : askToSave(m_viewport, "Export Film", {filter}, suggestedStem(m_document) + " film");
    if (!path || (isFolder && !mayReplace(replacedByFilm(*path, header.format)))) {
        return;
    }
    if (!isFolder) {
        header.format = filmFormatOf(*path).value_or(FilmFormat::Frames);
        if (header.format == FilmFormat::Frames) {
            throw FileError(*path, "a film cannot be saved in that format. End its name with .mp4 or .webm.");
        }
    }

    draw(*path, choices,
         [path = *path, header, makeFilm](PictureDrawer& drawer, PictureRequest request, const Progress& progress) {
             Film film = makeFilm(progress);
             saveFilm(drawer, std::move(request), film, header, path, progress);
             return warningsOf(film);
         });
}

PictureExports::FilmMaker PictureExports::chosenFilm(const PictureChoices& choices)
{
    const FilmSource source = m_filmDialog->source();
    const std::optional<double> seconds = m_filmDialog->seconds();
    const Simulation viewer = viewerFor(m_document, choices);

    switch (source.kind) {
    case FilmSource::Kind::Tour:
        return [=, viewpoints = m_document.annotations().viewpoints](const Progress& progress) {
            return retimed(filmOfTour(viewsFor(viewpoints, viewer, choices), progress), seconds);
        };
    case FilmSource::Kind::Trail:
        return [=](const Progress& /*progress*/) { return retimed(filmOfTrail(viewer.snapshot()), seconds); };
    case FilmSource::Kind::Route:
        return [=, route = m_document.annotations().routes.at(source.route)](const Progress& /*progress*/) {
            return filmOfRoute(viewer, route, seconds);
        };
    case FilmSource::Kind::ScriptFile:
        break;
    }

    const auto path = askToOpen(m_viewport, "Choose a Script", {"Scripts (*.json)"});
    if (!path) {
        return nullptr;
    }
    return [=, script = readScript(*path)](const Progress& /*progress*/) {
        return retimed(filmOfScript(viewer, script), seconds);
    };
}

void PictureExports::previewFilm()
{
    PictureChoices choices = m_filmDialog->choices();
    choices.size = m_document.settings().size;
    if (const FilmMaker makeFilm = chosenFilm(choices)) {
        const auto plan = [this, makeFilm, detail = m_document.detail()](const Progress& progress) {
            return BackgroundJob::Finish([this, detail, film = makeFilm(progress)] {
                if (detail == m_document.detail()) {
                    play(film);
                }
            });
        };
        m_runner.job().start(plan);
    }
}

/// At its end the dialog comes back, since the next step is to change something or to export.
void PictureExports::play(Film film)
{
    if (!film.warnings.empty()) {
        m_viewport.showNotice(warningsOf(film));
    }

    // The frame loop copies its autopilot, so what changes is shared.
    const auto playing = std::make_shared<std::pair<Film, double>>(std::move(film), 0.0);
    m_document.viewer().preview(playing->first.frameAt(0.0));
    m_frameLoop.setAutopilot([this, playing](double seconds) {
        Viewer& viewer = m_document.viewer();
        const Film& shown = playing->first;
        const double time = playing->second += seconds;
        if (viewer.isPreviewing() && time >= shown.seconds) {
            QMetaObject::invokeMethod(this, &PictureExports::returnToFilmDialog, Qt::QueuedConnection);
            return false;
        }
        return viewer.isPreviewing() && reportExceptions([&] { viewer.preview(shown.frameAt(time)); });
    });
    m_frameLoop.setPaused(false);
}

void PictureExports::returnToFilmDialog()
{
    if (QApplication::activeModalWidget() == nullptr && !m_runner.job().isRunning()) {
        exportFilm();
    }
}

void PictureExports::draw(const std::filesystem::path& path, const PictureChoices& choices, Drawing drawing)
{
    PictureRequest request{m_document.detail(),      {}, m_document.markup(), choices.panorama, choices.lettering,
                           m_document.terrain().name};

    // They are handles for the tools, and no part of the place.
    request.markup.markers.clear();
    if (!choices.showsAnalysis) {
        request.markup.viewshed.reset();
    }

    m_runner.save(path, [request, terrain = m_document.snapshot().terrain, surface = makeOffscreenSurface(),
                         drawing = std::move(drawing)](const Progress& progress) {
        // The window's levels of detail show what has been read so far. A picture waits for all that it needs.
        PictureRequest ready = request;
        if (terrain->tiles) {
            ready.detail = buildDetail(terrain, progress);
        }
        OffscreenRenderer renderer(surface);
        PictureDrawer drawer(renderer);
        return drawing(drawer, std::move(ready), progress);
    });
}

bool PictureExports::mayReplace(const std::vector<std::filesystem::path>& paths)
{
    QStringList present;
    for (const std::filesystem::path& path : paths) {
        if (QFileInfo::exists(pathText(path))) {
            m_document.overwriteGuard().check(path);
            present << pathText(path.filename());
        }
    }
    if (present.isEmpty()) {
        return true;
    }

    const QString others = present.size() > 1 ? QString(" and %L1 more").arg(present.size() - 1) : "";
    QMessageBox question(QMessageBox::Warning, "Replace Files",
                         "Replace " + present.front() + others + " in that folder?", QMessageBox::Cancel,
                         m_viewport.window());
    question.setTextFormat(Qt::PlainText);
    const QPushButton* replace = question.addButton("&Replace", QMessageBox::DestructiveRole);
    question.exec();
    return question.clickedButton() == replace;
}

}  // namespace fellwalk
