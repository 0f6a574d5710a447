#include "core/io/layers/vector_layer.h"

#include "core/analysis/draping.h"
#include "core/io/geo/frame_transform.h"
#include "core/io/geo/map_units.h"
#include "core/io/layers/buildings.h"
#include "core/io/layers/shape_layer.h"
#include "core/io/text/text_file.h"
#include "core/io/vector/vector_limits.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace fellwalk {
namespace {

constexpr std::size_t featuresPerTask = 256;

// Longer than any name, and short enough to lay out in every frame.
constexpr qsizetype longestName = 80;

// Metres. Walls reach this far below the ground, since distant ground is drawn a little coarsely.
constexpr double footingDepth = 2.0;

class VectorLayer final : public LayerContent {
public:
    struct Parts {
        std::shared_ptr<const VectorFile> file;
        std::vector<Feature> features;
        std::vector<GroundLine> lines;
        std::vector<glm::dvec3> markers;
        std::vector<PlacedObject> objects;
        std::shared_ptr<const Instances> solids;
        Box bounds;
    };

    explicit VectorLayer(Parts parts) : m_parts(std::move(parts)) {}

    [[nodiscard]] std::string_view kind() const override { return "vector"; }
    [[nodiscard]] std::size_t count() const override { return m_parts.features.size(); }
    [[nodiscard]] Box bounds() const override { return m_parts.bounds; }
    [[nodiscard]] std::shared_ptr<const Instances> solids() const override { return m_parts.solids; }
    [[nodiscard]] std::span<const PlacedObject> objects() const override { return m_parts.objects; }
    [[nodiscard]] std::span<const Feature> features() const override { return m_parts.features; }
    [[nodiscard]] std::span<const GroundLine> lines() const override { return m_parts.lines; }
    [[nodiscard]] std::span<const glm::dvec3> markers() const override { return m_parts.markers; }

    [[nodiscard]] std::vector<MapPath> pathsOf(std::size_t feature) const override
    {
        const FeatureGeometry& geometry = m_parts.file->features.at(feature);
        std::vector<MapPath> paths = geometry.lines;
        for (const MapPolygon& polygon : geometry.polygons) {
            paths.insert(paths.end(), polygon.begin(), polygon.end());
        }
        return paths;
    }

private:
    Parts m_parts;
};

std::string oneLine(std::string_view value)
{
    QString text = QString::fromStdString(cleanText(std::string(value.substr(0, 8 * longestName))));
    std::ranges::replace_if(text, [](QChar letter) { return letter.category() == QChar::Other_Control; }, u' ');
    text = text.simplified();
    return (text.size() > longestName ? text.left(longestName - 1) + u'…' : text).toStdString();
}

/// As tables have it: "7.5", "7,5", "12 m" or "40 ft".
std::optional<double> metresIn(std::string_view value)
{
    static const QRegularExpression form(QStringLiteral(R"(\A\s*(\d+(?:\.\d*|,\d\d?)?)\s*(m|ft|')?\s*\z)"));

    std::optional<double> metres = parseNumber(value);
    if (!metres && !value.empty()) {
        const QRegularExpressionMatch match = form.match(QString::fromUtf8(QByteArrayView(value)));
        const double unit = match.captured(2).isEmpty() || match.captured(2) == u"m" ? 1.0 : metresPerFoot;
        metres = unit * match.captured(1).replace(u',', u'.').toDouble();
    }
    return metres >= leastObjectHeight && metres <= mostObjectHeight ? metres : std::nullopt;
}

/// What a run of features becomes.
struct PlacedRun {
    struct Stand {
        glm::dvec3 ground{};
        std::optional<double> height;
    };

    std::vector<GroundLine> lines;
    std::vector<Stand> points;
    std::vector<Building> buildings;
    std::size_t withoutHeight = 0;
    std::size_t withoutRoof = 0;
};

class FeaturePlacer {
public:
    FeaturePlacer(const VectorFile& file, const LayerSpec& spec, const Terrain& terrain)
        : m_file(file),
          m_spec(spec),
          m_terrain(terrain),
          m_names(spec.placement.label.empty() ? file.find("name") : column(spec.placement.label)),
          m_heights(spec.placement.heightAttribute.empty() ? nullptr : column(spec.placement.heightAttribute)),
          m_shape(spec.placement.shape ? std::optional(shapeModelOf(spec)) : std::nullopt),
          m_draper(*terrain.surface, [&](FunctionRef<void(std::span<const glm::dvec2>)> visit) {
              for (const FeatureGeometry& geometry : file.features) {
                  std::ranges::for_each(geometry.lines, visit);
                  for (const MapPolygon& polygon : geometry.polygons) {
                      std::ranges::for_each(polygon, visit);
                  }
              }
          })
    {
    }

    [[nodiscard]] const std::optional<Model>& shape() const { return m_shape; }

