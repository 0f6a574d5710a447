#pragma once

#include "core/io/mesh/ply_header.h"
#include "core/support/function_ref.h"
#include "core/terrain/indexed_triangles.h"

// The body of a PLY file is a record for each vertex, face or other element, in text or in binary.

namespace fellwalk::ply {

/// Consecutive records of one element: enough to be worth a thread.
struct Batch {
    const Element* element = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
    std::string_view bytes;
};

/// The values of one record. Those that its element lacks are zero, or empty.
struct Record {
    std::size_t number = 0;  ///< Within its element, from 0.
    std::string_view place;  ///< Starts where the record does.
    std::array<double, static_cast<std::size_t>(Role::Unused) + 1> numbers{};
    std::vector<double> corners;
    std::vector<double> cornerCoordinates;

    [[nodiscard]] double operator[](Role role) const { return numbers[static_cast<std::size_t>(role)]; }
};

/// Thrown for a record that cannot be used.
struct Fault {
    std::string_view place;
    std::string cause;
};

/// Finds every record that the header claims, without reading it. Throws Fault if some are not there.
[[nodiscard]] std::vector<Batch> cutIntoBatches(const Header& header);

/// The faces of a batch in the usual form of a large mesh, read more quickly: little-endian triangles with
/// nothing else. None for any other batch, or if a corner is not below `vertexCount`.
[[nodiscard]] std::optional<std::vector<FaceIndices>> plainTriangles(const Batch& batch, Encoding encoding,
                                                                     std::uint32_t vertexCount);

/// Throws Fault.
void forEachRecord(const Batch& batch, Encoding encoding, FunctionRef<void(const Record&)> visit);

}  // namespace fellwalk::ply
