#include "core/io/base/size_limits.h"
#include "core/io/mesh/colours.h"
#include "core/io/mesh/materials.h"
#include "core/io/mesh/polygons.h"
#include "core/io/mesh/readers.h"
#include "core/io/text/words.h"
#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <set>

// The text is cut into chunks, and every core passes over them twice. The first pass counts vertices, so that in the
// second each chunk knows where its own belong, and what a relative index refers to.

namespace fellwalk {
namespace {

constexpr std::uint32_t noIndex = ~0U;
constexpr glm::vec3 noColour(-1.0F);

struct Counts {
    std::size_t vertices = 0;
    std::size_t coordinates = 0;  ///< Of textures.
    std::size_t polygons = 0;
};

struct MaterialUse {
    std::size_t firstFace = 0;
    std::string_view name;
};

/// One chunk of the text, and what was read from it besides vertices. Faces count from the chunk's first.
struct Chunk {
    std::string_view text;
    Counts own;
    Counts before;

    CutPolygons polygons;
    std::vector<FaceIndices> cornerCoordinates;  ///< Parallel to the faces, if the file has texture coordinates.
    std::vector<glm::vec3> colours;              ///< Parallel to the chunk's vertices, or shorter.
    std::vector<MaterialUse> materials;
    std::vector<std::string_view> libraries;
    std::vector<std::string_view> thinFaces;  ///< The lines of those with fewer than three corners.
    bool hasLinesOrPoints = false;

    std::string fault;  ///< What stopped the reading, if anything did.
    std::string_view faultyLine;
};

/// A backslash at the end of a line continues it. The line ends move to after the statement, to keep the numbering.
void joinContinuedLines(std::string& text)
{
    for (std::size_t mark = text.find("\\\n"); mark != std::string::npos; mark = text.find("\\\n", mark + 1)) {
        const std::size_t start = text.rfind('\n', mark) + 1;
        std::string_view statement = std::string_view(text).substr(start, mark - start);
        const std::string_view keyword = takeWord(statement);
        if (keyword != "f" && keyword != "v" && keyword != "vt") {
            continue;
        }

        std::size_t kept = mark;
        std::size_t next = mark;
        for (; next < text.size() && text[next] != '\n'; ++next) {
            const bool continues = text.compare(next, 2, "\\\n") == 0;
            text[kept++] = continues ? ' ' : text[next];
            next += continues ? 1 : 0;
        }
        std::fill_n(&text[kept], next - kept, '\n');
        mark = next - 1;
    }
}

Counts count(std::string_view text)
{
    Counts counts;
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        const std::string_view keyword = takeWord(line);
        counts.vertices += keyword == "v" ? 1U : 0U;
        counts.coordinates += keyword == "vt" ? 1U : 0U;
        counts.polygons += keyword == "f" ? 1U : 0U;
    }
    return counts;
}

class ChunkParser {
public:
    ChunkParser(Chunk& chunk, std::span<glm::dvec3> vertices, std::span<glm::vec2> coordinates)
        : m_chunk(chunk), m_vertices(vertices), m_coordinates(coordinates), m_seen(chunk.before)
    {
    }

    void parse()
    {
        m_chunk.polygons.faces.reserve(m_chunk.own.polygons);
        const bool hasComments = m_chunk.text.find('#') != std::string_view::npos;
        for (std::string_view text = m_chunk.text; !text.empty() && m_chunk.fault.empty();) {
            m_chunk.faultyLine = takeLine(text);
            std::string_view line = m_chunk.faultyLine;
            const std::string_view keyword = takeWord(line);
            const std::string_view numbers = hasComments ? line.substr(0, line.find('#')) : line;

            if (keyword == "v") {
                readVertex(numbers);
            } else if (keyword == "f") {
                readFace(numbers);
            } else if (keyword == "vt") {
                readCoordinates(numbers);
            } else {
                readOther(keyword, line);
            }
        }
    }

private:
    void readOther(std::string_view keyword, std::string_view rest)
    {
        if (keyword == "usemtl") {
            m_chunk.materials.push_back({m_chunk.polygons.faces.size(), trimmed(rest.substr(0, rest.find(" #")))});
        } else if (keyword == "mtllib") {
            m_chunk.libraries.push_back(trimmed(rest.substr(0, rest.find(" #"))));
        } else if (keyword == "l" || keyword == "p") {
            m_chunk.hasLinesOrPoints = true;
        }
    }

