#include "core/io/mesh/gltf.h"

#include "core/io/base/input_file.h"
#include "core/io/base/little_endian.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

namespace fellwalk {
namespace {

// A GLB file starts with 12 bytes about itself, and each of its chunks with 8.
constexpr std::size_t glbHeaderBytes = 12;
constexpr std::size_t chunkHeaderBytes = 8;
constexpr std::size_t glbJsonStart = glbHeaderBytes + chunkHeaderBytes;

enum ComponentType { SignedByte = 5120, UnsignedByte, SignedShort, UnsignedShort, FloatComponent = 5126 };

void checkRequiredExtensions(const QJsonObject& document, Import& import)
{
    const QStringList read{"KHR_mesh_quantization", "KHR_draco_mesh_compression",          "KHR_texture_transform",
                           "KHR_materials_unlit",   "KHR_materials_pbrSpecularGlossiness", "KHR_binary_glTF"};
    for (const auto& extension : document["extensionsRequired"].toArray()) {
        const QString name = extension.toString();
        if (read.contains(name)) {
            continue;
        }

        // An extension's second word is its scope, and these change how the ground looks but not where it is.
        const std::string needs = "requires the glTF extension " + quote(name.toStdString()) + ", which is not read";
        if (!QStringList{"materials", "texture", "lights", "technique", "techniques"}.contains(
                name.section('_', 1, 1))) {
            import.refuse("it " + needs + ". Export it again without that.");
        }
        import.warn("The file " + needs + ", so its colours may be wrong.");
    }
}

/// The accessors of the vertex attributes that assimp takes for floats, and that are not.
std::set<int> quantisedAccessors(const QJsonObject& document)
{
    std::set<int> found;
    const auto addFrom = [&](const QJsonObject& attributes) {
        for (const QString& name : attributes.keys()) {
            const int number = attributes[name].toInt(-1);
            const int type = document["accessors"][number]["componentType"].toInt();
            const bool isGeometry =
                QStringList{"POSITION", "NORMAL", "TANGENT", "TEXCOORD"}.contains(name.section('_', 0, 0));
            if (isGeometry && type >= SignedByte && type <= UnsignedShort) {
                found.insert(number);
            }
        }
    };

    for (const auto& mesh : document["meshes"].toArray()) {
        for (const auto& primitive : QJsonValue(mesh)["primitives"].toArray()) {
            addFrom(QJsonValue(primitive)["attributes"].toObject());
            for (const auto& target : QJsonValue(primitive)["targets"].toArray()) {
                addFrom(target.toObject());
            }
        }
    }
    return found;
}

template <typename Whole>
float componentAt(const char* bytes, bool isNormalised)
{
    const auto value = static_cast<float>(qFromLittleEndian<Whole>(bytes));
    return isNormalised ? std::max(value / std::numeric_limits<Whole>::max(), -1.0F) : value;
}

float componentAt(const char* bytes, int type, bool isNormalised)
{
    switch (type) {
    case SignedByte:
        return componentAt<std::int8_t>(bytes, isNormalised);
    case UnsignedByte:
        return componentAt<std::uint8_t>(bytes, isNormalised);
    case SignedShort:
        return componentAt<std::int16_t>(bytes, isNormalised);
    default:
        return componentAt<std::uint16_t>(bytes, isNormalised);
    }
}

/// Points accessors at floats, in one more buffer.
class Dequantiser {
public:
    /// `binaryChunk` is a GLB file's own buffer.
    Dequantiser(const QJsonObject& document, std::string_view binaryChunk, const Import& import)
        : m_document(document), m_views(document["bufferViews"].toArray()), m_binaryChunk(binaryChunk), m_import(import)
    {
    }

