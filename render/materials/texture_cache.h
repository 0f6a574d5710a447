#pragma once

#include "core/support/function_ref.h"
#include "core/terrain/appearance.h"

#include <QString>

#include <vector>

namespace fellwalk {

/// From now on, the textures that are made in code are kept in this folder, and read back by the same build of the
/// program. Until then, and with an empty name, nothing is kept. Call it while no other thread draws.
void keepTexturesIn(const QString& folder);

/// The `count` texels that were kept under that name, or else those that `make` gives, which must be the same every
/// time. A folder that cannot be written only costs time.
[[nodiscard]] std::vector<Rgba> cachedTexels(const QString& name, std::size_t count,
                                             FunctionRef<std::vector<Rgba>()> make);

}  // namespace fellwalk
