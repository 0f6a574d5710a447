#pragma once

#include "core/terrain/appearance.h"

/// The colours of markup.
namespace fellwalk::ink {
inline constexpr Rgba good{60, 220, 110, 255};
inline constexpr Rgba bad{240, 45, 45, 255};
inline constexpr Rgba handle{255, 255, 255, 255};
inline constexpr Rgba route{255, 176, 32, 255};
inline constexpr Rgba flight{40, 190, 255, 255};
inline constexpr Rgba faint{205, 205, 215, 255};
inline constexpr Rgba viewpoint{190, 120, 255, 255};
}  // namespace fellwalk::ink