    QJsonObject convert(const std::set<int>& numbers)
    {
        QJsonArray accessors = m_document["accessors"].toArray();
        for (const int number : numbers) {
            accessors[number] = asFloats(accessors[number].toObject());
        }

        QJsonArray buffers = m_document["buffers"].toArray();
        if (!m_floats.isEmpty()) {
            const QString uri = QString::fromLatin1("data:application/octet-stream;base64," + m_floats.toBase64());
            buffers.append(QJsonObject{{"byteLength", m_floats.size()}, {"uri", uri}});
        }

        QJsonObject converted = m_document;
        converted["accessors"] = accessors;
        converted["bufferViews"] = m_views;
        converted["buffers"] = buffers;
        return converted;
    }

private:
    /// One with no view is zeros, or is filled by Draco in whatever type it asks for.
    QJsonObject asFloats(const QJsonObject& accessor)
    {
        QJsonObject converted =
            accessor.contains("bufferView") ? moved(accessor, accessor["count"], accessor) : accessor;
        if (accessor.contains("sparse")) {
            QJsonObject sparse = accessor["sparse"].toObject();
            sparse["values"] = moved(sparse.value("values").toObject(), sparse.value("count"), accessor);
            converted["sparse"] = sparse;
        }
        converted["componentType"] = int{FloatComponent};
        for (const char* key : {"normalized", "min", "max"}) {
            converted.remove(key);
        }
        return converted;
    }

    /// `source` names a view and an offset, at which there are `count` of the accessor's elements.
    QJsonObject moved(QJsonObject source, const QJsonValue& count, const QJsonObject& accessor)
    {
        const int type = accessor["componentType"].toInt();
        const bool isNormalised = accessor["normalized"].toBool();
        const std::size_t componentBytes = type <= UnsignedByte ? 1 : 2;
        const auto components = static_cast<std::size_t>(std::clamp(accessor["type"].toString().mid(3).toInt(), 1, 4));
        const std::size_t elementBytes = components * componentBytes;

        const QJsonValue view = m_document["bufferViews"][source.value("bufferView").toInt(-1)];
        const std::size_t stride = std::max(sizeIn(view["byteStride"]), elementBytes);
        const std::size_t elements = sizeIn(count);
        const std::string_view viewed =
            slice(buffer(view["buffer"].toInt(-1)), sizeIn(view["byteOffset"]), sizeIn(view["byteLength"]));
        const std::string_view bytes = slice(viewed, sizeIn(source.value("byteOffset")),
                                             elements == 0 ? 0 : (elements - 1) * stride + elementBytes);

        // Any number of accessors may share one view.
        const qsizetype start = m_floats.size();
        if (static_cast<std::size_t>(start) + elements * components * sizeof(float) > mostFloatBytes) {
            m_import.refuse("its quantised vertices are over the limit of 1 GB as floats. Split it, or simplify it.");
        }
        for (std::size_t element = 0; element < elements; ++element) {
            for (std::size_t component = 0; component < components; ++component) {
                const float value = qToLittleEndian(
                    componentAt(&bytes[element * stride + component * componentBytes], type, isNormalised));
                m_floats.append(reinterpret_cast<const char*>(&value), sizeof value);
            }
        }

        source["bufferView"] = m_views.size();
        source["byteOffset"] = 0;
        m_views.append(QJsonObject{{"buffer", m_document["buffers"].toArray().size()},
                                   {"byteOffset", start},
                                   {"byteLength", m_floats.size() - start}});
        return source;
    }

    /// Small enough that a product of two does not overflow.
    static std::size_t sizeIn(const QJsonValue& number)
    {
        return static_cast<std::size_t>(
            std::clamp<qint64>(number.toInteger(), 0, std::numeric_limits<std::uint32_t>::max()));
    }

    [[nodiscard]] std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t length) const
    {
        if (offset > bytes.size() || length > bytes.size() - offset) {
            m_import.refuse("it is damaged or cut short: its vertices run past the end of their buffer.");
        }
        return bytes.substr(offset, length);
    }

