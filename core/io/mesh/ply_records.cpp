#include "core/io/mesh/ply_records.h"

#include "core/io/text/words.h"
#include "core/support/text.h"

#include <QtEndian>

#include <algorithm>

namespace fellwalk::ply {
namespace {

constexpr std::size_t recordsPerBatch = 1 << 15;

// What editors and exporters leave after the last record.
constexpr std::string_view padding(" \t\r\n\0", 5);

std::string nounFor(const Element& element)
{
    constexpr std::array nouns{"vertices", "faces", "triangle strips", "further elements"};
    return nouns[static_cast<std::size_t>(element.kind)];
}

bool isListLength(double length)
{
    return length >= 0.0 && length < 0x1p32;
}

/// Takes values from text, a record to a line.
class TextSource {
public:
    explicit TextSource(std::string_view text) : m_rest(text) {}

    [[nodiscard]] std::string_view rest() const { return m_rest; }

    /// Returns how many there were, up to `count`.
    std::size_t skipRecords(const Element& /*element*/, std::size_t count)
    {
        std::size_t skipped = 0;
        while (skipped < count && !startRecord().empty()) {
            ++skipped;
        }
        return skipped;
    }

    std::string_view startRecord()
    {
        do {
            skipBlanks(m_rest);
            m_line = takeLine(m_rest);
        } while (m_line.starts_with('#') || m_line.starts_with("comment"));
        m_values = m_line;
        return m_line;
    }

    double take(Type /*type*/)
    {
        const std::optional<double> value = takeNumber(m_values);
        if (!value) {
            const std::string_view word = takeWord(m_values);
            throw Fault{m_line, word.empty()
                                    ? "it has fewer values than the header describes. The file may be cut short."
                                    : quote(word) + " is not a number."};
        }
        return *value;
    }

    /// Blender once declared a list for each vertex, and wrote none.
    [[nodiscard]] bool canOmitList() const { return trimmed(m_values).empty(); }

private:
    std::string_view m_rest;
    std::string_view m_line;
    std::string_view m_values;
};

template <Encoding Order>
class BinarySource {
public:
    explicit BinarySource(std::string_view bytes) : m_rest(bytes) {}

    [[nodiscard]] std::string_view rest() const { return m_rest; }

    /// Returns how many were all there, up to `count`.
    std::size_t skipRecords(const Element& element, std::size_t count)
    {
        std::size_t skipped = 0;
        while (skipped < count) {
            const std::optional<Layout> layout = layoutOfNext(element);
            if (!layout) {
                break;
            }
            for (; skipped < count && layout->fits(m_rest); ++skipped) {
                m_rest.remove_prefix(layout->size);
            }
        }
        return skipped;
    }

    [[nodiscard]] std::string_view startRecord() const { return m_rest; }

    /// Within a record that skipRecords has found whole.
    double take(Type type)
    {
        switch (type) {
        case Type::Int8:
            return takeAs<qint8>();
        case Type::Uint8:
            return takeAs<quint8>();
        case Type::Int16:
            return takeAs<qint16>();
        case Type::Uint16:
            return takeAs<quint16>();
        case Type::Int32:
            return takeAs<qint32>();
        case Type::Uint32:
            return takeAs<quint32>();
        case Type::Int64:
            return takeAs<qint64>();
        case Type::Uint64:
            return takeAs<quint64>();
        case Type::Float32:
            return takeAs<float>();
        case Type::Float64:
            break;
        }
        return takeAs<double>();
    }

    [[nodiscard]] bool canOmitList() const { return false; }

private:
    struct Layout {
        std::size_t size = 0;
        std::string_view head;  ///< Up to the length of its last list. Any record that starts so has the same size.

        [[nodiscard]] bool fits(std::string_view bytes) const
        {
            return size <= bytes.size() && std::ranges::mismatch(head, bytes).in1 == head.end();
        }
    };

    /// None if it is not all there.
    [[nodiscard]] std::optional<Layout> layoutOfNext(const Element& element) const
    {
        Layout layout;
        for (const Property& property : element.properties) {
            if (!property.lengthType) {
                layout.size += sizeOf(property.type);
                continue;
            }
            const std::size_t headSize = layout.size + sizeOf(*property.lengthType);
            if (headSize > m_rest.size()) {
                return std::nullopt;
            }
            const double length = BinarySource(m_rest.substr(layout.size)).take(*property.lengthType);
            if (!isListLength(length)) {
                return std::nullopt;
            }
            layout = {headSize + static_cast<std::uint32_t>(length) * sizeOf(property.type),
                      m_rest.substr(0, headSize)};
        }
        return layout.size <= m_rest.size() ? std::optional(layout) : std::nullopt;
    }

