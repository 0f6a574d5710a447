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

    /// Returns whether there was a record.
    bool skipRecord(const Element& /*element*/) { return !startRecord().empty(); }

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

    /// Returns whether it was all there.
    bool skipRecord(const Element& element)
    {
        std::size_t pending = 0;
        for (const Property& property : element.properties) {
            if (!property.lengthType) {
                pending += sizeOf(property.type);
                continue;
            }
            if (!skip(pending) || sizeOf(*property.lengthType) > m_rest.size()) {
                return false;
            }
            const double length = take(*property.lengthType);
            if (!isListLength(length)) {
                return false;
            }
            pending = static_cast<std::uint32_t>(length) * sizeOf(property.type);
        }
        return skip(pending);
    }

    [[nodiscard]] std::string_view startRecord() const { return m_rest; }

    /// Within a record that skipRecord has found whole.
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
    bool skip(std::size_t bytes)
    {
        const bool isThere = bytes <= m_rest.size();
        m_rest.remove_prefix(isThere ? bytes : 0);
        return isThere;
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
        for (std::size_t record = first; record < first + count; ++record) {
            if (!source.skipRecord(element)) {
                throw Fault{source.rest(), "it is cut short: its header claims " + formatCount(element.count) + " " +
                                               nounFor(element) + ", but it holds " + formatCount(record) + "."};
            }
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
        if (!isPadding && source.skipRecord(header.elements.back())) {
            throw Fault{beyond, "it holds more than its header describes, so the header's counts are wrong."};
        }
        return batches;
    });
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
