#pragma once

#include "core/io/import.h"

#include <glm/vec3.hpp>

#include <span>

namespace fellwalk {

/// Two pixels side by side, in the file's own range of values.
struct PixelPair {
    glm::vec3 left{};
    glm::vec3 right{};
};

/// How a colour image holds heights: as the user chose, or as a sample of its pixels suggests. Says what it guessed.
[[nodiscard]] Encoding chooseEncoding(std::span<const PixelPair> sample, double fullScale, Import& import);

/// Metres, or for Grey the brightness in the file's own range.
[[nodiscard]] float decode(const glm::vec3& colour, Encoding encoding);

}  // namespace fellwalk