    template <typename Number>
    double takeAs()
    {
        const char* bytes = m_rest.data();
        m_rest.remove_prefix(sizeof(Number));
        return static_cast<double>(Order == Encoding::BigEndian ? qFromBigEndian<Number>(bytes)
                                                                : qFromLittleEndian<Number>(bytes));
    }

    std::string_view m_rest;
};

template <typename Job>
auto withSource(Encoding encoding, std::string_view bytes, const Job& job)
{
    switch (encoding) {
    case Encoding::LittleEndian:
        return job(BinarySource<Encoding::LittleEndian>(bytes));
    case Encoding::BigEndian:
        return job(BinarySource<Encoding::BigEndian>(bytes));
    case Encoding::Text:
        break;
    }
    return job(TextSource(bytes));
}

void cutElement(auto& source, const Element& element, std::vector<Batch>& batches)
{
    for (std::size_t first = 0; first < element.count; first += recordsPerBatch) {
        const std::string_view start = source.rest();
        const std::size_t count = std::min<std::uint64_t>(recordsPerBatch, element.count - first);
        if (const std::size_t found = source.skipRecords(element, count); found < count) {
            throw Fault{source.rest(), "it is cut short: its header claims " + formatCount(element.count) + " " +
                                           nounFor(element) + ", but it holds " + formatCount(first + found) + "."};
        }
        batches.push_back({&element, first, count, start.substr(0, start.size() - source.rest().size())});
    }
}

void readList(auto& source, const Property& property, Record& record)
{
    if (property.role == Role::UnusedList && source.canOmitList()) {
        return;
    }
    const double length = source.take(*property.lengthType);
    if (!isListLength(length)) {
        throw Fault{record.place, formatNumber(length) + " is not the length of a list."};
    }

    std::vector<double>& list = property.role == Role::Corners ? record.corners : record.cornerCoordinates;
    for (auto left = static_cast<std::size_t>(length); left > 0; --left) {
        const double value = source.take(property.type);
        if (property.role != Role::UnusedList) {
            list.push_back(value);
        }
    }
}

}  // namespace

std::vector<Batch> cutIntoBatches(const Header& header)
{
    return withSource(header.encoding, header.body, [&](auto source) {
        std::vector<Batch> batches;
        for (const Element& element : header.elements) {
            cutElement(source, element, batches);
        }

        const std::string_view beyond = source.rest();
        const bool isPadding = beyond.find_first_not_of(padding) == std::string_view::npos;
        if (!isPadding && source.skipRecords(header.elements.back(), 1) == 1) {
            throw Fault{beyond, "it holds more than its header describes, so the header's counts are wrong."};
        }
        return batches;
    });
}

std::optional<std::vector<FaceIndices>> plainTriangles(const Batch& batch, Encoding encoding, std::uint32_t vertexCount)
{
    constexpr std::size_t recordSize = 1 + sizeof(FaceIndices);
    const Property& first = batch.element->properties.front();
    const bool isPlain = encoding == Encoding::LittleEndian && batch.element->kind == ElementKind::Face &&
                         batch.element->properties.size() == 1 && first.lengthType == Type::Uint8 &&
                         (first.type == Type::Int32 || first.type == Type::Uint32);
    if (!isPlain || batch.bytes.size() != batch.count * recordSize) {
        return std::nullopt;
    }

    std::vector<FaceIndices> faces(batch.count);
    const char* record = batch.bytes.data();
    for (FaceIndices& face : faces) {
        face = {qFromLittleEndian<quint32>(record + 1), qFromLittleEndian<quint32>(record + 5),
                qFromLittleEndian<quint32>(record + 9)};
        if (record[0] != 3 || face[0] >= vertexCount || face[1] >= vertexCount || face[2] >= vertexCount) {
            return std::nullopt;
        }
        record += recordSize;
    }
    return faces;
}

void forEachRecord(const Batch& batch, Encoding encoding, FunctionRef<void(const Record&)> visit)
{
    withSource(encoding, batch.bytes, [&](auto source) {
        Record record;
        for (record.number = batch.first; record.number < batch.first + batch.count; ++record.number) {
            record.place = source.startRecord();
            record.corners.clear();
            record.cornerCoordinates.clear();
            for (const Property& property : batch.element->properties) {
                if (property.lengthType) {
                    readList(source, property, record);
                } else {
                    record.numbers[static_cast<std::size_t>(property.role)] = source.take(property.type);
                }
            }
            visit(record);
        }
    });
}

}  // namespace fellwalk::ply
