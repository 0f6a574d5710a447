#include "ui/layers/dropped_file.h"

#include "core/io/base/archive.h"
#include "core/io/base/input_file.h"
#include "core/io/layers/layer_kinds.h"
#include "core/io/layers/make_layer.h"
#include "core/io/load.h"
#include "core/io/open/photo.h"
#include "ui/layers/layer_editor.h"
#include "ui/widgets/display_text.h"

#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

#include <algorithm>

namespace fellwalk {
namespace {

// What is no wider than this share of the terrain is a thing that stands on it. What is this many times as wide is not.
constexpr double widestObject = 0.1;
constexpr double narrowestGround = 2.0;

bool canBeRoute(const std::filesystem::path& file)
{
    return extensionOf(file) == ".gpx" || extensionOf(file) == ".geojson";
}

/// By its name, or by how Litchi's CSV and DJI's KMZ start.
bool isMissionFile(const std::filesystem::path& file)
{
    constexpr std::size_t headBytes = 256;

    const std::string extension = extensionOf(file);
    if ((extension == ".csv" || extension == ".kmz") && isFile(file)) {
        return readBytes(file, 0, headBytes).find(extension == ".csv" ? "curvesize" : "wpmz/") != std::string::npos;
    }
    return extension == ".plan" || extension == ".waypoints" || extension == ".igc" || extension == ".wpml";
}

/// Its pixels would pass for a photo's or for heights, so only its name tells.
bool isNamedAsSplatMap(const std::filesystem::path& file)
{
    static const QRegularExpression name(R"((?i)(splat|weight).*\.(png|tga|tiff?|jpe?g|exr)$)");
    return name.match(pathText(file.filename())).hasMatch();
}

DropUse useOfLayer(const Layer& layer, const Terrain& terrain)
{
    const std::span<const Feature> features = layer.content->features();
    if (!features.empty()) {
        const auto isOpen = [](const auto& path) { return path.size() > 1 && path.front() != path.back(); };
        const auto line = std::ranges::find(features, false, &Feature::isPoint);
        const bool isOneLine =
            std::ranges::count(features, false, &Feature::isPoint) == 1 &&
            (extensionOf(layer.spec.source.file) == ".gpx" ||
             std::ranges::any_of(layer.content->pathsOf(static_cast<std::size_t>(line - features.begin())), isOpen));
        const bool isKml = extensionOf(layer.spec.source.file).starts_with(".km");
        return isOneLine && (isKml || canBeRoute(layer.spec.source.file)) ? DropUse::Route : DropUse::Add;
    }
    if (!canBeTerrain(layer.spec.source.file)) {
        return DropUse::Add;
    }

    const Box ground = terrain.surface->bounds();
    const Box bounds = layer.content->bounds();
    const Box column = Box::around(bounds.centre(), {plan(bounds.size()) / 2.0, infinity});
    if (bounds.isEmpty() || (!needsPlace(layer, terrain.frame) && !column.overlaps(ground))) {
        return DropUse::Replace;
    }
    if (terrain.surface->isEndless()) {
        return DropUse::Unclear;
    }

    const double share = glm::length(plan(bounds.size())) / glm::length(plan(ground.size()));
    if (share <= widestObject) {
        return DropUse::Add;
    }
    return share >= narrowestGround ? DropUse::Replace : DropUse::Unclear;
}

}  // namespace

bool canBeTerrain(const std::filesystem::path& file)
{
    const std::string extension = extensionOf(file);
    return extension.empty() || std::ranges::any_of(terrainFileKinds(), [&](const FileKind& kind) {
               return std::ranges::count(kind.extensions, extension.substr(1)) > 0;
           });
}

bool needsGround(const std::filesystem::path& file)
{
    return !canBeTerrain(file) && (layerKindOf(file) != nullptr || isMissionFile(file));
}

DroppedFile judgeDropped(const std::filesystem::path& file, const Terrain& terrain, const Progress& progress)
{
    DroppedFile dropped;
    dropped.layer.spec.source.file = file;
    const bool canBeLayer = layerKindOf(file) != nullptr;
    try {
        if (isMissionFile(file)) {
            dropped.use = DropUse::Route;
        } else if (canBeLayer) {
            dropped.layer = makeLayer(dropped.layer.spec, terrain, {}, progress);
            dropped.use = useOfLayer(dropped.layer, terrain);
        } else if (!terrain.surface->isEndless() && isNamedAsSplatMap(file)) {
            dropped.use = DropUse::Splat;
        } else if (!terrain.surface->isEndless() && looksLikePhoto(file)) {
            dropped.use = DropUse::Drape;
        }
    } catch (const FileError&) {
        if (canBeRoute(file)) {
            dropped.use = DropUse::Route;
        } else if (canBeLayer && !canBeTerrain(file)) {
            throw;
        }
    }
    return dropped;
}

bool needsPlace(const Layer& layer, const Frame& frame)
{
    // Modellers work within a few times a model's size of the origin, and surveys are hundreds of times as far from it.
    constexpr double farthest = 3.0;

    if (!layer.content || !isMovable(layer) || !layer.spec.placement.at.empty()) {
        return false;
    }
    const Box bounds = layer.content->bounds();
    return glm::distance(plan(bounds.centre()), frame.toLocal({})) <= farthest * glm::length(bounds.size());
}

DropUse askAddOrReplace(QWidget& parent, const std::filesystem::path& file, const Terrain& terrain)
{
    QMessageBox question(QMessageBox::Question, "Add or Replace?",
                         "Add " + pathText(file.filename()) + " to " + toQt(terrain.name) +
                             " as a layer, or open it as the terrain instead?",
                         QMessageBox::Cancel, &parent);
    question.setTextFormat(Qt::PlainText);
    QPushButton* add = question.addButton("&Add", QMessageBox::AcceptRole);
    const QPushButton* replace = question.addButton("&Replace", QMessageBox::DestructiveRole);
    question.setDefaultButton(add);

    question.exec();
    if (question.clickedButton() == add) {
        return DropUse::Add;
    }
    return question.clickedButton() == replace ? DropUse::Replace : DropUse::Unclear;
}

}  // namespace fellwalk
