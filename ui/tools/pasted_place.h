#pragma once

#include "core/simulation/settings.h"
#include "core/terrain/terrain.h"

#include <optional>

class QString;

namespace fellwalk {

/// Reads coordinates as people paste them: "x, y" or "x y z" on the map, or a latitude and a longitude in either order,
/// with or without hemispheres, minutes and seconds. It gives the first reading that has ground, if any has.
[[nodiscard]] std::optional<Spot> findPastedPlace(const QString& text, const Terrain& terrain);

}  // namespace fellwalk
