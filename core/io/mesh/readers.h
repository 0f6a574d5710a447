#pragma once

#include "core/io/mesh/mesh_data.h"

// Each refuses what it cannot read in full, by throwing FileError. OBJ and PLY have readers of their own, in double,
// because assimp's floats lose most of a mesh at survey coordinates.

namespace fellwalk {

/// From clean text. Also reads the materials and textures that it names.
[[nodiscard]] MeshData parseObj(std::string text, Import& import);

/// A point cloud comes back with no faces.
[[nodiscard]] MeshData parsePly(std::string bytes, Import& import);

/// Any other format, through assimp in a child process.
[[nodiscard]] MeshData readThroughAssimp(Import& import);

/// The same, once it is known not to be cut short.
[[nodiscard]] MeshData readStl(Import& import);

}  // namespace fellwalk