    Feature place(std::size_t number, PlacedRun& run) const
    {
        const FeatureGeometry& geometry = m_file.features[number];
        std::optional<double> height = m_heights != nullptr ? metresIn((*m_heights)[number]) : std::nullopt;
        height = height ? height : m_spec.placement.height;
        const bool needsHeight = m_shape ? !geometry.points.empty() : !geometry.polygons.empty();

        Feature feature{m_names != nullptr ? oneLine((*m_names)[number]) : std::string(), {}, {}, false};
        for (const MapPath& line : geometry.lines) {
            addLine(line, number, feature, run);
        }
        for (const MapPolygon& polygon : geometry.polygons) {
            if (m_shape || !height || !addBuilding(polygon, *height, feature, run)) {
                for (const MapPath& ring : polygon) {
                    addLine(ring, number, feature, run);
                }
            }
        }
        for (const glm::dvec2& point : geometry.points) {
            addPoint(point, height, feature, run);
        }
        run.withoutHeight += m_heights != nullptr && needsHeight && !height && !feature.bounds.isEmpty() ? 1U : 0U;
        return feature;
    }

private:
    [[nodiscard]] const AttributeColumn* column(const std::string& name) const
    {
        constexpr std::size_t mostListed = 30;
        if (const AttributeColumn* found = m_file.find(name)) {
            return found;
        }
        std::string known;
        for (std::size_t index = 0; index < std::min(m_file.attributes.size(), mostListed); ++index) {
            known += (index == 0 ? " It has " : ", ") + quote(m_file.attributes[index].name());
        }
        throw FileError(m_spec.source.file, "no feature has an attribute called " + quote(name) + "." +
                                                (known.empty() ? " It has no attributes." : known + "."));
    }

    void addLine(const MapPath& path, std::size_t number, Feature& feature, PlacedRun& run) const
    {
        for (std::vector<glm::dvec3>& points : m_draper.drape(path)) {
            for (glm::dvec3& point : points) {
                point.z += m_spec.placement.above;
            }
            if (feature.bounds.isEmpty()) {
                feature.position = points[points.size() / 2];
            }
            for (const glm::dvec3& point : points) {
                feature.bounds.include(point);
            }
            run.lines.push_back({std::move(points), number});
        }
    }

    void addPoint(const glm::dvec2& point, std::optional<double> height, Feature& feature, PlacedRun& run) const
    {
        if (std::optional<glm::dvec3> ground = groundPointAt(m_terrain, point)) {
            ground->z += m_spec.placement.above;
            feature.position = *ground + glm::dvec3(0.0, 0.0, m_shape ? height.value_or(m_shape->height()) : 0.0);
            feature.isPoint = true;
            feature.bounds.include(*ground);
            feature.bounds.include(feature.position);
            run.points.push_back({*ground, height});
        }
    }

    /// False if it is to stay an outline.
    bool addBuilding(const MapPolygon& polygon, double height, Feature& feature, PlacedRun& run) const
    {
        Box corners;
        for (const glm::dvec2& corner : polygon.front()) {
            if (const std::optional<glm::dvec3> ground = groundPointAt(m_terrain, corner)) {
                corners.include(*ground);
            }
        }
        if (corners.isEmpty()) {
            return false;
        }
        std::vector<MapTriangle> roof = triangulateRoof(polygon);
        if (roof.empty()) {
            ++run.withoutRoof;
            return false;
        }

        // The ground may dip between the corners.
        double lowest = corners.low.z;
        for (const MapPath& ring : polygon) {
            for (const std::vector<glm::dvec3>& points : m_draper.drape(ring)) {
                lowest = std::min(lowest, std::ranges::min(points, {}, [](const glm::dvec3& at) { return at.z; }).z);
            }
        }

        const double above = m_spec.placement.above;
        const Interval heights{above > 0.0 ? corners.low.z + above : lowest + above - footingDepth,
                               corners.low.z + above + height};
        feature.position = {(roof[0][0] + roof[0][1] + roof[0][2]) / 3.0, heights.high};
        feature.bounds.include({plan(corners.low), corners.low.z + above});
        feature.bounds.include({plan(corners.high), heights.high});
        run.buildings.push_back({std::move(roof), heights, above > 0.0});
        return true;
    }