    void readVertex(std::string_view rest)
    {
        glm::dvec3& vertex = m_vertices[m_seen.vertices++];
        for (int axis = 0; axis < 3; ++axis) {
            std::string_view before = rest;
            const std::optional<double> value = takeNumber(rest);
            if (!value || !(std::abs(*value) < maxCoordinate)) {
                const std::string_view word = takeWord(before);
                m_chunk.fault = word.empty() ? "a vertex has fewer than three coordinates. The file may be cut short."
                                             : quote(word) + " is not a usable coordinate.";
                return;
            }
            vertex[axis] = *value;
        }
        if (!rest.empty()) {
            readColour(rest);
        }
    }

    /// One more number is a weight, which only curves use. Three or four are a colour.
    void readColour(std::string_view rest)
    {
        glm::dvec3 colour{};
        for (int channel = 0; channel < 3; ++channel) {
            const std::optional<double> value = takeNumber(rest);
            if (!value) {
                return;
            }
            colour[channel] = *value;
        }
        m_chunk.colours.resize(m_seen.vertices - m_chunk.before.vertices, noColour);
        m_chunk.colours.back() = toLevels(colour);
    }

    void readCoordinates(std::string_view rest)
    {
        const double u = takeNumber(rest).value_or(0.0);
        const double v = takeNumber(rest).value_or(0.0);
        m_coordinates[m_seen.coordinates++] = toTextureCoordinates(u, v);
    }

    /// Takes an index that counts from 1, or back from the last item seen. Returns it from 0, or noIndex.
    static std::uint32_t takeIndex(std::string_view& text, std::size_t seen, std::size_t total)
    {
        std::int64_t number = 0;
        const char* first = text.data() + (text.starts_with('+') ? 1 : 0);
        const char* end = std::from_chars(first, text.data() + text.size(), number).ptr;
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));

        const std::int64_t index = number < 0 ? static_cast<std::int64_t>(seen) + number : number - 1;
        return index >= 0 && index < static_cast<std::int64_t>(total) ? static_cast<std::uint32_t>(index) : noIndex;
    }

    /// Takes "vertex", "vertex/texture", "vertex/texture/normal" or "vertex//normal".
    bool takeCorner(std::string_view& rest)
    {
        m_corners.push_back(takeIndex(rest, m_seen.vertices, m_vertices.size()));
        std::uint32_t coordinates = noIndex;
        if (rest.starts_with('/')) {
            std::string_view others = takeWord(rest).substr(1);
            coordinates = takeIndex(others, m_seen.coordinates, m_coordinates.size());
        }
        if (!m_coordinates.empty()) {
            m_cornerCoordinates.push_back(coordinates);
        }
        return m_corners.back() != noIndex && (rest.empty() || isBlank(rest.front()));
    }

    void readFace(std::string_view rest)
    {
        m_corners.clear();
        m_cornerCoordinates.clear();
        for (skipBlanks(rest); !rest.empty(); skipBlanks(rest)) {
            std::string_view before = rest;
            if (!takeCorner(rest)) {
                m_chunk.fault = "a face has the corner " + quote(takeWord(before)) +
                                ", but the vertices run from 1 to " + std::to_string(m_vertices.size()) + ".";
                return;
            }
        }

        if (m_corners.size() < 3) {
            m_chunk.thinFaces.push_back(m_chunk.faultyLine);
        }
        m_chunk.polygons.add(m_corners);
        appendFan(m_cornerCoordinates, m_chunk.cornerCoordinates);
    }

    Chunk& m_chunk;
    std::span<glm::dvec3> m_vertices;
    std::span<glm::vec2> m_coordinates;
    Counts m_seen;
    std::vector<std::uint32_t> m_corners;
    std::vector<std::uint32_t> m_cornerCoordinates;
};

