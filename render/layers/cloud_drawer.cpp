#include "render/layers/cloud_drawer.h"

#include "core/cloud/node_selection.h"
#include "core/cloud/plan_picture.h"
#include "render/layers/eye_dome.h"
#include "render/layers/point_palette.h"

#include <algorithm>
#include <unordered_map>

namespace fellwalk {
namespace {

// A disc's width over the points' spacing. Scattered discs close a surface at about this, and more blurs its edges.
constexpr double discOverlap = 1.7;

// Radians, so that a leaf beside the eye does not fill the view, and a roof stays closed through a long lens.
constexpr double widestDisc = 0.052;

struct PointVertex {
    glm::vec3 position;
    Rgba colour;
};

/// llvmpipe shades every pixel of a disc, hidden or not. So there a lean frame has squares, and simpler shading.
bool isHurried(const RenderScene& scene, bool isSoftware)
{
    return scene.effort.cutsCorners || (isSoftware && !scene.effort.isFull && !scene.mayWait);
}

/// Points go as the inverse square of the error that the ground is allowed, as its triangles do.
PointBudget pointBudgetFor(const RenderScene& scene, bool isSoftware)
{
    const Effort& effort = scene.effort;

    // On llvmpipe a moving frame's points then cost less than its ground.
    const double pointsPerPixel =
        (isSoftware ? (isHurried(scene, isSoftware) ? 5.0 : 8.0) : 64.0) / (effort.groundPixels * effort.groundPixels);

    // A small picture has as much in it as a large one, and it takes a certain number of points to show what that is.
    constexpr double fewestPixels = 800.0 * 450.0;
    const double pixels = std::max(static_cast<double>(effort.size.width) * effort.size.height, fewestPixels);

    // More would take a cloud of 50 million past 24 bytes a point.
    constexpr double mostPoints = 5e6;
    return {1.0, static_cast<std::size_t>(std::min(pointsPerPixel * pixels, mostPoints))};
}

/// For a point that is not green, and one that is. Many surveys class only the ground, and leave their trees unclassed.
glm::vec2 leafinessOf(PointGroup group)
{
    const bool isVegetation = group == PointGroup::Vegetation;
    return glm::bvec2(isVegetation, isVegetation || group == PointGroup::Other);
}

/// The nodes of one cloud that were drawn lately, coloured and uploaded.
class NodeBuffers {
public:
    /// Uploads what is missing. Once it holds far more than these nodes, it frees all the rest.
    void hold(std::span<const CloudNode* const> nodes, const PointPalette& palette)
    {
        constexpr std::size_t sparePoints = 1'500'000;
        if (m_palette != palette) {
            m_palette = palette;
            m_buffers.clear();
            m_heldPoints = 0;
        }

        std::size_t wantedPoints = 0;
        for (const CloudNode* node : nodes) {
            wantedPoints += node->points.size();
            if (!m_buffers.contains(node)) {
                upload(*node, palette);
            }
        }
        if (m_heldPoints > wantedPoints + sparePoints) {
            std::unordered_map<const CloudNode*, QOpenGLBuffer> wanted;
            for (const CloudNode* node : nodes) {
                wanted.insert(m_buffers.extract(node));
            }
            m_buffers = std::move(wanted);
            m_heldPoints = wantedPoints;
        }
    }

    void draw(const CloudNode& node)
    {
        m_buffers.at(&node).bind();
        setAttribute(Attribute::Position, 3, GL_FLOAT, sizeof(PointVertex), offsetof(PointVertex, position));
        setAttribute(Attribute::Colour, 4, GL_UNSIGNED_BYTE, sizeof(PointVertex), offsetof(PointVertex, colour));
        gl().glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(node.points.size()));
    }

private:
    void upload(const CloudNode& node, const PointPalette& palette)
    {
        std::vector<PointVertex> vertices(node.points.size());
        std::ranges::transform(node.points, vertices.begin(),
                               [&](const CloudPoint& point) { return PointVertex{point.position, palette(point)}; });
        fill(m_buffers[&node], std::as_bytes(std::span(vertices)));
        m_heldPoints += vertices.size();
    }

    std::optional<PointPalette> m_palette;
    std::unordered_map<const CloudNode*, QOpenGLBuffer> m_buffers;
    std::size_t m_heldPoints = 0;
};

class CloudDrawer final : public LayerDrawer {
public:
    CloudDrawer() { m_layout.create(); }

    std::size_t prepare(const RenderScene& scene, std::span<const Layer> layers) override
    {
        m_buffers.prune();
        m_selection.clear();
        m_spacing = 0.0;

        const auto isShownCloud = [](const Layer& layer) {
            return layer.isShown() && layer.content->cloud() != nullptr;
        };
        const auto clouds = static_cast<std::size_t>(std::ranges::count_if(layers, isShownCloud));
        for (const Layer& layer : layers) {
            if (isShownCloud(layer)) {
                PointBudget budget = pointBudgetFor(scene, m_isSoftware);
                budget.mostPoints /= clouds;
                select(scene, layer, budget);
            }
        }

        // The points keep to a budget of their own, so the ground is not made coarser for them.
        return 0;
    }

