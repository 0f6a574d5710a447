#pragma once

#include "core/io/mesh/mesh_data.h"

#include <span>

// A reader cuts each polygon into a fan as it goes, before it has seen every vertex, and mends the fans at the end.

namespace fellwalk {

/// Consecutive faces that came from one polygon of more than three corners.
struct Fan {
    std::uint32_t firstFace = 0;
    std::uint32_t faceCount = 0;
};

/// Needs three corners or more.
inline void appendFan(std::span<const std::uint32_t> corners, std::vector<FaceIndices>& faces)
{
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        faces.push_back({corners[0], corners[corner - 1], corners[corner]});
    }
}

/// Cuts again, in place, the polygons that are concave, whose fans spill over their outlines.
void mendConcaveFans(MeshData& mesh, std::span<const Fan> fans, const Progress& progress);

/// Gives each face's corners the texture coordinates that `corners` picks for them, and splits the vertices that need
/// more than one. A corner whose index is out of range gets (0, 0).
void applyCornerCoordinates(MeshData& mesh, std::span<const FaceIndices> corners, std::span<const glm::vec2> coordinates);

}  // namespace fellwalk
