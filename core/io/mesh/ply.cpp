#include "core/io/base/size_limits.h"
#include "core/io/mesh/colours.h"
#include "core/io/mesh/materials.h"
#include "core/io/mesh/ply_records.h"
#include "core/io/mesh/polygons.h"
#include "core/io/mesh/readers.h"
#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

namespace fellwalk {
namespace {

using namespace ply;

/// What was read from one batch besides vertices, which go straight to their places.
struct Piece {
    CutPolygons polygons;

    // Each is empty, or runs parallel to the faces.
    std::vector<std::array<glm::vec2, 3>> cornerCoordinates;
    std::vector<glm::vec3> faceColours;
    std::vector<std::uint16_t> faceTextures;

    std::optional<Fault> fault;
};

bool hasColours(const Element& element)
{
    return element.find(Role::Red) != nullptr && element.find(Role::Green) != nullptr &&
           element.find(Role::Blue) != nullptr;
}

glm::vec3 colourOf(const Record& record)
{
    return toLevels({record[Role::Red], record[Role::Green], record[Role::Blue]});
}

ColourType colourTypeOf(const Element& element)
{
    return element.find(Role::Red)->type < Type::Float32 ? ColourType::Whole : ColourType::Any;
}

class FaceReader {
public:
    FaceReader(const Batch& batch, const Header& header, Piece& piece)
        : m_piece(piece),
          m_vertexCount(static_cast<std::uint32_t>(header.vertices().count)),
          m_textureCount(std::min(header.textures.size(), mostMaterials)),
          m_isStrips(batch.element->kind == ElementKind::TriangleStrips),
          m_hasCoordinates(m_textureCount > 0 && batch.element->find(Role::CornerCoordinates) != nullptr),
          m_hasColours(hasColours(*batch.element))
    {
        piece.polygons.faces.reserve(batch.count);
    }

    void read(const Record& record)
    {
        if (m_isStrips) {
            readStrips(record);
        } else {
            readPolygon(record);
        }

        const std::size_t faceCount = m_piece.polygons.faces.size();
        if (m_hasCoordinates) {
            addCoordinates(record.cornerCoordinates, faceCount);
        }
        if (m_hasColours) {
            m_piece.faceColours.resize(faceCount, colourOf(record));
        }
        if (m_textureCount > 0) {
            const double number = record[Role::TextureNumber];
            const bool isListed = number >= 0.0 && number < static_cast<double>(m_textureCount);
            m_piece.faceTextures.resize(faceCount, isListed ? static_cast<std::uint16_t>(number) : 0);
        }
    }

private:
    [[noreturn]] void refuseCorner(double corner, const Record& record) const
    {
        throw Fault{record.place, "face " + std::to_string(record.number) + " has the corner " + formatNumber(corner) +
                                      ", but the vertices run from 0 to " + std::to_string(m_vertexCount - 1) + "."};
    }

    [[nodiscard]] std::uint32_t vertexAt(double corner, const Record& record) const
    {
        if (!(corner >= 0.0 && corner < m_vertexCount) || corner != static_cast<std::uint32_t>(corner)) {
            refuseCorner(corner, record);
        }
        return static_cast<std::uint32_t>(corner);
    }

    /// One of fewer than three corners is a point or a line, and no ground.
    void readPolygon(const Record& record)
    {
        if (const std::vector<double>& corners = record.corners; corners.size() == 3) {
            m_piece.polygons.faces.push_back(
                {vertexAt(corners[0], record), vertexAt(corners[1], record), vertexAt(corners[2], record)});
            return;
        }
        m_corners.clear();
        for (const double corner : record.corners) {
            m_corners.push_back(vertexAt(corner, record));
        }
        m_piece.polygons.add(m_corners);
    }

    /// -1 ends one strip and starts the next. A strip turns a corner by repeating a vertex.
    void readStrips(const Record& record)
    {
        m_corners.clear();
        for (const double corner : record.corners) {
            if (corner == -1.0) {
                m_corners.clear();
                continue;
            }
            m_corners.push_back(vertexAt(corner, record));
            if (const std::size_t count = m_corners.size(); count >= 3) {
                const std::uint32_t a = m_corners[count - (count % 2 == 1 ? 3 : 2)];
                const std::uint32_t b = m_corners[count - (count % 2 == 1 ? 2 : 3)];
                const std::uint32_t c = m_corners[count - 1];
                if (a != b && b != c && c != a) {
                    m_piece.polygons.faces.push_back({a, b, c});
                }
            }
        }
    }

    void addCoordinates(std::span<const double> values, std::size_t faceCount)
    {
        const auto at = [&](std::size_t corner) {
            return 2 * corner + 1 < values.size() ? toTextureCoordinates(values[2 * corner], values[2 * corner + 1])
                                                  : glm::vec2(0.0F);
        };
        for (std::size_t corner = 2; m_piece.cornerCoordinates.size() < faceCount; ++corner) {
            m_piece.cornerCoordinates.push_back({at(0), at(corner - 1), at(corner)});
        }
    }

    Piece& m_piece;
    std::uint32_t m_vertexCount;
    std::size_t m_textureCount;
    bool m_isStrips;
    bool m_hasCoordinates;
    bool m_hasColours;
    std::vector<std::uint32_t> m_corners;
};

class BodyReader {
public:
    BodyReader(const Header& header, Import& import)
        : m_header(header), m_import(import), m_batches(cutIntoBatches(header)), m_pieces(m_batches.size())
    {
    }

