#include "core/io/mesh/ply_header.h"

#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace fellwalk::ply {
namespace {

/// A meaning, and the words that files use for it.
template <typename Meaning>
struct Names {
    Meaning meaning;
    std::string_view words;
};

template <typename Meaning>
std::optional<Meaning> meaningOf(std::string_view word, std::initializer_list<Names<Meaning>> table)
{
    for (const Names<Meaning>& names : table) {
        if (std::ranges::count(split(names.words, ' '), lowerCase(word)) > 0) {
            return names.meaning;
        }
    }
    return std::nullopt;
}

std::optional<Encoding> encodingCalled(std::string_view word)
{
    using enum Encoding;
    return meaningOf<Encoding>(
        word, {{Text, "ascii"}, {LittleEndian, "binary_little_endian"}, {BigEndian, "binary_big_endian"}});
}

std::optional<Type> typeCalled(std::string_view word)
{
    using enum Type;
    return meaningOf<Type>(word, {{Int8, "char int8"},
                                  {Uint8, "uchar uint8"},
                                  {Int16, "short int16"},
                                  {Uint16, "ushort uint16"},
                                  {Int32, "int int32"},
                                  {Uint32, "uint uint32"},
                                  {Int64, "int64"},
                                  {Uint64, "uint64"},
                                  {Float32, "float float32"},
                                  {Float64, "double float64"}});
}

Role roleOfNumber(std::string_view name)
{
    using enum Role;
    return meaningOf<Role>(name, {{X, "x"},
                                  {Y, "y"},
                                  {Z, "z"},
                                  {Red, "red r diffuse_red"},
                                  {Green, "green g diffuse_green"},
                                  {Blue, "blue b diffuse_blue"},
                                  {U, "u s texture_u texture_s"},
                                  {V, "v t texture_v texture_t"},
                                  {TextureNumber, "texnumber"}})
        .value_or(Unused);
}

Role roleOfList(std::string_view name)
{
    using enum Role;
    return meaningOf<Role>(name, {{Corners, "vertex_indices vertex_index"}, {CornerCoordinates, "texcoord"}})
        .value_or(UnusedList);
}

ElementKind kindCalled(std::string_view name)
{
    using enum ElementKind;
    return meaningOf<ElementKind>(name, {{Vertex, "vertex"}, {Face, "face"}, {TriangleStrips, "tristrips"}})
        .value_or(Other);
}

class HeaderParser {
public:
    HeaderParser(std::string_view bytes, const Import& import) : m_rest(bytes), m_import(import) {}