    void drawOpaque(const Pass& pass) override
    {
        const auto isInRange = [&](const SelectedNode& selected) { return pass.reaches(selected.depths); };
        if (std::ranges::none_of(m_selection, isInRange)) {
            return;
        }
        RenderScene scene = pass.scene;
        scene.effort.cutsCorners = isHurried(scene, m_isSoftware);
        const Pass points{scene, pass.programs, pass.depths, pass.output, pass.uniforms, pass.toClip};

        const bool isInColour = pass.output == Output::Colour || pass.output == Output::Surfaces;
        if (isInColour && scene.settings.points.eyeDome > 0.0) {
            m_eyeDome.shade(points, m_spacing, [&] { drawDiscs(points); });
        } else {
            drawDiscs(points);
        }
    }

    [[nodiscard]] bool castsShadows() const override { return true; }

private:
    struct SelectedNode {
        const CloudNode* node = nullptr;
        NodeBuffers* buffers = nullptr;
        Interval depths;
    };

    void select(const RenderScene& scene, const Layer& layer, const PointBudget& budget)
    {
        const std::shared_ptr<const PointCloud>& cloud = layer.content->cloud()->points();
        const PointPalette palette(layer, scene.terrain, scene.settings.points);
        const std::vector<const CloudNode*> nodes = selectNodes(cloud->roots(palette.shown()), scene.view, budget);

        // Layers that repeat one source share its content, and would only draw the same points again.
        NodeBuffers& buffers = m_buffers.get(layer.content);
        const auto usesBuffers = [&](const SelectedNode& selected) { return selected.buffers == &buffers; };
        if (std::ranges::any_of(m_selection, usesBuffers)) {
            return;
        }
        buffers.hold(nodes, palette);
        for (const CloudNode* node : nodes) {
            m_selection.push_back({node, &buffers, scene.view.depths(node->bounds)});
        }
        m_spacing = std::max(m_spacing, cloud->spacing());
    }

    void drawDiscs(const Pass& pass)
    {
        const RenderScene& scene = pass.scene;
        Pass direct = pass;
        direct.uniforms = Uniforms::Direct;
        Program& program = direct.useCutOut("point");

        // Taken away in two parts, the eye leaves nearby points as exact as they are stored.
        const glm::dvec3 eye = scene.eye() / glm::dvec3(1.0, 1.0, scene.settings.exaggeration);
        const glm::vec3 coarseEye(eye);
        program.set("coarseEye", coarseEye);
        program.set("fineEye", glm::vec3(eye - glm::dvec3(coarseEye)));
        program.set("widestDisc", widestDisc / scene.view.pixelSize() * scene.settings.points.size);

        gl().glEnable(GL_PROGRAM_POINT_SIZE);
        m_layout.bind();
        Backlog backlog;
        for (const auto& [node, buffers, depths] : m_selection) {
            if (pass.reaches(depths)) {
                const PointGroup group = groupOf(node->points.front().classification);
                program.set("discWidth", discOverlap * scene.settings.points.size * node->spacing);
                program.set("flatness", group == PointGroup::Ground || group == PointGroup::Water ? 1.0 : 0.0);
                program.set("leafiness", leafinessOf(group));
                buffers->draw(*node);
                backlog.add(node->points.size());
            }
        }
        gl().glDisable(GL_PROGRAM_POINT_SIZE);
    }

    bool m_isSoftware = isSoftwareRasteriser();
    QOpenGLVertexArrayObject m_layout;
    EyeDome m_eyeDome;
    DerivedCache<LayerContent, NodeBuffers> m_buffers;
    std::vector<SelectedNode> m_selection;
    double m_spacing = 0.0;
};

/// Lit from the north-west, as relief is, and by the same rule as in the 3D view: darker beside what is higher.
float shadeFromAbove(const PlanPicture& picture, const PlanGrid& grid, const glm::ivec2& sample, double spacing)
{
    const int reach = std::max(static_cast<int>(spacing / grid.cell), 1);
    const glm::ivec2 sunward = sample + glm::ivec2(-reach, reach);
    const double rise = grid.holds(sunward) ? picture.heights[sunward] - picture.heights[sample] : 0.0;
    const double slope = std::clamp(rise / (reach * grid.cell), -1.0, 4.0);
    return static_cast<float>(0.9 - 0.1 * slope);
}

}  // namespace

std::unique_ptr<LayerDrawer> makeCloudDrawer()
{
    return std::make_unique<CloudDrawer>();
}

void paintCloudFromAbove(PlanImage& image, const Layer& layer, const Settings& settings)
{
    if (layer.content->cloud() == nullptr) {
        return;
    }
    const PointCloud& cloud = *layer.content->cloud()->points();
    const PointPalette palette(layer, image.terrain(), settings.points);

    const PlanView& view = image.view();
    const double pixel = image.metresPerPixel();
    const PlanGrid grid{plan(view.area.low) + pixel / 2.0, pixel, glm::ceil(plan(view.area.size()) / pixel - 1e-6)};
    const PlanPicture picture = pictureFromAbove(cloud, palette.shown(), grid, palette);
    forEachSample(grid.size, [&](const glm::ivec2& sample) {
        if (const Rgba colour = picture.colours[sample]; colour.a > 0) {
            const float shade = shadeFromAbove(picture, grid, sample, cloud.spacing());
            image.plot({grid.origin + glm::dvec2(sample) * pixel, picture.heights[sample]},
                       {glm::vec3(colour) * shade, 255});
        }
    });
}

}  // namespace fellwalk
