#pragma once

#include "core/io/mesh/mesh_data.h"
#include "core/support/function_ref.h"

#include <span>

// A reader cuts each polygon into a fan as it goes, before it has seen every vertex, and mends the fans at the end.

namespace fellwalk {

/// Consecutive faces that came from one polygon of more than three corners.
struct Fan {
    std::uint32_t firstFace = 0;
    std::uint32_t faceCount = 0;
};

inline void appendFan(std::span<const std::uint32_t> corners, std::vector<FaceIndices>& faces)
{
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        faces.push_back({corners[0], corners[corner - 1], corners[corner]});
    }
}

/// The polygons of one part of a file.
struct CutPolygons {
    std::vector<FaceIndices> faces;
    std::vector<Fan> fans;

    void add(std::span<const std::uint32_t> corners)
    {
        if (corners.size() > 3) {
            fans.push_back({static_cast<std::uint32_t>(faces.size()), static_cast<std::uint32_t>(corners.size() - 2)});
        }
        appendFan(corners, faces);
    }
};

/// Gives the mesh the faces of all the parts, in order, and returns their fans. Refuses too many.
[[nodiscard]] std::vector<Fan> gatherFaces(std::vector<CutPolygons> parts, MeshData& mesh, const Import& import);

/// Cuts again, in place, the polygons that are concave, whose fans spill over their outlines.
void mendConcaveFans(MeshData& mesh, std::span<const Fan> fans, const Import& import);

template <typename Value>
using CornerValues = FunctionRef<Value(std::size_t face, std::size_t corner)>;

/// Each moves values from the corners of faces to vertices, and splits the vertices that need more than one.
void applyCornerCoordinates(MeshData& mesh, CornerValues<glm::vec2> coordinatesAt);
void applyCornerColours(MeshData& mesh, CornerValues<Rgba> colourAt);

}  // namespace fellwalk
