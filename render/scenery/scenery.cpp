#include "render/scenery/scenery.h"

#include <algorithm>

namespace fellwalk {
namespace {

// Reaches are stated for a pixel of this angle, which is that of 720 rows in a view of 60 degrees.
constexpr double usualPixel = 0.0016;

// In a plant's own heights. There an impostor's texel is about a pixel.
constexpr double plantMeshReach = 3.6;

// Metres, and in a stone's own widths.
constexpr double nearTuftReach = 7.0;
constexpr double nearStoneReach = 22.0;

// Metres. A shadow map that reaches farther is too coarse to show leaves or stones.
constexpr double fineShadowReach = 250.0;

float distanceOf(const SceneryCopy& copy)
{
    return glm::length(glm::vec3(copy.footAndSize));
}

/// Whether all of a copy is hidden, as its vertex shader shapes it.
bool isHidden(const SceneryCopy& copy, std::string_view shader, const OcclusionMap& occlusion)
{
    const glm::dvec3 foot(copy.footAndSize);
    const double size = copy.footAndSize.w;
    const glm::dvec3 middle = foot + glm::dvec3(0.0, 0.0, 0.5 * size);
    if (shader == "tuft") {
        const double spread = 0.4 + 0.035 * distanceOf(copy);
        return occlusion.hides(middle, 0.6 * size + spread);
    }
    return shader == "stone" ? occlusion.hides(foot, size) : occlusion.hides(middle, 0.8 * size);
}

}  // namespace

Scenery::Scenery(const Image& noise) : m_noise(noise)
{
    m_copies.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

bool Scenery::suits(const RenderScene& scene, const Markup& markup)
{
    const Settings& settings = scene.settings;
    const Shading shading = scene.palette.shading();
    const bool isNatural = shading == Shading::Natural || (shading == Shading::Surface && !scene.terrain.appearance);
    const bool hasOverlay = markup.viewshed || settings.contours || settings.metreGrid || settings.wireframe ||
                            settings.showTriangle || (scene.terrain.splat && settings.splatChannel);
    return settings.scenery && isNatural && !hasOverlay && scene.snapshot.world && !scene.terrain.surface->isEndless();
}

PlantModels& Scenery::plantModels(Programs& programs)
{
    return m_plants ? *m_plants : m_plants.emplace(programs);
}

void Scenery::clear()
{
    m_runs.clear();
    m_selection.reset();
}

void Scenery::prepare(const RenderScene& scene, std::span<const View> views, float ruggedness, Programs& programs)
{
    const double waterLevel = scene.waterLevel.value_or(-infinity) / scene.settings.exaggeration;
    if (!m_selection || !m_selection->scatter().isFor(*scene.snapshot.world, scene.palette, waterLevel)) {
        m_selection.emplace(Scatter(scene.snapshot.world, scene.palette, m_noise, ruggedness, waterLevel));
    }

    m_runs.clear();
    m_viewer = scene.eye();
    m_zoom = std::clamp(usualPixel / scene.view.pixelSize(), 0.4, 2.0);
    for (const SceneryKind kind : sceneryKinds) {
        scene.pause();
        m_selection->forEachItem(kind, scene, views, m_zoom,
                                 [&](const SceneryItem& item) { add(kind, item, scene, programs); });
    }
    m_selection->age();
    sortRuns();
    upload();
}

void Scenery::add(SceneryKind kind, const SceneryItem& item, const RenderScene& scene, Programs& programs)
{
    const SceneryCopy copy{{scene.view.offsetTo(item.foot), item.size},
                           {item.turn, item.number, item.shape, m_zoom * item.reach},
                           item.landform};
    const double distance = distanceOf(copy) / m_zoom;

    if (kind == SceneryKind::Tree || kind == SceneryKind::Bush) {
        PlantModels& plants = plantModels(programs);
        runOf("impostor", plants.card()).push_back(copy);
        if (distance < plantMeshReach * item.size) {
            runOf("tree", plants.mesh(item.shape)).push_back(copy);
        }
        return;
    }

    LitterModels& litter = m_litter ? *m_litter : m_litter.emplace();
    if (kind == SceneryKind::Tuft) {
        runOf("tuft", distance < nearTuftReach ? litter.nearTuft : litter.farTuft).push_back(copy);
    } else {
        runOf("stone", distance < nearStoneReach * item.size ? litter.nearStone : litter.farStone).push_back(copy);
    }
}

std::vector<SceneryCopy>& Scenery::runOf(std::string_view shader, SceneryModel& model)
{
    const auto found = std::ranges::find(m_runs, &model, &Run::model);
    return found != m_runs.end() ? found->copies : m_runs.emplace_back(Run{shader, &model, {}}).copies;
}

void Scenery::sortRuns()
{
    // What is near hides the most, and so goes first.
    std::ranges::stable_partition(m_runs, [](const Run& run) { return run.shader != "impostor"; });
    for (Run& run : m_runs) {
        std::ranges::sort(run.copies, {}, [](const SceneryCopy& copy) {
            const glm::vec3 foot(copy.footAndSize);
            return glm::dot(foot, foot);
        });
    }
}

void Scenery::leaveOutHidden(const OcclusionMap& occlusion)
{
    for (Run& run : m_runs) {
        std::erase_if(run.copies, [&](const SceneryCopy& copy) { return isHidden(copy, run.shader, occlusion); });
    }
    upload();
}

void Scenery::upload()
{
    std::vector<SceneryCopy> all;
    for (Run& run : m_runs) {
        run.first = all.size();
        all.insert(all.end(), run.copies.begin(), run.copies.end());
    }
    fill(m_copies, std::as_bytes(std::span(all)));
}

Interval Scenery::canopyRange() const
{
    return m_selection ? Interval{150.0 * m_zoom, 900.0 * m_zoom} : Interval{25.0, 275.0};
}

void Scenery::draw(const Pass& pass, const GroundPaint& paint)
{
    for (const Run& run : m_runs) {
        drawRun(pass, paint, run, infinity, plantMeshReach * m_zoom);
    }
}

void Scenery::drawLargeThings(const Pass& pass, const GroundPaint& paint, double reach)
{
    const bool isFine = reach < fineShadowReach;
    for (const Run& run : m_runs) {
        if (run.shader == "impostor" || (isFine && run.shader != "tuft")) {
            drawRun(pass, paint, run, reach, isFine ? plantMeshReach * m_zoom : 0.0);
        }
    }
}

void Scenery::drawRun(const Pass& pass, const GroundPaint& paint, const Run& run, double reach, double meshReach)
{
    // Only the copies at about this pass's depths are drawn. One at the picture's corner is farther than it is deep.
    constexpr double largestItem = 30.0;
    const bool isFromViewer = pass.scene.eye() == m_viewer;
    const double slant = glm::length(glm::dvec3(pass.scene.view.halfExtent(), 1.0));
    const double nearest = isFromViewer ? pass.depths.low - largestItem : 0.0;
    const double farthest = isFromViewer ? pass.depths.high * slant + largestItem : reach;
    const auto indexAt = [&](double distance) {
        return static_cast<std::size_t>(std::ranges::lower_bound(run.copies, distance, {}, distanceOf) -
                                        run.copies.begin());
    };
    const std::size_t begin = indexAt(nearest);
    const std::size_t end = indexAt(farthest);
    if (begin >= end) {
        return;
    }

    const bool isPlant = run.shader == "tree" || run.shader == "impostor";
    Program& program = isPlant ? pass.useCutOut(run.shader) : paint.useForCover(pass, run.shader, run.shader);
    program.set("viewer", glm::vec3(m_viewer - pass.scene.eye()));
    if (isPlant) {
        m_plants->bindTextures();
        m_plants->setImpostorUniforms(program);
        program.set("meshReach", meshReach);
    }

    constexpr std::size_t trianglesInDraw = 4'000;
    const std::size_t copiesInDraw = 1 + trianglesInDraw / run.model->triangleCount();
    Backlog backlog;
    for (std::size_t first = begin; first < end; first += copiesInDraw) {
        const std::size_t count = std::min(copiesInDraw, end - first);
        run.model->drawCopies(m_copies, run.first + first, count);
        backlog.add(count * run.model->triangleCount());
        pass.scene.pause();
    }
}

}  // namespace fellwalk
