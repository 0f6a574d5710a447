#pragma once

#include "core/io/mesh/importer_messages.h"

struct aiScene;

namespace fellwalk::importer {

/// Every face of a validated scene as one mesh, with the nodes' transforms applied in double. Polygons become fans, for
/// Fellwalk to mend: assimp 5.4 would leave holes in concave ones.
[[nodiscard]] Reply flatten(const aiScene& scene);

}  // namespace fellwalk::importer
