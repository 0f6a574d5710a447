#pragma once

#include "core/terrain/appearance.h"

#include <span>
#include <vector>

namespace fellwalk {

/// The size of the mipmap that follows one of this size.
[[nodiscard]] glm::ivec2 nextMipmapSize(const glm::ivec2& size);

/// The next mipmap of one or more layers of `size`, each texel the mean of two by two.
///
/// llvmpipe's glGenerateMipmap compiles shaders that it never caches, and takes ten times as long as this.
[[nodiscard]] std::vector<Rgba> nextMipmap(std::span<const Rgba> texels, const glm::ivec2& size);

}  // namespace fellwalk