/// Returns the counts for the whole text.
Counts countChunks(std::vector<Chunk>& chunks)
{
    parallelFor(chunks.size(), [&](std::size_t index) { chunks[index].own = count(chunks[index].text); });

    Counts total;
    for (Chunk& chunk : chunks) {
        chunk.before = total;
        total.vertices += chunk.own.vertices;
        total.coordinates += chunk.own.coordinates;
        total.polygons += chunk.own.polygons;
    }
    return total;
}

std::vector<Rgba> gatherColours(const std::vector<Chunk>& chunks, std::size_t vertexCount)
{
    std::vector<glm::vec3> levels;
    for (const Chunk& chunk : chunks) {
        if (!chunk.colours.empty()) {
            levels.resize(vertexCount, noColour);
            std::ranges::copy(chunk.colours, &levels[chunk.before.vertices]);
        }
    }
    return toColours(levels, ColourType::Any);
}

/// Returns where each one's texture lies.
std::vector<TexturePlacement> gatherMaterials(const std::vector<Chunk>& chunks, MeshAppearance& appearance,
                                              Import& import)
{
    if (std::ranges::all_of(chunks, [](const Chunk& chunk) { return chunk.materials.empty(); })) {
        return {};
    }

    std::set<std::string> libraries;
    std::vector<std::string> names;
    std::map<std::string_view, std::uint16_t> numbers;
    std::string_view current;
    const auto extendTo = [&](std::size_t faceCount) {
        if (faceCount > appearance.faceMaterials.size()) {
            if (names.size() < mostMaterials && numbers.emplace(current, names.size()).second) {
                names.emplace_back(current);
            }
            appearance.faceMaterials.resize(faceCount, numbers[current]);
        }
    };

    for (const Chunk& chunk : chunks) {
        const std::size_t facesBefore = appearance.faceMaterials.size();
        for (const MaterialUse& use : chunk.materials) {
            extendTo(facesBefore + use.firstFace);
            current = use.name;
        }
        extendTo(facesBefore + chunk.polygons.faces.size());
        for (const std::string_view library : chunk.libraries) {
            libraries.emplace(library);
        }
    }

    std::vector<TexturePlacement> placements;
    appearance.materials =
        readObjMaterials(std::vector(libraries.begin(), libraries.end()), names, import, &placements);
    return placements;
}

void gatherPolygons(std::vector<Chunk>& chunks, std::span<const glm::vec2> coordinates,
                    std::span<const TexturePlacement> placements, MeshData& mesh, Import& import)
{
    const auto hasTexture = [](const Material& material) { return material.texture != nullptr; };
    const bool isTextured = std::ranges::any_of(mesh.appearance.materials, hasTexture);

    std::vector<CutPolygons> polygons;
    std::vector<FaceIndices> indices;
    for (Chunk& chunk : chunks) {
        polygons.push_back(std::move(chunk.polygons));
        if (isTextured) {
            indices.insert(indices.end(), chunk.cornerCoordinates.begin(), chunk.cornerCoordinates.end());
        }
        chunk = {};
    }

    const std::vector<Fan> fans = gatherFaces(std::move(polygons), mesh, import);
    if (isTextured) {
        applyCornerCoordinates(mesh, [&](std::size_t face, std::size_t corner) {
            const std::uint32_t index = indices.empty() ? noIndex : indices[face][corner];
            const auto& [scale, offset] = placements[mesh.appearance.faceMaterials[face]];
            const glm::dvec2 place =
                offset + scale * glm::dvec2(index == noIndex ? glm::vec2(0.0F) : coordinates[index]);
            return toTextureCoordinates(place.x, place.y);
        });
    }
    mendConcaveFans(mesh, fans, import);
}

