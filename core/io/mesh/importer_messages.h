#pragma once

#include "core/io/mesh/mesh_data.h"
#include "core/io/mesh/polygons.h"
#include "core/support/function_ref.h"

// What Fellwalk and its importer, fellwalk-import, say to each other: one request on the child's standard input, and
// one reply on its standard output. Both ends run on one machine, so numbers travel as they lie in memory.

namespace fellwalk::importer {

/// How the importer ends when it has no reply to give.
enum ExitStatus { BadRequest = 2, Orphaned = 70, OutOfMemory = 71, OutOfTime = 72, OverAllowance = 73 };

struct Request {
    std::string path;       ///< Absolute, in UTF-8.
    std::string extension;  ///< Such as ".glb". It picks the format, whatever the file is called.
    std::string content;    ///< If not empty, it is read in the file's place.
};

/// An image that lay within the model's file.
struct EmbeddedImage {
    std::string extension;  ///< Of the image file that `bytes` holds.
    std::string bytes;
    std::uint32_t width = 0;  ///< If not zero, `bytes` is no file but rows of RGBA pixels.
};

/// A material whose texture has yet to be read.
struct MaterialSource {
    glm::vec3 colour{1.0F};  ///< Where there is no texture, or it is missing.
    glm::vec3 tint{1.0F};    ///< Multiplies the texture.
    std::string textureFile;
    std::int32_t embeddedImage = -1;
};

struct Reply {
    std::string refusal;  ///< Why the file cannot be used. Empty if it can.
    MeshData mesh;        ///< With no materials yet: its faces refer to `materials`.
    std::vector<MaterialSource> materials;
    std::vector<EmbeddedImage> images;
    std::vector<std::string> companions;  ///< The other files that were read.
    double rounding = 0.0;                ///< How far 32-bit floats may have moved a vertex, in the file's units.
    std::vector<Fan> fans{};  ///< The polygons among the faces, in order. Concave ones have yet to be mended.
};

using ByteSink = FunctionRef<void(std::string_view)>;

void encode(const Request& request, ByteSink sink);
void encode(const Reply& reply, ByteSink sink);

/// Each is empty unless `bytes` is one whole message. A reply's lists also match in length, and its indices are within
/// range, since a damaged file may have corrupted the process that wrote it.
[[nodiscard]] std::optional<Request> decodeRequest(std::string_view bytes);
[[nodiscard]] std::optional<Reply> decodeReply(std::string_view bytes);

}  // namespace fellwalk::importer