    /// Throws the first Fault in the file.
    MeshData read()
    {
        makeRoom();
        parallelFor(m_batches.size(), [&](std::size_t index) {
            m_import.progress.report("Reading", static_cast<double>(index) / static_cast<double>(m_batches.size()));
            try {
                readBatch(m_batches[index], m_pieces[index]);
            } catch (const Fault& fault) {
                m_pieces[index].fault = fault;
            }
        });

        std::vector<CutPolygons> polygons;
        for (Piece& piece : m_pieces) {
            if (piece.fault) {
                throw Fault(*piece.fault);
            }
            polygons.push_back(std::move(piece.polygons));
        }
        const std::vector<Fan> fans = gatherFaces(std::move(polygons), m_mesh, m_import);
        paint();
        mendConcaveFans(m_mesh, fans, m_import);
        return std::move(m_mesh);
    }

private:
    void makeRoom()
    {
        const Element& vertices = m_header.vertices();
        for (const Element& element : m_header.elements) {
            checkMeshSize(vertices.count, element.kind == ElementKind::Face ? element.count : 0, m_import);
        }

        const bool isTextured = !m_header.textures.empty() && vertices.find(Role::U) != nullptr;
        m_mesh.vertices = largeVector(vertices.count, glm::dvec3(0.0));
        m_mesh.appearance.textureCoordinates.resize(isTextured ? vertices.count : 0);
        m_colours.resize(hasColours(vertices) ? vertices.count : 0);
    }

    void readBatch(const Batch& batch, Piece& piece)
    {
        if (batch.element->kind == ElementKind::Vertex) {
            forEachRecord(batch, m_header.encoding, [&](const Record& record) { readVertex(record); });
        } else if (batch.element->kind != ElementKind::Other) {
            readFaces(batch, piece);
        }
    }

    void readFaces(const Batch& batch, Piece& piece)
    {
        const auto vertexCount = static_cast<std::uint32_t>(m_mesh.vertices.size());
        if (auto plain =
                m_header.textures.empty() ? plainTriangles(batch, m_header.encoding, vertexCount) : std::nullopt) {
            piece.polygons.faces = std::move(*plain);
            return;
        }
        FaceReader faces(batch, m_header, piece);
        forEachRecord(batch, m_header.encoding, [&](const Record& record) { faces.read(record); });
    }

    void readVertex(const Record& record)
    {
        const glm::dvec3 vertex(record[Role::X], record[Role::Y], record[Role::Z]);
        for (const double value : {vertex.x, vertex.y, vertex.z}) {
            if (!(std::abs(value) < maxCoordinate)) {
                throw Fault{record.place, "vertex " + std::to_string(record.number) + " has " + formatNumber(value) +
                                              ", which is not a usable coordinate."};
            }
        }

        m_mesh.vertices[record.number] = vertex;
        if (!m_colours.empty()) {
            m_colours[record.number] = colourOf(record);
        }
        if (!m_mesh.appearance.textureCoordinates.empty()) {
            m_mesh.appearance.textureCoordinates[record.number] =
                toTextureCoordinates(record[Role::U], record[Role::V]);
        }
    }

    /// One list from all of the pieces. Empty unless it covers every face.
    template <typename Value>
    std::vector<Value> gather(std::vector<Value> Piece::* list)
    {
        std::vector<Value> values;
        for (Piece& piece : m_pieces) {
            const std::vector<Value> part = std::move(piece.*list);
            values.insert(values.end(), part.begin(), part.end());
        }
        return values.size() == m_mesh.faces.size() ? std::move(values) : std::vector<Value>();
    }

    void paint()
    {
        MeshAppearance& appearance = m_mesh.appearance;
        if (!m_colours.empty()) {
            appearance.vertexColours = toColours(m_colours, colourTypeOf(m_header.vertices()));
        } else if (const std::vector<Rgba> colours = toColours(gather(&Piece::faceColours), ColourType::Any);
                   !colours.empty()) {
            applyCornerColours(m_mesh, [&](std::size_t face, std::size_t /*corner*/) { return colours[face]; });
        }

        if (const auto coordinates = gather(&Piece::cornerCoordinates); !coordinates.empty()) {
            applyCornerCoordinates(m_mesh,
                                   [&](std::size_t face, std::size_t corner) { return coordinates[face][corner]; });
        }
        if (!appearance.textureCoordinates.empty() && !m_mesh.faces.empty()) {
            appearance.faceMaterials = gather(&Piece::faceTextures);
            readTextures();
        }
    }

    void readTextures()
    {
        Textures textures(m_header.textures.size(), m_import);
        MeshAppearance& appearance = m_mesh.appearance;
        for (const std::string& name : m_header.textures) {
            appearance.materials.push_back({glm::vec3(1.0F), textures.read(name, m_import.path.parent_path())});
        }
        keepOneSourceOfColour(appearance);
    }

    const Header& m_header;
    Import& m_import;
    std::vector<Batch> m_batches;
    std::vector<Piece> m_pieces;
    std::vector<glm::vec3> m_colours;
    MeshData m_mesh;
};

}  // namespace

MeshData parsePly(std::string bytes, Import& import)
{
    if (isText(bytes)) {
        bytes = cleanText(std::move(bytes));
    }
    const Header header = parseHeader(bytes, import);
    try {
        return BodyReader(header, import).read();
    } catch (const Fault& fault) {
        if (header.encoding == ply::Encoding::Text) {
            import.refuse(lineOf(bytes, fault.place), fault.cause);
        }
        import.refuse(fault.cause);
    }
}

}  // namespace fellwalk
