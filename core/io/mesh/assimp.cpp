#include "core/io/mesh/child_process.h"
#include "core/io/mesh/materials.h"
#include "core/io/mesh/readers.h"
#include "core/support/text.h"

#include <QString>

#include <set>

namespace fellwalk {
namespace {

// Metres. A walker's eye shows no less.
constexpr double noticeableRounding = 0.01;

/// assimp quotes from the file, so its words may be long, or hold anything at all.
std::string printable(std::string_view words)
{
    constexpr std::size_t longest = 300;
    QString text = QString::fromStdString(std::string(words.substr(0, longest))).simplified();
    text.removeIf([](QChar character) { return !character.isPrint(); });
    return text.toStdString() + (words.size() > longest ? "...)." : "");
}

std::size_t countTextures(const importer::Reply& reply)
{
    std::set<std::string_view> files;
    for (const importer::MaterialSource& source : reply.materials) {
        files.insert(source.textureFile);
    }
    files.erase("");
    return files.size() + reply.images.size();
}

std::vector<Material> readMaterials(const importer::Reply& reply, Import& import)
{
    Textures textures(countTextures(reply), import);
    std::vector<std::shared_ptr<const Image>> images;
    images.reserve(reply.images.size());
    for (const importer::EmbeddedImage& image : reply.images) {
        images.push_back(image.width == 0 ? textures.decode(image.bytes, image.extension)
                                          : textures.fromPixels(image.bytes, image.width));
    }

    std::vector<Material> materials;
    for (const importer::MaterialSource& source : reply.materials) {
        Material& material = materials.emplace_back();
        if (source.embeddedImage >= 0) {
            material.texture = images[static_cast<std::size_t>(source.embeddedImage)];
        } else if (!source.textureFile.empty()) {
            material.texture = textures.read(source.textureFile, import.path.parent_path());
        }
        material.colour = material.texture ? source.tint : source.colour;
    }
    return materials;
}

}  // namespace

MeshData readThroughAssimp(std::string_view extension, std::string content, Import& import,
                           std::optional<double> metresPerUnit)
{
    const std::string path = toUtf8(std::filesystem::absolute(import.path));
    importer::Reply reply = askImporter({path, std::string(extension), std::move(content)}, import);
    if (!reply.refusal.empty()) {
        import.refuse(printable(reply.refusal));
    }
    for (const std::string& companion : reply.companions) {
        import.watch(pathFromUtf8(companion));
    }

    if (metresPerUnit) {
        reply.mesh.metresPerUnit = metresPerUnit;
    }
    const double rounding = reply.rounding * import.choices.scale.value_or(reply.mesh.metresPerUnit.value_or(1.0));
    if (rounding > noticeableRounding) {
        import.warn("This format is read in 32-bit numbers, which this far from the origin are out by up to " +
                    formatRounded(rounding, 2) + " m. OBJ and PLY keep every digit.");
    }
    mendConcaveFans(reply.mesh, reply.fans, import);
    reply.mesh.appearance.materials = readMaterials(reply, import);
    return std::move(reply.mesh);
}

}  // namespace fellwalk
