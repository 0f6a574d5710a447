#include "render/scenery/scatter.h"

#include "core/cloud/placed_cloud.h"
#include "core/terrain/height_lattice.h"
#include "render/noise.h"

#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

struct Sowing {
    double spacing;    ///< Metres across a square of the lattice.
    double fullReach;  ///< All are seen this far.
    double reach;
    double smallest;
    double largest;
};

// In the order of SceneryKind.
constexpr std::array<Sowing, 5> sowings{{
    {6.0, 900.0, 4500.0, 11.0, 24.0},
    {4.0, 160.0, 700.0, 0.7, 2.6},
    {5.0, 90.0, 450.0, 0.5, 2.4},
    {0.7, 9.0, 50.0, 0.07, 0.4},
    {0.2, 5.0, 70.0, 0.17, 0.45},
}};

constexpr int squaresInCell = 24;

// The share that is left goes as the distance to the power of minus one over this. At a half, as many would be drawn in
// each band of the picture; a little more keeps the middle distance full.
constexpr double thinning = 0.6;

// Metres.
constexpr double coarseDrapePixel = 1.0;

/// From lush to straw, but not sand, water or anything grey.
bool looksLikeGrass(const glm::dvec3& colour)
{
    return colour.g >= 0.95 * colour.r && colour.g >= 1.07 * colour.b && colour.g < 200.0;
}

const Sowing& sowingOf(SceneryKind kind)
{
    return sowings[static_cast<std::size_t>(kind)];
}

/// A run of numbers that depends only on a square and a kind. It is Steele's SplitMix64.
class SquareHash {
public:
    SquareHash(const glm::i64vec2& square, SceneryKind kind) : m_state(static_cast<std::uint64_t>(square.x))
    {
        m_state = next() + static_cast<std::uint64_t>(square.y);
        m_state = next() + static_cast<std::uint64_t>(kind);
    }

    /// From 0 up to 1.
    double share() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

private:
    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t m_state;
};

double sineOf(double gradient)
{
    return gradient / std::sqrt(1.0 + gradient * gradient);
}

}  // namespace

struct Scatter::Site {
    double height = 0.0;
    glm::dvec4 landform{};

    [[nodiscard]] double slope() const
    {
        return glm::degrees(std::asin(std::min(glm::length(glm::dvec2(landform)), 1.0)));
    }
};

/// The lie of the land across one cell, blended from a few places in it. It follows `reliefOf` and mesh.frag, so that
/// scenery finds the cover that the ground is drawn with.
class Scatter::Survey {
public:
    Survey(const Scatter& scatter, const Surface& ground, const glm::dvec2& corner, double size, bool looksUphill)
        : m_corner(corner), m_step(size / steps)
    {
        const HeightLattice* lattice = scatter.m_world->terrain()->surface->lattice();
        for (std::size_t index = 0; index < m_sites.size(); ++index) {
            const glm::dvec2 place(index % (steps + 1), index / (steps + 1));
            const std::optional<SurfacePoint> top = ground.topAt(corner + m_step * place);
            if (top && lattice != nullptr) {
                const double spacing = lattice->layout().cellSize().y;
                m_sites[index] = siteOnGrid(ground, *top, {spacing, spacing * scatter.m_ruggedness, looksUphill});
            } else if (top) {
                m_sites[index] = siteOnMesh(ground, *top);
            }
        }
    }

