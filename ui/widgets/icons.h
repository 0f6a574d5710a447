#pragma once

#include <QIcon>

namespace fellwalk {

enum class Glyph {
    Open,
    Walk,
    Fly,
    Aircraft,
    Lean,
    ThirdPerson,
    Overview,
    Tree,
    Map,
    Triangle,
    Ruler,
    Eye,
    Route,
    Keys,
    Close,
    Float,
    Tick,
    Folded,
    Unfolded
};

/// A line drawing in the colour of the palette's text, so it is sharp at any scale and legible in any theme.
/// It is square, and leaves any extra width as a gap on its right.
[[nodiscard]] QIcon iconOf(Glyph glyph);

}  // namespace fellwalk
