#pragma once

#include "core/terrain/surface.h"
#include "core/world/world.h"
#include "render/palette.h"

#include <array>
#include <vector>

// Chooses where scenery stands. It needs no OpenGL.

namespace fellwalk {

enum class SceneryKind { Tree, Bush, Boulder, Stone, Tuft };

inline constexpr std::array sceneryKinds{SceneryKind::Tree, SceneryKind::Bush, SceneryKind::Boulder, SceneryKind::Stone,
                                         SceneryKind::Tuft};

/// Plants are numbered by their shapes: conifers first, then broadleaved trees, then bushes.
inline constexpr int coniferShapes = 3;
inline constexpr int broadleafShapes = 3;
inline constexpr int bushShapes = 2;
inline constexpr int plantShapes = coniferShapes + broadleafShapes + bushShapes;

struct SceneryItem {
    glm::dvec3 foot{};     ///< On the ground, at true scale.
    float size = 0.0F;     ///< Metres: a plant's height, or a stone's width.
    float turn = 0.0F;     ///< Radians.
    float number = 0.0F;   ///< From 0 to 1, for whatever else should differ from its neighbours.
    int shape = 0;         ///< A plant's.
    float reach = 0.0F;    ///< It is gone by this distance, so that far scenery is thinner than near.
    glm::vec4 landform{};  ///< The ground's normal in x and y, its prominence, and the sine of its slope uphill.
};

/// Each kind has a lattice of its own that is fixed to the map, with at most one item in a square. A hash of the
/// square's number decides everything, so a place looks the same on every visit, however much terrain is round it.
class Scatter {
public:
    /// `noise` is the noise tile, and must outlive it. `ruggedness` is as for `reliefOf`. Nothing stands below
    /// `waterLevel`.
    Scatter(std::shared_ptr<const World> world, const Palette& palette, const Image& noise, float ruggedness,
            double waterLevel);

    /// Whether it would plant the same as one made from these.
    [[nodiscard]] bool isFor(const World& world, const Palette& palette, double waterLevel) const;

    /// Metres across a cell, which is a block of the lattice's squares.
    [[nodiscard]] static double cellSize(SceneryKind kind);

    /// The greatest of any item.
    [[nodiscard]] static double reachOf(SceneryKind kind);

    [[nodiscard]] glm::i64vec2 cellAt(SceneryKind kind, const glm::dvec2& point) const;
    [[nodiscard]] glm::dvec2 cornerOf(SceneryKind kind, const glm::i64vec2& cell) const;

    /// The cell's items that reach at least `distance`, those that reach farthest first. `access` is to the ground.
    [[nodiscard]] std::vector<SceneryItem> itemsIn(SceneryKind kind, const glm::i64vec2& cell, double distance,
                                                   Access access) const;

private:
    struct Site;
    class Survey;

    [[nodiscard]] double noiseAt(const glm::dvec2& point, const glm::dvec2& repeats) const;
    [[nodiscard]] double chanceOf(SceneryKind kind, const glm::dvec2& point, const Site& site) const;
    [[nodiscard]] std::optional<glm::dvec3> footAt(const Surface& ground, const glm::dvec2& point, double room) const;
    [[nodiscard]] bool drapeAllows(SceneryKind kind, const glm::dvec2& point) const;
    void shape(SceneryItem& item, SceneryKind kind, double sizeShare, double speciesShare) const;

    std::shared_ptr<const World> m_world;
    Palette m_palette;
    const Image& m_noise;
    float m_ruggedness;
    double m_waterLevel;
    glm::dvec2 m_origin;        ///< Local (0, 0), in metres from the map's.
    std::vector<Box> m_clouds;  ///< What grows there was measured.
};

}  // namespace fellwalk