    /// None if there is no ground near.
    [[nodiscard]] std::optional<Site> at(const glm::dvec2& point) const
    {
        const glm::dvec2 place = glm::clamp((point - m_corner) / m_step, 0.0, steps - 1e-9);
        Site sum;
        double total = 0.0;
        for (const glm::uvec2 offset : {glm::uvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            const glm::uvec2 node = glm::uvec2(place) + offset;
            if (const std::optional<Site>& site = m_sites[node.y * (steps + 1) + node.x]) {
                const glm::dvec2 near = 1.0 - glm::abs(place - glm::dvec2(node));
                sum.height += near.x * near.y * site->height;
                sum.landform += near.x * near.y * site->landform;
                total += near.x * near.y;
            }
        }
        return total > 0.0 ? std::optional(Site{sum.height / total, sum.landform / total}) : std::nullopt;
    }

private:
    static constexpr unsigned steps = 4;

    struct Stencil {
        double spacing;
        double telling;  ///< The height by which a crest stands out, or zero if none is to.
        bool looksUphill;
    };

    static Site siteOnMesh(const Surface& ground, const SurfacePoint& top)
    {
        const glm::dvec2 tilt = plan(upwardNormal(ground.triangle(top.face)));
        return {ground.position(top).z, {tilt, 0.0, 0.85 * glm::length(tilt)}};
    }

    static Site siteOnGrid(const Surface& ground, const SurfacePoint& top, const Stencil& stencil)
    {
        const glm::dvec2 point = plan(ground.position(top));
        const double height = ground.position(top).z;
        const auto riseAt = [&](const glm::dvec2& cells) {
            const std::optional<SurfacePoint> there = ground.topAt(point + cells * stencil.spacing);
            return there ? ground.position(*there).z - height : 0.0;
        };

        const glm::dvec2 rise(riseAt({1, 0}) - riseAt({-1, 0}), riseAt({0, 1}) - riseAt({0, -1}));
        const glm::dvec2 gradient = rise / (2.0 * stencil.spacing);
        Site site{height, {-gradient / std::sqrt(1.0 + glm::dot(gradient, gradient)), 0.0, 0.0}};
        if (stencil.telling > 0.0) {
            const double standing = -(riseAt({3, 0}) + riseAt({-3, 0}) + riseAt({0, 3}) + riseAt({0, -3})) / 4.0;
            site.landform.z = standing / (std::abs(standing) + stencil.telling);
        }
        if (stencil.looksUphill) {
            const glm::dvec2 up = gradient / (glm::length(gradient) + 1e-9);
            site.landform.w = sineOf(std::max(riseAt(4.0 * up) - riseAt(1.5 * up), 0.0) / (2.5 * stencil.spacing));
        }
        return site;
    }

    glm::dvec2 m_corner;
    double m_step;
    std::array<std::optional<Site>, std::size_t{steps + 1} * (steps + 1)> m_sites;
};

Scatter::Scatter(std::shared_ptr<const World> world, const Palette& palette, const Image& noise, float ruggedness,
                 double waterLevel)
    : m_world(std::move(world)),
      m_palette(palette),
      m_noise(noise),
      m_ruggedness(ruggedness),
      m_waterLevel(waterLevel),
      m_origin(glm::dvec2(m_world->frame().origin.x, m_world->frame().origin.y) * m_world->frame().metresPerUnit)
{
    for (const PlacedCloud* cloud : shownClouds(*m_world)) {
        m_clouds.push_back(cloud->bounds());
    }
}

bool Scatter::isFor(const World& world, const Palette& palette, double waterLevel) const
{
    return m_world.get() == &world && m_palette == palette && m_waterLevel == waterLevel;
}

double Scatter::cellSize(SceneryKind kind)
{
    return squaresInCell * sowingOf(kind).spacing;
}

double Scatter::reachOf(SceneryKind kind)
{
    return sowingOf(kind).reach;
}

glm::i64vec2 Scatter::cellAt(SceneryKind kind, const glm::dvec2& point) const
{
    return glm::floor((point + m_origin) / cellSize(kind));
}

glm::dvec2 Scatter::cornerOf(SceneryKind kind, const glm::i64vec2& cell) const
{
    return glm::dvec2(cell) * cellSize(kind) - m_origin;
}

double Scatter::noiseAt(const glm::dvec2& point, const glm::dvec2& repeats) const
{
    const glm::dvec2 place = (point + m_origin) / patternPeriod;
    const glm::dvec2 turned(glm::dot(repeats, place), repeats.x * place.y - repeats.y * place.x);
    const glm::dvec2 texel = turned * double{noiseTileSide} - 0.5;
    const glm::dvec2 corner = glm::floor(texel);
    const auto at = [&](std::int64_t east, std::int64_t north) {
        const auto wrapped =
            glm::u64vec2(glm::i64vec2(corner) + glm::i64vec2(east, north)) % std::uint64_t{noiseTileSide};
        return m_noise.pixels[wrapped.y * noiseTileSide + wrapped.x].a * (1.0 / 127.5) - 1.0;
    };
    const glm::dvec2 share = texel - corner;
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

double Scatter::chanceOf(SceneryKind kind, const glm::dvec2& point, const Site& site) const
{
    // Their shaders choose among stones and tufts, by what the ground is made of.
    if (kind == SceneryKind::Stone) {
        return 0.7;
    }
    if (kind == SceneryKind::Boulder) {
        return 0.1 + 0.5 * std::max(noiseAt(point, {97.0, -71.0}), 0.0);
    }

    // This is the rule of woods.glsl, which paints the woods where they are too far off for trees.
    const double woodland = m_palette.scrubCover(site.height, site.slope());
    const double country = noiseAt(point, {patternPeriod / countryPeriod, 0.0});
    const double region = noiseAt(point, {2.0, 0.0});
    const double copse = noiseAt(point, {14.0, 5.0});
    const double shelter = 0.24 * country + 0.36 * region + 0.24 * copse - 0.13 * site.landform.z;
    const double vigour = std::min(5.0 * woodland, 1.0);
    const double intoWoods = woodland + shelter - 0.52;
    const double woods = std::clamp(14.0 * intoWoods, 0.0, 1.0) * vigour;
    const double fringe = glm::smoothstep(-0.13, 0.0, intoWoods) * vigour * (1.0 - woods);

    if (kind == SceneryKind::Tree) {
        return 0.85 * woods + 0.05 * fringe + 0.0015 * vigour;
    }
    if (kind == SceneryKind::Bush) {
        return 0.08 * woods + 0.2 * fringe + vigour * (0.004 + 0.3 * m_palette.cover().bareness());
    }
    return m_palette.cover().climate() == Climate::Barren && !m_world->terrain()->splat ? 0.0 : 1.0 - 0.7 * woods;
}

/// A drape shows what is really there. Only grass is added, where it shows some but is too coarse to show blades.
bool Scatter::drapeAllows(SceneryKind kind, const glm::dvec2& point) const
{
    const Drape* drape = m_world->terrain()->drape.get();
    if (drape == nullptr || m_palette.shading() != Shading::Surface) {
        return true;
    }
    const glm::dvec2 share = (point - drape->low) / (drape->high - drape->low);
    if (share != glm::clamp(share, 0.0, 1.0 - 1e-12)) {
        return true;
    }
    const auto column = static_cast<std::size_t>(share.x * drape->image.width);
    const auto row =
        static_cast<std::size_t>(drape->image.height - 1 - static_cast<int>(share.y * drape->image.height));
    const Rgba colour = drape->image.pixels[row * static_cast<std::size_t>(drape->image.width) + column];
    const bool isCoarse = !drape->source && (drape->high.x - drape->low.x) / drape->image.width >= coarseDrapePixel;
    return colour.a == 0 || (kind == SceneryKind::Tuft && isCoarse && looksLikeGrass(colour));
}

/// None unless bare terrain is there, and no solid layer within `room`.
std::optional<glm::dvec3> Scatter::footAt(const Surface& ground, const glm::dvec2& point, double room) const
{
    const auto isInCloud = [&](const Box& cloud) {
        return point == glm::clamp(point, plan(cloud.low), plan(cloud.high));
    };
    const std::optional<SurfacePoint> top = ground.topAt(point);
    if (!top || std::ranges::any_of(m_clouds, isInCloud)) {
        return std::nullopt;
    }

    const auto isBuiltOn = [&](const glm::dvec2& way) {
        const std::optional<SurfacePoint> there = ground.topAt(point + room * way);
        return there && m_world->layerOf(there->face);
    };
    constexpr std::array<glm::dvec2, 5> ways{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    if (m_world->hasSolidLayers() && std::ranges::any_of(ways, isBuiltOn)) {
        return std::nullopt;
    }
    return ground.position(*top);
}

void Scatter::shape(SceneryItem& item, SceneryKind kind, double sizeShare, double speciesShare) const
{
    const Sowing& sowing = sowingOf(kind);
    const LandCover& cover = m_palette.cover();
    const int pick = static_cast<int>(item.number * 600.0F);
    double size = glm::mix(sowing.smallest, sowing.largest, sizeShare * sizeShare * sizeShare);

    if (kind == SceneryKind::Tree) {
        // They are stunted by height and by drought.
        const bool isConifer = speciesShare < cover.conifers(item.foot.z);
        const double exposure = glm::smoothstep(-2.5, 0.7, (item.foot.z - cover.treeLine()) / cover.fringe());
        size = glm::mix(sowing.smallest, sowing.largest, sizeShare) * (isConifer ? 1.0 : 0.78);
        size *= (1.0 - 0.6 * exposure) * (1.0 - 0.8 * cover.bareness());
        item.shape = isConifer ? pick % coniferShapes : coniferShapes + pick % broadleafShapes;
    } else if (kind == SceneryKind::Bush) {
        item.shape = coniferShapes + broadleafShapes + pick % bushShapes;
    }
    item.size = static_cast<float>(size);
}

std::vector<SceneryItem> Scatter::itemsIn(SceneryKind kind, const glm::i64vec2& cell, double distance,
                                          Access access) const
{
    const Sowing& sowing = sowingOf(kind);
    const Surface& ground = *m_world->surface(access);
    const glm::dvec2 corner = cornerOf(kind, cell);
    const double lastRank = std::pow(sowing.fullReach / std::max(distance, sowing.fullReach), 1.0 / thinning);
    const bool isWoody = kind == SceneryKind::Tree || kind == SceneryKind::Bush;
    const Survey survey(*this, ground, corner, cellSize(kind), !isWoody);

    std::vector<SceneryItem> items;
    for (int index = 0; index < squaresInCell * squaresInCell; ++index) {
        const glm::i64vec2 square(index % squaresInCell, index / squaresInCell);
        SquareHash hash(cell * std::int64_t{squaresInCell} + square, kind);
        const double rank = hash.share();
        if (rank > lastRank) {
            continue;
        }

        const glm::dvec2 point =
            corner + sowing.spacing * (glm::dvec2(square) + glm::dvec2{hash.share(), hash.share()});
        const std::optional<Site> site = survey.at(point);
        if (!site || hash.share() >= chanceOf(kind, point, *site) || !drapeAllows(kind, point)) {
            continue;
        }
        const std::optional<glm::dvec3> foot = footAt(ground, point, 0.3 * sowing.largest);
        if (!foot || foot->z < m_waterLevel + (isWoody ? 0.1 * sowing.largest : 0.0)) {
            continue;
        }

        SceneryItem& item = items.emplace_back(SceneryItem{.foot = *foot, .landform = site->landform});
        item.turn = static_cast<float>(hash.share()) * glm::two_pi<float>();
        item.number = static_cast<float>(hash.share());
        item.reach = static_cast<float>(std::min(sowing.fullReach / std::pow(rank, thinning), sowing.reach));
        const double sizeShare = hash.share();
        shape(item, kind, sizeShare, hash.share());
    }
    std::ranges::stable_sort(items, std::greater(), &SceneryItem::reach);
    return items;
}

}  // namespace fellwalk
