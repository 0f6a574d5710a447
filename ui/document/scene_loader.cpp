#include "ui/document/scene_loader.h"

#include "ui/document/application.h"
#include "ui/document/document.h"
#include "ui/document/preferences.h"
#include "ui/widgets/display_text.h"

#include <QFileInfo>

#include <algorithm>

namespace fellwalk {
namespace {

// Reading takes every core, so a preview is given this long to draw the ground nearby.
constexpr std::chrono::milliseconds previewHeadStart{1000};

std::filesystem::path madeAbsolute(const std::filesystem::path& path)
{
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? path : absolute;
}

bool isOnGround(const World& world, const Placement& placement)
{
    try {
        std::ignore = groundAt(world.merged(), placement.at);
        return true;
    } catch (const NoGroundError&) {
        return false;
    }
}

/// Empty for a terrain that is not read from files.
MoreFiles terrainFilesOf(const Scene& scene)
{
    const auto* first = std::get_if<std::filesystem::path>(&scene.source);
    MoreFiles files = scene.moreFiles;
    if (first != nullptr) {
        files.insert(files.begin(), *first);
    }
    return files;
}

/// Flags that say how to read a file say all of it, so that a command line does the same every time.
void recallImportChoices(LoadRequest& request)
{
    const auto isImportChoice = [](const auto& flag) { return findSetting(flag.first)->group == SettingGroup::Import; };
    if (request.scenePath.empty() && std::ranges::none_of(request.flags, isImportChoice)) {
        writeSettings(rememberedImport(terrainFilesOf(request.scene)), request.scene.settings);
    }
}

void noteImportChoices(const Scene& scene)
{
    if (const MoreFiles files = terrainFilesOf(scene); !files.empty()) {
        rememberImport(files, scene.settings.import);
    }
}

}  // namespace

SceneLoader::SceneLoader(Document& document) : m_document(document)
{
    connect(&document.settingsModel(), &SettingsModel::importChanged, this, &SceneLoader::reload);
    connect(&m_watcher, &FileWatcher::changed, this, &SceneLoader::reload);
    connect(&m_job, &BackgroundJob::failed, this, &SceneLoader::fail);
    connect(&m_job, &BackgroundJob::cancelled, this, &SceneLoader::abandon);

    m_previewTimer.setSingleShot(true);
    connect(&m_previewTimer, &QTimer::timeout, this, [this] {
        if (m_document.report().isPreview && !m_job.isRunning()) {
            reload();
        }
    });
}

void SceneLoader::open(const Source& source, const Flags& flags, std::span<const LayerSpec> addedLayers,
                       const MoreFiles& moreFiles)
{
    // The first file may fail to open, and the command line's preferences hold for the next one too.
    if (!m_document.hasTerrain()) {
        m_document.settingsModel().preferForNow(flags);
    }

    const auto* path = std::get_if<std::filesystem::path>(&source);
    LoadRequest request;
    try {
        const Settings& preferences = m_document.settingsModel().preferences();
        request = {requestFor(path != nullptr ? madeAbsolute(*path) : source, flags, preferences, moreFiles),
                   false,
                   {},
                   flags};
    } catch (...) {
        emit failed(currentExceptionText());
        return;
    }

    std::ranges::transform(request.scene.moreFiles, request.scene.moreFiles.begin(), madeAbsolute);
    recallImportChoices(request);
    for (const Setting& setting : settingsTable()) {
        const std::string value = setting.read(request.scene.settings);
        if (setting.kind == SettingKind::File && !value.empty()) {
            setting.write(request.scene.settings, toUtf8(madeAbsolute(pathFromUtf8(value))));
        }
    }
    for (LayerSpec layer : addedLayers) {
        layer.source.file = madeAbsolute(layer.source.file);
        request.scene.layers.push_back(std::move(layer));
    }
    start(request);
}

void SceneLoader::start(const LoadRequest& request)
{
    const auto* path = std::get_if<std::filesystem::path>(&request.scene.source);
    const bool isScene = !request.scenePath.empty() || request.isUnsaved;
    if (path != nullptr && isScene && !QFileInfo::exists(pathText(*path))) {
        const QString scene = request.scenePath.empty() ? "The unsaved scene" : pathText(request.scenePath);
        emit failed(scene + ": its terrain is no longer at " + pathText(*path) + ".");
        emit terrainMissing(request);
        return;
    }

    m_document.revertImport();
    OpenRequest quick = request;
    quick.mayPreview = true;
    load(quick, &SceneLoader::adopt);
    m_pending = request;
}

void SceneLoader::reload()
{
    if (m_pending || !m_document.hasTerrain()) {
        return;
    }
    m_watcher.markRead();
    load({{m_document.source(),
           m_document.settings(),
           {},
           {},
           {},
           m_document.layerModel().specs(),
           m_document.moreFiles()}},
         &SceneLoader::replaceWorld);
}

void SceneLoader::load(const OpenRequest& request, void (SceneLoader::*use)(PreparedScene))
{
    m_job.start([this, request, use](const Progress& progress) -> BackgroundJob::Finish {
        OpenRequest lenient = request;
        lenient.onLayerFailure = OnLayerFailure::Keep;
        PreparedScene prepared{openScene(std::move(lenient), progress), nullptr};
        prepared.detail = buildDetail(prepared.world->terrain(), progress);
        return [this, use, prepared = std::move(prepared)] { (this->*use)(prepared); };
    });
}

void SceneLoader::adopt(PreparedScene prepared)
{
    const LoadRequest request = m_pending.value();
    Settings& settings = prepared.scene.settings;

    // A scene's terrain may have been edited since, and that is no reason to withhold its routes.
    if ((!request.scenePath.empty() || request.isUnsaved) && !isOnGround(*prepared.world, settings.placement)) {
        settings.placement = {};
    }

    Settings personal = m_document.settings();
    writeSettings(request.flags, personal);
    copySettings(personal, settings, [](const Setting& row) { return row.scope == SettingScope::Personal; });

    Simulation simulation = startSimulation(prepared, DefaultHeading::BestView);
    m_document.revertImport();
    if (m_confirm && !m_confirm(prepared)) {
        abandon();
        return;
    }

    // Saving, when asked, may have been to this very scene, which must then be read again.
    if (!request.isUnsaved && !request.scenePath.empty() && request.scenePath == m_document.scenePath() &&
        request.sceneDigest != digestOf(request.scenePath)) {
        m_pending.reset();
        open(request.scenePath, request.flags);
        return;
    }

    m_document.adopt(prepared, std::move(simulation), request.isUnsaved ? SaveState::Unsaved : SaveState::Saved);
    m_pending.reset();
    m_document.settingsModel().preferForNow(request.flags);
    m_watcher.watch(prepared.report.files);
    m_watcher.markRead();
    if (prepared.report.isPreview) {
        m_previewTimer.start(previewHeadStart);
    }

    if (const auto* path = std::get_if<std::filesystem::path>(&request.scene.source); !request.scenePath.empty()) {
        noteRecentFile(request.scenePath);
    } else if (path != nullptr && request.scene.moreFiles.empty()) {
        noteRecentFile(*path);
    }
    if (request.scenePath.empty() && !request.isUnsaved) {
        noteImportChoices(prepared.scene);
    }
    if (request.onOpened) {
        request.onOpened();
    }
    emit opened();
}

void SceneLoader::replaceWorld(PreparedScene prepared)
{
    try {
        m_document.replaceWorld(prepared);
    } catch (const NoGroundError& error) {
        throw FileError(pathFromUtf8(prepared.name()), error.what());
    }
    if (m_document.scenePath().empty()) {
        noteImportChoices(prepared.scene);
    }
    m_watcher.watch(std::move(prepared.report.files));
    emit reloaded();
}

void SceneLoader::abandon()
{
    m_pending.reset();
    m_document.revertImport();
}

void SceneLoader::fail(const QString& message)
{
    const std::optional<LoadRequest> request = m_pending;
    abandon();
    emit failed(request ? message : message + "\nThe terrain stays as it was.");

    const auto* path = request ? std::get_if<std::filesystem::path>(&request->scene.source) : nullptr;
    if (path != nullptr && QFileInfo::exists(pathText(*path))) {
        emit unreadable(*request);
    }
}

}  // namespace fellwalk
