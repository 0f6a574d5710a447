#pragma once

#include "ui/map/map_canvas.h"

#include <vector>

namespace fellwalk {

/// One thing that the map draws over the relief. To add one, add a row to the table in map_layers.cpp. If it is to
/// have a switch, add a setting to the Map group, and the dock, the menu and the flags have it too.
struct MapLayer {
    enum class Kind {
        Still,  ///< Depends on the ground alone. Drawn into the cached relief, off the GUI thread, so it may be slow.
        Live,   ///< Drawn each time that the map is.
    };

    Kind kind;
    bool (*isOn)(const Settings&);
    void (*draw)(const MapCanvas&);
};

/// Those that are switched on, from the bottom up.
[[nodiscard]] std::vector<const MapLayer*> layersOn(const Settings& settings, MapLayer::Kind kind);

}  // namespace fellwalk