    const VectorFile& m_file;
    const LayerSpec& m_spec;
    const Terrain& m_terrain;
    const AttributeColumn* m_names;    ///< May be null.
    const AttributeColumn* m_heights;  ///< May be null.
    std::optional<Model> m_shape;
    LineDraper m_draper;
};

PlacedRun joinRuns(std::vector<PlacedRun> runs)
{
    PlacedRun all;
    for (PlacedRun& run : runs) {
        std::ranges::move(run.lines, std::back_inserter(all.lines));
        std::ranges::move(run.points, std::back_inserter(all.points));
        std::ranges::move(run.buildings, std::back_inserter(all.buildings));
        all.withoutHeight += run.withoutHeight;
        all.withoutRoof += run.withoutRoof;
    }
    return all;
}

/// Whether it has footprints that say how high they are, but the layer gives them no height.
bool hasUnusedHeights(const VectorFile& file, const LayerPlacement& placement)
{
    const auto isFootprint = [](const FeatureGeometry& feature) { return !feature.polygons.empty(); };
    return !placement.shape && !placement.height && placement.heightAttribute.empty() &&
           file.find("height") != nullptr && std::ranges::any_of(file.features, isFootprint);
}

void addRemarks(const VectorLayer::Parts& parts, const PlacedRun& all, const LayerSpec& spec, LayerRemarks& remarks)
{
    const auto off = static_cast<std::size_t>(
        std::ranges::count_if(parts.features, [](const Feature& feature) { return feature.bounds.isEmpty(); }));
    if (off == parts.features.size()) {
        remarks.warnings.push_back(offTerrainSentence(parts.file->crsBasis));
    } else {
        remarks.assumptions.push_back(parts.file->crsBasis);
        if (off > 0) {
            remarks.assumptions.push_back("Off the terrain, and so left out: " + counted(off, "feature") + ".");
        }
    }

    if (all.withoutHeight > 0) {
        remarks.warnings.push_back(
            quote(spec.placement.heightAttribute) + " gives no height for " + counted(all.withoutHeight, "feature") +
            (spec.placement.shape ? ", where the shape has its usual one." : ", of which only the outline is drawn."));
    }
    if (hasUnusedHeights(*parts.file, spec.placement)) {
        remarks.warnings.push_back(
            "Its polygons are only outlines, which block nothing. For solid buildings, set the layer's "
            "height to " +
            quote(parts.file->find("height")->name()) + ", in a scene or in the Layers dock.");
    }
    if (all.withoutRoof > 0) {
        remarks.warnings.push_back("Drawn only as outlines, for having no area or over " + formatCount(maxRoofCorners) +
                                   " corners: " + counted(all.withoutRoof, "polygon") + ".");
    }
    if (spec.placement.shape && all.points.empty() && off < parts.features.size()) {
        remarks.warnings.emplace_back("It has no points on the terrain for its shape to stand at.");
    }
}

class VectorData final : public LayerData {
public:
    explicit VectorData(VectorFile file) : m_file(std::make_shared<const VectorFile>(std::move(file))) {}

    [[nodiscard]] std::shared_ptr<const LayerContent> place(const LayerSpec& spec, const Terrain& terrain,
                                                            LayerRemarks& remarks,
                                                            const Progress& progress) const override
    {
        if (!spec.placement.at.empty()) {
            throw FileError(spec.source.file, R"(a vector file lies at its own coordinates, so it takes no "at".)");
        }

        const FeaturePlacer placer(*m_file, spec, terrain);
        const std::size_t count = m_file->features.size();
        VectorLayer::Parts parts{m_file, std::vector<Feature>(count), {}, {}, {}, nullptr, {}};
        std::vector<PlacedRun> runs(count / featuresPerTask + 1);
        parallelForRuns(count, featuresPerTask, [&](std::size_t begin, std::size_t end) {
            progress.report("Placing features", static_cast<double>(begin) / static_cast<double>(count));
            for (std::size_t feature = begin; feature < end; ++feature) {
                parts.features[feature] = placer.place(feature, runs[begin / featuresPerTask]);
            }
        });

        PlacedRun all = joinRuns(std::move(runs));
        addRemarks(parts, all, spec, remarks);
        if (placer.shape()) {
            addShapes(*placer.shape(), all, spec, parts);
        } else {
            addMarkersAndBuildings(all, parts);
        }
        parts.lines = std::move(all.lines);
        for (const Feature& feature : parts.features) {
            parts.bounds = {glm::min(parts.bounds.low, feature.bounds.low),
                            glm::max(parts.bounds.high, feature.bounds.high)};
        }
        return std::make_shared<VectorLayer>(std::move(parts));
    }

    [[nodiscard]] std::vector<std::string> attributes() const override
    {
        std::vector<std::string> names(m_file->attributes.size());
        std::ranges::transform(m_file->attributes, names.begin(), &AttributeColumn::name);
        return names;
    }

private:
    static void addShapes(const Model& shape, const PlacedRun& all, const LayerSpec& spec, VectorLayer::Parts& parts)
    {
        if (all.points.size() > Instances::most) {
            throw FileError(spec.source.file,
                            "it has over " + formatCount(Instances::most) + " points, which is the limit for shapes.");
        }
        ModelCopies copies;
        for (const PlacedRun::Stand& point : all.points) {
            copies.add(shape, point.ground, spec.placement.heading, point.height);
        }
        parts.objects = copies.objects();
        parts.solids = copies.takeSolids();
    }

    static void addMarkersAndBuildings(const PlacedRun& all, VectorLayer::Parts& parts)
    {
        for (const PlacedRun::Stand& point : all.points) {
            parts.markers.push_back(point.ground);
        }
        if (!all.buildings.empty()) {
            parts.solids = std::make_shared<const Instances>(std::vector{meshOfBuildings(all.buildings)});
        }
    }

    std::shared_ptr<const VectorFile> m_file;
};

}  // namespace

std::shared_ptr<const LayerData> readVectorLayer(Import& import, const Terrain& terrain)
{
    return std::make_shared<VectorData>(readVectorFile(import, terrain));
}

}  // namespace fellwalk