/// Old exporters write a loose edge as a face of two corners. On the last line, it is what is left of a longer one.
void checkThinFaces(const std::vector<Chunk>& chunks, std::string_view text, Import& import)
{
    std::vector<std::string_view> lines;
    for (const Chunk& chunk : chunks) {
        lines.insert(lines.end(), chunk.thinFaces.begin(), chunk.thinFaces.end());
    }
    if (lines.empty()) {
        return;
    }

    const std::string_view fromLast = text.substr(offsetOf(text, lines.back()));
    if (trimmed(fromLast) == trimmed(lines.back())) {
        import.refuse(lineOf(text, fromLast), "a face has fewer than three corners. The file may be cut short.");
    }
    import.warn("Left out: " + counted(lines.size(), "face") + " of fewer than three corners, the first on line " +
                std::to_string(lineOf(text, lines.front())) + ".");
}

/// Nothing marks the end of an OBJ file. One that is cut among its faces shows it by the vertices left over.
void checkForLostFaces(const MeshData& mesh, std::string_view text, Import& import)
{
    std::vector<std::uint8_t> isUsed(mesh.vertices.size());
    for (const FaceIndices& face : mesh.faces) {
        isUsed[face[0]] = isUsed[face[1]] = isUsed[face[2]] = 1;
    }
    const auto unused = static_cast<std::size_t>(std::ranges::count(isUsed, 0));
    if (unused <= 1 || mesh.faces.empty()) {
        return;
    }

    const std::string leftOver = formatCount(unused) + " of its " + formatCount(isUsed.size()) + " vertices";
    const std::string_view lastLine = text.substr(text.rfind('\n') + 1);
    if (trimmed(lastLine).starts_with('f') && 20 * unused > isUsed.size()) {
        import.refuse(lineOf(text, lastLine),
                      "it is cut short: it stops within a line, with " + leftOver + " in no face.");
    }
    import.warn("No face uses " + leftOver + ". If ground is missing, the file was cut short.");
}

}  // namespace

MeshData parseObj(std::string text, Import& import)
{
    joinContinuedLines(text);
    std::vector<Chunk> chunks;
    for (const std::string_view piece : splitIntoChunks(text)) {
        chunks.emplace_back().text = piece;
    }
    const Counts total = countChunks(chunks);
    checkMeshSize(std::max(total.vertices, total.coordinates), total.polygons, import);
    if (total.polygons == 0) {
        import.refuse(total.vertices == 0 ? "it holds no vertices and no faces, so it is not an OBJ mesh."
                                          : "it holds vertices but no faces, so it may be cut short. If it is a cloud "
                                            "of points, save it as PLY or .xyz.");
    }

    MeshData mesh;
    mesh.vertices = largeVector(total.vertices, glm::dvec3(0.0));
    std::vector<glm::vec2> coordinates(total.coordinates);
    parallelFor(chunks.size(), [&](std::size_t index) {
        import.progress.report("Reading", static_cast<double>(index) / static_cast<double>(chunks.size()));
        ChunkParser(chunks[index], mesh.vertices, coordinates).parse();
    });

    for (const Chunk& chunk : chunks) {
        if (!chunk.fault.empty()) {
            import.refuse(lineOf(text, chunk.faultyLine), chunk.fault);
        }
    }

    checkThinFaces(chunks, text, import);

    const bool hasOnlyFaces = std::ranges::none_of(chunks, &Chunk::hasLinesOrPoints);
    mesh.appearance.vertexColours = gatherColours(chunks, total.vertices);
    const std::vector<TexturePlacement> placements = gatherMaterials(chunks, mesh.appearance, import);
    keepOneSourceOfColour(mesh.appearance);
    gatherPolygons(chunks, coordinates, placements, mesh, import);
    if (hasOnlyFaces) {
        checkForLostFaces(mesh, text, import);
    }
    return mesh;
}

}  // namespace fellwalk
