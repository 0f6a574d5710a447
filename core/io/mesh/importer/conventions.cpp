#include "core/io/mesh/importer/conventions.h"

#include "core/support/leading_number.h"

#include <assimp/commonMetaData.h>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <charconv>
#include <cmath>

namespace fellwalk::importer {
namespace {

template <typename Value>
std::optional<Value> metadata(const aiScene& scene, const char* key)
{
    Value value{};
    return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? std::optional(value) : std::nullopt;
}

/// The number that the file spelled out, such as 0.01, and not the float nearest to it.
double asWritten(float value)
{
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
    return leadingNumber({text.data(), static_cast<std::size_t>(end - text.data())}).value;
}

std::optional<double> asUnit(double metres)
{
    return std::isnormal(metres) && metres > 0.0 ? std::optional(metres) : std::nullopt;
}

/// The row of the root's transform that gives assimp's y, which is up.
glm::dvec3 upwardOf(const aiScene& scene)
{
    return glm::row(transformOf(*scene.mRootNode), 1);
}

/// A Collada scene has no transform of its own, so the root's is only the unit and the turn to Y-up.
Conventions ofCollada(const aiScene& scene)
{
    const glm::dvec3 upward = upwardOf(scene);
    const Axis up = upward.z != 0.0 ? Axis::Z : upward.x != 0.0 ? Axis::X : Axis::Y;
    return {glm::dmat4(1.0), up, asUnit(asWritten(static_cast<float>(glm::length(upward))))};
}

Conventions ofFbx(const aiScene& scene)
{
    constexpr double centimetresInMetre = 100.0;
    const double centimetres = metadata<double>(scene, "UnitScaleFactor")
                                   .value_or(asWritten(metadata<float>(scene, "UnitScaleFactor").value_or(0.0F)));
    Conventions conventions{glm::dmat4(1.0), std::nullopt, asUnit(centimetres / centimetresInMetre)};

    const std::int32_t axis = metadata<std::int32_t>(scene, "UpAxis").value_or(-1);
    if (axis >= 0 && axis < 3) {
        conventions.up = static_cast<Axis>(axis);
        if (metadata<std::int32_t>(scene, "UpAxisSign").value_or(1) < 0) {
            const int next = (axis + 1) % 3;
            conventions.root[axis][axis] = -1.0;
            conventions.root[next][next] = -1.0;
        }
    }
    return conventions;
}

/// Formats that always have Z up, such as 3DS, DXF and IFC, arrive with a quarter turn about x in the root.
Conventions ofOtherFormat(const aiScene& scene)
{
    const glm::dmat4 root = transformOf(*scene.mRootNode);
    const glm::dvec3 upward = upwardOf(scene);
    if (upward.z > 0.0 && std::abs(upward.x) + std::abs(upward.y) < 1e-6 * upward.z) {
        const glm::dmat4 turnBack(glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0));
        return {turnBack * root, Axis::Z, std::nullopt};
    }
    return {root, std::nullopt, std::nullopt};
}

bool isFrom(const aiScene& scene, std::string_view format)
{
    const std::string source = metadata<aiString>(scene, AI_METADATA_SOURCE_FORMAT).value_or(aiString()).C_Str();
    return source.find(format) != std::string::npos;
}

}  // namespace

bool isGltf(const aiScene& scene)
{
    return isFrom(scene, "glTF");
}

glm::dmat4 transformOf(const aiNode& node)
{
    return glm::transpose(glm::make_mat4(&node.mTransformation.a1));
}

Conventions conventionsOf(const aiScene& scene)
{
    if (isGltf(scene)) {
        return {transformOf(*scene.mRootNode), Axis::Y, 1.0, true};
    }
    if (isFrom(scene, "Collada")) {
        return ofCollada(scene);
    }
    if (isFrom(scene, "FBX")) {
        return ofFbx(scene);
    }

    Conventions conventions = ofOtherFormat(scene);
    if (isFrom(scene, "Blender") || isFrom(scene, "IFC")) {
        conventions.up = Axis::Z;
        conventions.metresPerUnit = 1.0;
    }
    return conventions;
}

}  // namespace fellwalk::importer
