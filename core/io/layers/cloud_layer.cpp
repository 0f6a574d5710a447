#include "core/io/layers/cloud_layer.h"

#include "core/cloud/placed_cloud.h"
#include "core/io/base/input_file.h"
#include "core/io/cloud/cloud_terrain.h"
#include "core/io/cloud/survey_frame.h"
#include "core/io/formats.h"
#include "core/io/mesh/ply_header.h"
#include "core/io/mesh/readers.h"
#include "core/io/mosaic/source_files.h"
#include "core/io/points/points.h"
#include "core/io/text/text_file.h"

#include <algorithm>

namespace fellwalk {
namespace {

/// A cloud is placed as it is read, so that its points are held only once.
class CloudData final : public LayerData {
public:
    explicit CloudData(std::shared_ptr<const PlacedCloud> cloud) : m_cloud(std::move(cloud)) {}

    [[nodiscard]] std::shared_ptr<const LayerContent> place(const LayerSpec& spec, const Terrain& /*terrain*/,
                                                            LayerRemarks& /*remarks*/,
                                                            const Progress& /*progress*/) const override
    {
        static const LayerPlacement asSurveyed;
        if (spec.placement != asSurveyed) {
            throw FileError(spec.source.file,
                            "a point cloud stays at its own coordinates, so it takes no position, "
                            "heading, height, shape or label.");
        }
        return m_cloud;
    }

private:
    std::shared_ptr<const PlacedCloud> m_cloud;
};

std::vector<std::filesystem::path> lasFilesIn(const std::filesystem::path& folder, const Progress& progress = {})
{
    std::vector<std::filesystem::path> paths = listSourceFiles({&folder, 1}, progress);
    std::erase_if(paths, std::not_fn(isLasFile));
    return paths;
}

bool isPlyWithNoFaces(const std::filesystem::path& path)
{
    constexpr std::size_t longestHeader = 65536;
    const std::string head = readBytes(path, 0, longestHeader);
    return std::ranges::none_of(ply::parseHeader(head, {path, {}, {}, {}}).elements, [](const ply::Element& element) {
        return element.count > 0 && element.kind != ply::ElementKind::Vertex && element.kind != ply::ElementKind::Other;
    });
}

Survey readAnySurvey(Import& import)
{
    if (holdsFiles(import.path)) {
        return readLasSurvey(lasFilesIn(import.path, import.progress), import);
    }

    const Format& format = identify(import);
    import.report.format = format.name;
    if (format.read == openLas) {
        return readLasSurvey({&import.path, 1}, import);
    }
    if (format.read == openPly) {
        return surveyOfVertices(parsePly(readBytes(import.path), import), import);
    }
    if (format.family != FormatFamily::Points) {
        import.refuse("its content is " + std::string(format.name) + ", which is not a point cloud.");
    }
    return surveyOfTable(parsePointTable(readTextFile(import.path), import.path), import);
}

}  // namespace

bool isCloudSource(const std::filesystem::path& path)
{
    try {
        if (holdsFiles(path)) {
            return !lasFilesIn(path).empty();
        }
        return extensionOf(path) == ".ply" && isPlyWithNoFaces(path);
    } catch (const std::runtime_error&) {
        return false;  // Whichever reader its name suggests will say what is wrong with it.
    }
}

std::shared_ptr<const LayerData> readCloudLayer(Import& import, const Terrain& terrain)
{
    Survey survey = readAnySurvey(import);
    placeOnTerrain(survey, terrain, import);
    auto points = std::make_shared<const PointCloud>(std::move(survey.points), import.progress);
    return std::make_shared<CloudData>(std::make_shared<PlacedCloud>(std::move(points), PointGroups()));
}

}  // namespace fellwalk
