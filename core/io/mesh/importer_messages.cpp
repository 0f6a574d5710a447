#include "core/io/mesh/importer_messages.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace fellwalk::importer {
namespace {

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value>;

template <typename Value, typename Message>
concept Is = std::same_as<std::remove_const_t<Value>, Message>;

// Each message lists its fields once, for the writer and the reader alike.

void transfer(auto& archive, Is<Request> auto& request)
{
    archive(request.path, request.extension, request.content);
}

void transfer(auto& archive, Is<EmbeddedImage> auto& image)
{
    archive(image.extension, image.bytes, image.width);
}

void transfer(auto& archive, Is<MaterialSource> auto& material)
{
    archive(material.colour, material.tint, material.textureFile, material.embeddedImage);
}

void transfer(auto& archive, Is<Reply> auto& reply)
{
    auto& [vertexColours, textureCoordinates, faceMaterials, unreadMaterials] = reply.mesh.appearance;
    archive(reply.refusal, reply.mesh.up, reply.mesh.metresPerUnit, reply.rounding, reply.companions);
    archive(reply.mesh.vertices, reply.mesh.faces, vertexColours, textureCoordinates, faceMaterials);
    archive(reply.materials, reply.images, reply.fans);
}

template <typename Value>
concept List = requires(Value list) { list.resize(0); };

class Writer {
public:
    explicit Writer(ByteSink sink) : m_sink(sink) {}

    void operator()(const auto&... values) { (put(values), ...); }

private:
    template <typename Value>
    void put(const std::optional<Value>& value)
    {
        put(value ? std::vector{*value} : std::vector<Value>());
    }

    template <typename Value>
    void put(const Value& value)
    {
        if constexpr (Plain<Value>) {
            putBytes(&value, sizeof value);
        } else if constexpr (List<Value>) {
            putList(value);
        } else {
            transfer(*this, value);
        }
    }

    template <List Items>
    void putList(const Items& items)
    {
        put(std::uint64_t{items.size()});
        if constexpr (Plain<typename Items::value_type>) {
            putBytes(items.data(), items.size() * sizeof items[0]);
        } else {
            for (const auto& item : items) {
                put(item);
            }
        }
    }

    void putBytes(const void* bytes, std::size_t count)
    {
        if (count > 0) {
            m_sink({static_cast<const char*>(bytes), count});
        }
    }

    ByteSink m_sink;
};

/// Allocates only in proportion to the bytes that are really there.
class Reader {
public:
    explicit Reader(std::string_view bytes) : m_rest(bytes) {}

    void operator()(auto&... values) { (take(values), ...); }

    [[nodiscard]] bool tookExactlyAll() const { return !m_ranOut && m_rest.empty(); }

private:
    template <typename Value>
    void take(std::optional<Value>& value)
    {
        std::vector<Value> noneOrOne;
        take(noneOrOne);
        value = noneOrOne.empty() ? std::nullopt : std::optional(noneOrOne.front());
    }

    template <typename Value>
    void take(Value& value)
    {
        if constexpr (Plain<Value>) {
            takeBytes(&value, sizeof value);
        } else if constexpr (List<Value>) {
            takeList(value);
        } else {
            transfer(*this, value);
        }
    }

    template <List Items>
    void takeList(Items& items)
    {
        std::uint64_t count = 0;
        take(count);
        if constexpr (Plain<typename Items::value_type>) {
            m_ranOut = m_ranOut || count > m_rest.size() / sizeof items[0];
            items.resize(m_ranOut ? 0 : count);
            takeBytes(items.data(), items.size() * sizeof items[0]);
        } else {
            while (items.size() < count && !m_ranOut) {
                take(items.emplace_back());
            }
        }
    }

    void takeBytes(void* bytes, std::size_t count)
    {
        m_ranOut = m_ranOut || count > m_rest.size();
        if (!m_ranOut && count > 0) {
            std::memcpy(bytes, m_rest.data(), count);
            m_rest.remove_prefix(count);
        }
    }

    std::string_view m_rest;
    bool m_ranOut = false;
};

template <typename Message>
std::optional<Message> decode(std::string_view bytes)
{
    Message message;
    Reader reader(bytes);
    reader(message);
    return reader.tookExactlyAll() ? std::optional(std::move(message)) : std::nullopt;
}

bool isSound(const MeshData& mesh, std::size_t materialCount)
{
    const auto runsBeside = [](const auto& list, const auto& items) {
        return list.empty() || list.size() == items.size();
    };
    const auto isInMesh = [&](const FaceIndices& face) { return std::ranges::max(face) < mesh.vertices.size(); };
    const auto isListed = [&](std::uint16_t material) { return material < materialCount; };

    const MeshAppearance& paint = mesh.appearance;
    return runsBeside(paint.vertexColours, mesh.vertices) && runsBeside(paint.textureCoordinates, mesh.vertices) &&
           runsBeside(paint.faceMaterials, mesh.faces) && std::ranges::all_of(mesh.faces, isInMesh) &&
           std::ranges::all_of(paint.faceMaterials, isListed);
}

bool liesApartWithin(const std::vector<Fan>& fans, std::size_t faceCount)
{
    std::uint64_t end = 0;
    for (const Fan& fan : fans) {
        if (fan.firstFace < end || fan.faceCount == 0) {
            return false;
        }
        end = std::uint64_t{fan.firstFace} + fan.faceCount;
    }
    return end <= faceCount;
}

bool isSound(const Reply& reply)
{
    const auto hasItsImage = [&](const MaterialSource& material) {
        return material.embeddedImage < std::ssize(reply.images);
    };
    const auto hasWholeRows = [](const EmbeddedImage& image) {
        return image.width == 0 || (!image.bytes.empty() && image.bytes.size() % (image.width * sizeof(Rgba)) == 0);
    };

    const Axis up = reply.mesh.up.value_or(Axis::Z);
    const double unit = reply.mesh.metresPerUnit.value_or(1.0);
    return (up == Axis::X || up == Axis::Y || up == Axis::Z) && std::isnormal(unit) && unit > 0.0 &&
           isSound(reply.mesh, reply.materials.size()) && std::ranges::all_of(reply.materials, hasItsImage) &&
           std::ranges::all_of(reply.images, hasWholeRows) && liesApartWithin(reply.fans, reply.mesh.faces.size());
}

}  // namespace

void encode(const Request& request, ByteSink sink)
{
    Writer{sink}(request);
}

void encode(const Reply& reply, ByteSink sink)
{
    Writer{sink}(reply);
}

std::optional<Request> decodeRequest(std::string_view bytes)
{
    return decode<Request>(bytes);
}

std::optional<Reply> decodeReply(std::string_view bytes)
{
    std::optional<Reply> reply = decode<Reply>(bytes);
    return reply && isSound(*reply) ? std::move(reply) : std::nullopt;
}

}  // namespace fellwalk::importer
