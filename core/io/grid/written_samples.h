#pragma once

#include "core/io/grid/sample_grid.h"

namespace fellwalk {

/// Overwrites each comment, from # or // to the end of its line, with spaces.
void blankComments(std::string& text);

/// Reads numbers between blanks, from the north row on, however they are broken into lines. A word such as "n/a" is a
/// void. `body` is the part of `text` that holds them. Refuses any other word, and too few or too many.
[[nodiscard]] HeightTiles parseSamples(std::string_view text, std::string_view body, std::uint64_t columns,
                                       std::uint64_t rows, const Import& import);

}  // namespace fellwalk
