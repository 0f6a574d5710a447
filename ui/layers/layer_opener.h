#pragma once

#include "ui/layers/dropped_file.h"
#include "ui/layers/placing_tool.h"

#include <deque>

class QMenu;

namespace fellwalk {

class Viewport;

/// For a file dialog.
[[nodiscard]] QStringList layerFilters();

/// Starts new layers, from the menu or from a drop. Files are read one after another, off the GUI thread, and one that
/// cannot be read adds nothing.
class LayerOpener : public QObject {
    Q_OBJECT

public:
    LayerOpener(Document& document, Viewport& viewport, LayerEditor& editor, PlacingTool& tool);

    /// Any file, and each built-in shape.
    void fillMenu(QMenu& menu);

    void add(const std::filesystem::path& file);

    /// Adds each, drapes it, or emits one of the signals, whichever it is for. Returns false, and does nothing, if it
    /// is plain without reading them that they are to replace what is open.
    [[nodiscard]] bool drop(std::vector<std::filesystem::path> files);

    /// Of files that are to replace what is open, returns the terrain's. The others are dropped on it once it opens.
    [[nodiscard]] std::vector<std::filesystem::path> holdBackLayers(const std::vector<std::filesystem::path>& files);

    [[nodiscard]] bool isReading() const { return m_job.isRunning() || !m_waiting.empty(); }
    void cancel();

signals:
    void terrainWanted(const std::filesystem::path& file);
    void routeWanted(const std::filesystem::path& file);

private:
    struct WaitingFile {
        std::filesystem::path path;
        bool wasDropped = false;
    };

    void dropHeldBack();
    void readNext();
    void use(DroppedFile dropped, const std::shared_ptr<const Terrain>& terrain);

    Document& m_document;
    Viewport& m_viewport;
    LayerEditor& m_editor;
    PlacingTool& m_tool;
    std::deque<WaitingFile> m_waiting;
    std::filesystem::path m_awaitedTerrain;
    std::vector<std::filesystem::path> m_heldBack;
    BackgroundJob m_job{BackgroundJob::Delivery::AfterDialogs};
};

}  // namespace fellwalk