    std::string_view buffer(int number)
    {
        const QJsonValue uri = m_document["buffers"][number]["uri"];
        if (!uri.isString()) {
            return m_binaryChunk;
        }
        const auto [known, isNew] = m_buffers.try_emplace(number);
        if (isNew) {
            known->second = bytesAt(uri.toString().toUtf8());
        }
        return known->second;
    }

    /// As the importer does, this reads only a buffer's kind of file, in the model's folder or below.
    [[nodiscard]] std::string bytesAt(const QByteArray& uri) const
    {
        if (uri.startsWith("data:")) {
            return QByteArray::fromBase64(uri.mid(uri.indexOf(',') + 1)).toStdString();
        }
        for (const QByteArray& name : {uri, QByteArray::fromPercentEncoding(uri)}) {
            const std::filesystem::path relative = pathFromUtf8(name.constData()).lexically_normal();
            const std::string extension = extensionOf(relative);
            const bool isBuffer = extension == ".bin" || extension == ".glbin" || extension == ".glbuf";
            std::error_code error;
            if (isBuffer && !relative.has_root_path() && *relative.begin() != ".." &&
                std::filesystem::is_regular_file(m_import.path.parent_path() / relative, error)) {
                return readBytes(m_import.path.parent_path() / relative);
            }
        }
        m_import.refuse("it needs a buffer that is missing, or is not a .bin file within its own folder (" +
                        quote(uri.toStdString()) + ").");
    }

    // They travel within a JSON string, which Qt holds to 2 GB.
    static constexpr std::size_t mostFloatBytes = 1'000'000'000;

    const QJsonObject& m_document;
    QJsonArray m_views;
    std::string_view m_binaryChunk;
    const Import& m_import;
    std::map<int, std::string> m_buffers;
    QByteArray m_floats;
};

/// `laterChunks` are whole, with their headers.
std::string glbFrom(std::string json, std::string_view laterChunks)
{
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = "glTF" + littleEndian<std::uint32_t>(2) +
                        littleEndian<std::uint32_t>(glbJsonStart + json.size() + laterChunks.size());
    bytes += littleEndian<std::uint32_t>(json.size()) + "JSON";
    bytes += json;
    bytes += laterChunks;
    return bytes;
}

}  // namespace

std::string plainGltf(std::string content, Import& import)
{
    const std::string head = readBytes(import.path, 0, glbJsonStart);
    const bool isGlb = head.starts_with("glTF") && head.size() == glbJsonStart;
    const std::uint64_t fileBytes = sizeOfFile(import.path);
    const std::uint64_t jsonBytes =
        isGlb
            ? std::min<std::uint64_t>(qFromLittleEndian<std::uint32_t>(&head[glbHeaderBytes]), fileBytes - glbJsonStart)
            : 0;
    std::string json = content;
    if (json.empty()) {
        json = isGlb ? readBytes(import.path, glbJsonStart, jsonBytes) : readBytes(import.path);
    }

    // Most files have none of these, and text with its buffers within it is slow to parse twice.
    if (std::ranges::none_of(std::array{"extensionsRequired", "quantization", "normalized"},
                             [&](std::string_view word) { return json.find(word) != std::string_view::npos; })) {
        return content;
    }

    // What is wrong with JSON that does not parse is left for assimp to say.
    const QJsonObject document =
        QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json))).object();
    checkRequiredExtensions(document, import);
    const std::set<int> quantised = quantisedAccessors(document);
    if (quantised.empty()) {
        return content;
    }

    const std::string whole = isGlb ? readBytes(import.path) : std::string();
    const std::string_view later =
        std::string_view(whole).substr(std::min<std::size_t>(glbJsonStart + jsonBytes, whole.size()));
    const std::string_view binaryChunk = later.substr(std::min(chunkHeaderBytes, later.size()));
    const QJsonObject converted = Dequantiser(document, binaryChunk, import).convert(quantised);
    std::string text = QJsonDocument(converted).toJson(QJsonDocument::Compact).toStdString();
    return isGlb ? glbFrom(std::move(text), later) : text;
}

}  // namespace fellwalk
