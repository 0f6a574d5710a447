#pragma once

#include "core/lod/occlusion_map.h"
#include "render/ground_paint.h"
#include "render/scenery/scenery_models.h"
#include "render/scenery/scenery_selection.h"

namespace fellwalk {

/// Draws the invented trees, bushes, stones and grass of the full picture. It is chosen once for a frame, and its
/// shadows and reflections are drawn from that choice.
class Scenery {
public:
    /// `noise` is the noise tile, and must outlive it.
    explicit Scenery(const Image& noise);

    /// Whether the scene should have any. It gives way to whatever the user is trying to read from the ground.
    [[nodiscard]] static bool suits(const RenderScene& scene, const Markup& markup);

    /// They are made at the first call, which leaves another framebuffer bound.
    PlantModels& plantModels(Programs& programs);

    /// Chooses what may be seen in any of `views`. May leave another framebuffer bound.
    void prepare(const RenderScene& scene, std::span<const View> views, float ruggedness, Programs& programs);

    /// Forgets what was chosen, and the terrain that it stood on.
    void clear();

    [[nodiscard]] bool isEmpty() const { return m_runs.empty(); }

    /// Metres from the camera, over which painted woods must take the place of trees.
    [[nodiscard]] Interval canopyRange() const;

    /// Narrows the choice to what the camera can see, so draw shadows and reflections first.
    void leaveOutHidden(const OcclusionMap& occlusion);

    void draw(const Pass& pass, const GroundPaint& paint);

    /// For a mirror or a shadow map, which needs nothing farther than `reach` from the camera that it was chosen for.
    void drawLargeThings(const Pass& pass, const GroundPaint& paint, double reach);

private:
    /// Copies that share a mesh and a shader, nearest first.
    struct Run {
        std::string_view shader;
        SceneryModel* model = nullptr;
        std::vector<SceneryCopy> copies;
        std::size_t first = 0;  ///< In the buffer.
    };

    void add(SceneryKind kind, const SceneryItem& item, const RenderScene& scene, Programs& programs);
    std::vector<SceneryCopy>& runOf(std::string_view shader, SceneryModel& model);
    void sortRuns();
    void upload();
    void drawRun(const Pass& pass, const GroundPaint& paint, const Run& run, double reach, double meshReach);

    const Image& m_noise;
    std::optional<ScenerySelection> m_selection;
    std::optional<PlantModels> m_plants;
    std::optional<LitterModels> m_litter;

    std::vector<Run> m_runs;
    QOpenGLBuffer m_copies{QOpenGLBuffer::VertexBuffer};
    glm::dvec3 m_viewer{};
    double m_zoom = 1.0;
};

}  // namespace fellwalk
