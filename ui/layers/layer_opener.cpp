#include "ui/layers/layer_opener.h"

#include "core/io/layers/layer_kinds.h"
#include "core/io/layers/make_layer.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/layers/layer_form.h"
#include "ui/menus/actions.h"
#include "ui/views/viewport.h"
#include "ui/widgets/display_text.h"

#include <QMenu>

namespace fellwalk {
namespace {

/// Footprints with an attribute called "height" start as buildings.
LayerSpec withLikelyHeight(const Layer& layer)
{
    LayerSpec spec = layer.spec;
    if (std::ranges::none_of(layer.content->features(), &Feature::isPoint)) {
        for (const std::string& name : layer.loaded->data->attributes()) {
            if (toQt(name).compare("height", Qt::CaseInsensitive) == 0) {
                spec.placement.heightAttribute = name;
            }
        }
    }
    return spec;
}

}  // namespace

QStringList layerFilters()
{
    std::vector<FileKind> kinds;
    for (const LayerKind& kind : layerKinds()) {
        kinds.push_back({kind.title, kind.extensions});
    }
    return filtersFor(kinds, "Layers");
}

LayerOpener::LayerOpener(Document& document, Viewport& viewport, LayerEditor& editor, PlacingTool& tool)
    : m_document(document), m_viewport(viewport), m_editor(editor), m_tool(tool)
{
    connect(&document, &Document::opened, this, &LayerOpener::cancel);
    connect(&document, &Document::opened, this, &LayerOpener::dropHeldBack, Qt::QueuedConnection);
    connect(&m_job, &BackgroundJob::failed, &viewport, &Viewport::showNotice);
    connect(&m_job, &BackgroundJob::runningChanged, this, &LayerOpener::readNext, Qt::QueuedConnection);
    connect(&m_job, &BackgroundJob::progressed, this, [this](const QString& stage, double share) {
        m_viewport.announce(stage + ": " + roundedText(100.0 * share, 0) + "%  ·  Esc stops");
    });
}

void LayerOpener::fillMenu(QMenu& menu)
{
    needsTerrain(m_document, addCommand(menu, "Layer from a &File…", Qt::CTRL | Qt::Key_L, [this] {
                     if (const auto file = askToOpen(m_viewport, "Add Layer", layerFilters())) {
                         add(*file);
                     }
                 }));
    menu.addSeparator();
    for (std::size_t number = 0; number < shapeNames.size(); ++number) {
        LayerSpec spec;
        spec.placement.shape = static_cast<BuiltInShape>(number);
        const QString title = titleText(shapeTitle(*spec.placement.shape).toStdString());
        needsTerrain(m_document, addCommand(menu, title, {}, [this, spec] { m_tool.begin(spec); }));
    }
}

void LayerOpener::add(const std::filesystem::path& file)
{
    m_waiting.push_back({file, false});
    readNext();
}

bool LayerOpener::drop(std::vector<std::filesystem::path> files)
{
    // Several that can be terrain are its tiles. Among others, those that are no layers are a Shapefile's companions.
    if (files.size() > 1) {
        if (std::ranges::any_of(files, canBeTerrain)) {
            return false;
        }
        std::erase_if(files, [](const std::filesystem::path& file) { return layerKindOf(file) == nullptr; });
    }
    if (files.empty() || !m_document.hasTerrain() || isSceneFile(files.front())) {
        return false;
    }

    // The random terrain that greets a user is no site, so whatever can take its place does.
    const bool isOnlyGreeting = std::holds_alternative<RandomSource>(m_document.source()) && !m_document.hasWork();
    if (isOnlyGreeting && canBeTerrain(files.front()) && layerKindOf(files.front()) != nullptr) {
        return false;
    }

    for (const std::filesystem::path& file : files) {
        m_waiting.push_back({file, true});
    }
    readNext();
    return true;
}

std::vector<std::filesystem::path> LayerOpener::holdBackLayers(const std::vector<std::filesystem::path>& files)
{
    std::vector<std::filesystem::path> ground;
    m_heldBack.clear();
    std::ranges::partition_copy(files, std::back_inserter(m_heldBack), std::back_inserter(ground), needsGround);
    if (ground.empty()) {
        return std::exchange(m_heldBack, {});
    }
    m_awaitedTerrain = ground.front();
    return ground;
}

void LayerOpener::dropHeldBack()
{
    const auto* opened = std::get_if<std::filesystem::path>(&m_document.source());
    for (const std::filesystem::path& file : std::exchange(m_heldBack, {})) {
        if (opened != nullptr && *opened == m_awaitedTerrain) {
            m_waiting.push_back({file, true});
        }
    }
    readNext();
}

void LayerOpener::cancel()
{
    m_waiting.clear();
    m_job.cancel();
}

void LayerOpener::readNext()
{
    if (m_job.isRunning() || m_waiting.empty()) {
        return;
    }

    const WaitingFile file = m_waiting.front();
    m_waiting.pop_front();
    m_viewport.noticeBar().withdraw(NoticeTopic::Failure);
    m_job.start([this, file,
                 terrain = m_document.snapshot().terrain](const Progress& progress) -> BackgroundJob::Finish {
        const DroppedFile read =
            file.wasDropped ? judgeDropped(file.path, *terrain, progress)
                            : DroppedFile{DropUse::Add, makeLayer({{file.path, {}}, {}, {}}, *terrain, {}, progress)};
        return [this, read, terrain] { use(read, terrain); };
    });
}

void LayerOpener::use(DroppedFile dropped, const std::shared_ptr<const Terrain>& terrain)
{
    const std::filesystem::path file = dropped.layer.spec.source.file;
    m_viewport.announce({});
    if (dropped.use == DropUse::Unclear) {
        dropped.use = askAddOrReplace(m_viewport, file, *terrain);
    }

    if (dropped.use == DropUse::Replace) {
        emit terrainWanted(file);
    } else if (dropped.use == DropUse::Route) {
        emit routeWanted(file);
    } else if (dropped.use == DropUse::Drape) {
        m_document.settingsModel().set("drape", toUtf8(file));
    } else if (dropped.use == DropUse::Splat) {
        m_document.settingsModel().set("splat", toUtf8(file));
    } else if (dropped.use == DropUse::Add) {
        if (terrain == m_document.snapshot().terrain) {
            m_document.layerModel().remember(dropped.layer);
        }
        if (needsPlace(dropped.layer, terrain->frame)) {
            m_tool.begin(dropped.layer.spec);
        } else {
            m_editor.add(withLikelyHeight(dropped.layer));
        }
    }
}

}  // namespace fellwalk
