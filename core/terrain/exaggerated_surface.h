#pragma once

#include "core/terrain/surface.h"

#include <memory>

namespace fellwalk {

/// `surface` with its heights multiplied by `factor`, which is above zero. It copies nothing and keeps the face ids.
[[nodiscard]] std::shared_ptr<const Surface> exaggerated(std::shared_ptr<const Surface> surface, double factor);

}  // namespace fellwalk