    Header parse()
    {
        // Binary data may start with a line feed, so it matters whether a return ends a line by itself.
        const std::size_t firstEnd = m_rest.find_first_of("\r\n");
        const bool endsWithReturns = firstEnd != std::string_view::npos && m_rest[firstEnd] == '\r' &&
                                     m_rest.find_first_not_of('\r', firstEnd) != m_rest.find('\n', firstEnd);
        m_lineEnd = endsWithReturns ? '\r' : '\n';

        readMagic();
        while (readStatement(nextLine())) {
        }
        check();
        m_header.body = m_rest;
        return std::move(m_header);
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { m_import.refuse(m_line, cause); }

    std::string_view nextLine()
    {
        if (m_rest.empty()) {
            m_import.refuse("it is cut short: its header stops before \"end_header\".");
        }
        const std::string_view line = m_rest.substr(0, m_rest.find(m_lineEnd));
        m_rest.remove_prefix(std::min(line.size() + 1, m_rest.size()));
        ++m_line;
        return line;
    }

    void readMagic()
    {
        if (m_rest.starts_with("\xEF\xBB\xBF")) {
            m_rest.remove_prefix(3);
        }
        std::string_view word;
        while (word.empty() || word.starts_with('#')) {
            std::string_view line = nextLine();
            word = takeWord(line);
        }
        if (lowerCase(word) != "ply") {
            m_import.refuse("it does not start with \"ply\", so it is not a PLY mesh.");
        }
    }

    /// Returns whether more follow.
    bool readStatement(std::string_view line)
    {
        const std::string keyword = lowerCase(takeWord(line));
        if (keyword == "format") {
            readFormat(takeWord(line));
        } else if (keyword == "element") {
            readElement(line);
        } else if (keyword == "property") {
            readProperty(line);
        } else if (keyword == "comment" && lowerCase(takeWord(line)) == "texturefile") {
            m_header.textures.emplace_back(trimmed(cleanText(std::string(line))));
        }
        return keyword != "end_header";
    }

    void readFormat(std::string_view word)
    {
        m_encoding = encodingCalled(word);
        if (!m_encoding) {
            refuse(quote(word) + " is not a PLY format.");
        }
    }

    void readElement(std::string_view rest)
    {
        const ElementKind kind = kindCalled(takeWord(rest));
        std::string_view before = rest;
        const double count = takeNumber(rest).value_or(-1.0);
        if (!(count >= 0.0 && count < 0x1p63) || count != std::floor(count)) {
            refuse(quote(takeWord(before)) + " is not a count of elements.");
        }
        m_header.elements.push_back({kind, static_cast<std::uint64_t>(count), {}});
    }

    Type typeOrRefuse(std::string_view word) const
    {
        const std::optional<Type> type = typeCalled(word);
        if (!type) {
            refuse(quote(word) + " is not a PLY number type.");
        }
        return *type;
    }

    void readProperty(std::string_view rest)
    {
        if (m_header.elements.empty()) {
            refuse("a property comes before any element.");
        }

        Property& property = m_header.elements.back().properties.emplace_back();
        if (const std::string_view word = takeWord(rest); lowerCase(word) == "list") {
            property.lengthType = typeOrRefuse(takeWord(rest));
            property.type = typeOrRefuse(takeWord(rest));
            const bool isOfVertex = m_header.elements.back().kind == ElementKind::Vertex;
            property.role = isOfVertex ? Role::UnusedList : roleOfList(takeWord(rest));
        } else {
            property.type = typeOrRefuse(word);
            property.role = roleOfNumber(takeWord(rest));
        }
    }

    void check()
    {
        if (!m_encoding) {
            m_import.refuse("its header has no \"format\" line.");
        }
        m_header.encoding = *m_encoding;

        std::erase_if(m_header.elements, [](const Element& element) { return element.count == 0; });
        if (std::ranges::count(m_header.elements, ElementKind::Vertex, &Element::kind) != 1) {
            m_import.refuse("its header must describe one set of vertices, and does not.");
        }
        for (const Element& element : m_header.elements) {
            const auto lacks = [&](Role role) { return element.find(role) == nullptr; };
            if (element.kind == ElementKind::Vertex && (lacks(Role::X) || lacks(Role::Y) || lacks(Role::Z))) {
                m_import.refuse("its vertices lack one of the properties x, y and z.");
            }
            if (element.kind != ElementKind::Vertex && element.kind != ElementKind::Other && lacks(Role::Corners)) {
                m_import.refuse("its faces have no list called vertex_indices.");
            }
        }
        std::erase_if(m_header.elements, [](const Element& element) { return element.properties.empty(); });
    }

    std::string_view m_rest;
    const Import& m_import;
    char m_lineEnd = '\n';
    std::size_t m_line = 0;
    std::optional<Encoding> m_encoding;
    Header m_header;
};

}  // namespace

const Property* Element::find(Role role) const
{
    const auto found = std::ranges::find(properties, role, &Property::role);
    return found != properties.end() ? &*found : nullptr;
}

const Element& Header::vertices() const
{
    return *std::ranges::find(elements, ElementKind::Vertex, &Element::kind);
}

bool isText(std::string_view head)
{
    constexpr std::size_t headBytes = 1 << 16;
    const std::string text = cleanText(std::string(head.substr(0, headBytes)));
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = takeLine(rest);
        if (lowerCase(takeWord(line)) == "format") {
            return encodingCalled(takeWord(line)) == Encoding::Text;
        }
    }
    return false;
}

Header parseHeader(std::string_view bytes, const Import& import)
{
    return HeaderParser(bytes, import).parse();
}

}  // namespace fellwalk::ply
