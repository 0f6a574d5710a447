#include "render/ground_paint.h"

#include "render/noise.h"
#include "render/sight_colours.h"

#include <QImage>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Heights across, and sines of the slope down. It is fine enough to be read without filtering.
constexpr glm::ivec2 paletteSize{256, 128};

constexpr int largestViewshed = 4096;

// Where a pixel covers more ground than this, the blades of grass have faded away, and need not be paid for.
constexpr double widestPixelForBlades = 0.1;  // metres

Texture noiseTexture(const Image& noise, Texture::Filter filter)
{
    return {{noise.width, noise.height}, Texture::Format::Colour, noise.pixels.data(), filter, Texture::Wrap::Repeat};
}

Texture tableOf(const Palette& palette)
{
    std::vector<Rgba> table;
    for (int row = 0; row < paletteSize.y; ++row) {
        const double slope = glm::degrees(std::asin((row + 0.5) / paletteSize.y));
        for (int column = 0; column < paletteSize.x; ++column) {
            const double share = (column + 0.5) / paletteSize.x;
            const double height = palette.heights().low + share * palette.heights().length();
            table.push_back(palette.smoothGround(height, slope));
            table.back().w = static_cast<std::uint8_t>(255.0 * palette.scrubCover(height, slope));
        }
    }
    return {paletteSize, Texture::Format::Colour, table.data(), Texture::Filter::Nearest};
}

/// The mask takes every so many of a viewshed's samples.
int stepOver(const Viewshed& viewshed)
{
    return (std::max(viewshed.columns, viewshed.rows) - 1) / (largestViewshed + 1) + 1;
}

glm::ivec2 maskSize(const Viewshed& viewshed)
{
    return glm::ivec2(viewshed.columns - 1, viewshed.rows - 1) / stepOver(viewshed) + 1;
}

/// Each texel is the entry of `table` for one sample.
template <typename Texel>
Texture maskThrough(const Viewshed& viewshed, const std::array<Texel, 256>& table, Texture::Format format)
{
    const auto step = static_cast<std::size_t>(stepOver(viewshed));
    const auto columns = static_cast<std::size_t>(viewshed.columns);
    std::vector<Texel> mask;
    for (std::size_t row = 0; row < static_cast<std::size_t>(viewshed.rows); row += step) {
        for (std::size_t column = 0; column < columns; column += step) {
            mask.push_back(table[static_cast<std::size_t>(viewshed.samples[row * columns + column])]);
        }
    }
    return {maskSize(viewshed), format, mask.data(), Texture::Filter::Linear};
}

/// What is seen, or for a viewshed that counts, its washes multiplied by their alpha.
Texture maskOf(const Viewshed& viewshed)
{
    if (viewshed.targetCount == 0) {
        return maskThrough(viewshed, std::array<std::uint8_t, 256>{0, 255}, Texture::Format::Byte);
    }
    std::array<Rgba, 256> washes{};
    for (std::size_t count = 0; count < washes.size(); ++count) {
        const glm::vec4 wash(washOf(viewshed, static_cast<Sight>(count)));
        washes[count] = glm::vec4(glm::vec3(wash) * wash.a / 255.0F, wash.a);
    }
    return maskThrough(viewshed, washes, Texture::Format::Colour);
}

void addFeatures(Features& features, const RenderScene& scene)
{
    const Shading shading = scene.palette.shading();
    if (shading == Shading::Height || shading == Shading::Slope) {
        features.emplace_back(shading == Shading::Height ? "HEIGHT_RAMP" : "SLOPE_RAMP");
    }
    if (shading == Shading::Clay) {
        features.emplace_back("CLAY");
    }
    if (scene.palette.showsNaturalCover()) {
        features.emplace_back("NATURAL_COVER");
    }
    if (!scene.effort.cutsCorners && !scene.effort.isFull &&
        scene.snapshot.clearance * scene.view.pixelSize() < widestPixelForBlades) {
        features.emplace_back("GRASS_BLADES");
    }
    if (scene.settings.contours) {
        features.emplace_back("CONTOURS");
    }
    if (scene.settings.metreGrid) {
        features.emplace_back("METRE_GRID");
    }
}

glm::vec3 linearOf(const glm::dvec3& colour)
{
    return toLinear(Rgba(colour, 255));
}

glm::vec3 countryMapping(const RenderScene& scene)
{
    const Frame& frame = scene.terrain.frame;
    const glm::dvec2 eyeOnMap = glm::dvec2(frame.origin.x, frame.origin.y) * frame.metresPerUnit + plan(scene.eye());
    return glm::dvec3(glm::fract(eyeOnMap / countryPeriod), 1.0 / countryPeriod);
}

}  // namespace

GroundPaint::GroundPaint(const Image& noise)
    : m_noise(noiseTexture(noise, Texture::Filter::Mipmapped)),
      m_clouds(noiseTexture(noise, Texture::Filter::Linear)),
      m_unfilteredNoise(noiseTexture(noise, Texture::Filter::Nearest))
{
}

void GroundPaint::prepare(const RenderScene& scene, const std::shared_ptr<const Viewshed>& viewshed)
{
    if (m_palette != scene.palette) {
        m_palette = scene.palette;
        m_paletteTable = tableOf(scene.palette);
    }
    if (m_drape != scene.terrain.drape) {
        m_drape = scene.terrain.drape;
        m_drapeImage = m_drape ? std::optional(textureOf(m_drape->image, Texture::Wrap::Clamp)) : std::nullopt;
        m_closeUps = m_drape && m_drape->source ? std::make_unique<DrapeCloseUps>(m_drape) : nullptr;
    }
    if (m_viewshed != viewshed) {
        m_viewshed = viewshed;
        m_viewshedMask = viewshed ? std::optional(maskOf(*viewshed)) : std::nullopt;
    }

    if (!scene.terrain.splat) {
        m_splat.reset();
    } else if (!m_splat || m_splat->splat() != scene.terrain.splat) {
        m_splat.emplace(scene.terrain.splat);
    }

    m_clouds.bind(Sampler::Clouds);
    (scene.effort.cutsCorners ? m_unfilteredNoise : m_noise).bind(Sampler::Noise);
    m_paletteTable->bind(Sampler::Palette);
    if (m_drapeImage) {
        m_drapeImage->bind(Sampler::Drape);
    }
    if (m_viewshedMask) {
        m_viewshedMask->bind(Sampler::Viewshed);
    }
}

bool GroundPaint::sharpenDrape(const RenderScene& scene, bool waits)
{
    if (!m_closeUps || scene.palette.shading() != Shading::Surface) {
        return false;
    }
    m_closeUps->update(scene, waits);
    return m_closeUps->isReading();
}

Program& GroundPaint::useWithPalette(const Pass& pass, std::string_view vertex, std::string_view fragment,
                                     Features features) const
{
    const RenderScene& scene = pass.scene;
    const Palette& palette = scene.palette;
    const SplatPaint* splat = m_splat && palette.showsNaturalCover() ? &*m_splat : nullptr;
    if (splat != nullptr) {
        splat->bind(features, scene.settings);
    }

    // Woods would hide what is drawn on the ground.
    const bool hasWoods = !m_viewshed && !scene.settings.contours;
    Program& program = pass.use(vertex, fragment, std::move(features));
    program.set("heightRange", glm::vec2(palette.heights().low, palette.heights().length()));
    program.set("woodsTint", glm::vec4(linearOf(palette.cover().colours().woods), hasWoods ? 1.0F : 0.0F));
    program.set("toCountry", countryMapping(scene));
    if (splat != nullptr) {
        splat->setUniforms(program, scene);
    }
    return program;
}

Program& GroundPaint::useForCover(const Pass& pass, std::string_view vertex, std::string_view fragment,
                                  Features features) const
{
    // Metres above the sea.
    constexpr double beachHeight = 2.0;
    // Snow is shown darker than it is, or the sun would leave no shape in it.
    constexpr float snowDimming = 0.72F;

    const Palette& palette = pass.scene.palette;
    const LandCover& cover = palette.cover();
    const groundColours::Materials& colours = cover.colours();
    const bool isDraped = m_drape && palette.shading() == Shading::Surface;
    if (isDraped) {
        features.emplace_back("DRAPE");
    }

    Program& program = useWithPalette(pass, vertex, fragment, std::move(features));
    if (isDraped) {
        program.set("toDrape", drapeMapping(pass.scene, *m_drape));
    }
    program.set("coverLines", glm::vec4(cover.treeLine(), cover.turfLine(), cover.snowLine(), cover.fringe()));
    program.set("bareness", cover.bareness());
    program.set("beach", glm::vec2(palette.seaLevel().value_or(0.0), palette.seaLevel() ? beachHeight : 0.0));
    program.set("soilColours",
                glm::mat3(linearOf(colours.lushTurf), linearOf(colours.dryTurf), linearOf(colours.earth)));
    program.set("stoneColours", glm::mat3(linearOf(colours.scree), linearOf(colours.rock), linearOf(colours.sand)));
    program.set("snowTint", glm::vec4(snowDimming * linearOf(groundColours::snow), 1.0F));
    return program;
}

Program& GroundPaint::use(const Pass& pass, std::string_view shader, Features features) const
{
    const RenderScene& scene = pass.scene;
    const Palette& palette = scene.palette;
    const bool isDraped = m_drape && palette.shading() == Shading::Surface;
    addFeatures(features, scene);
    if (isDraped) {
        features.emplace_back("DRAPE");
    }
    if (isDraped && m_closeUps) {
        m_closeUps->bind(features);
    }
    if (m_viewshed) {
        features.emplace_back("VIEWSHED");
        if (m_viewshed->targetCount > 0) {
            features.emplace_back("SIGHT_COUNTS");
        }
    }

    Program& program = useWithPalette(pass, shader, shader, features);
    program.set("clayTint", glm::vec4(linearOf(groundColours::clay), 1.0F));
    program.set("slopeLimit", std::sin(glm::radians(palette.slopeLimit())));
    program.set("contourIntervals", glm::vec2(1.0, contoursPerIndex) * static_cast<float>(palette.contourInterval()));
    program.set("tooSteepTint", toLinear(tint::tooSteep));
    program.set("contourTint", toLinear(tint::contour));
    program.set("metreGridTint", toLinear(tint::metreGrid));
    if (isDraped) {
        program.set("toDrape", drapeMapping(scene, *m_drape));
    }
    if (isDraped && m_closeUps) {
        m_closeUps->setUniforms(program, scene);
    }
    if (m_viewshed) {
        const GridLayout layout{m_viewshed->layout.origin,
                                m_viewshed->layout.steps * static_cast<double>(stepOver(*m_viewshed))};
        program.set("toViewshed", textureMapping(scene, layout, maskSize(*m_viewshed)));
        program.set("seenTint", toLinear(tint::of(Sight::Seen)));
        program.set("hiddenTint", toLinear(tint::of(Sight::Hidden)));
    }
    return program;
}

Texture textureOf(const Image& image, Texture::Wrap wrap)
{
    QImage pixels(&image.pixels.front().x, image.width, image.height, QImage::Format_RGBA8888);
    if (std::ranges::any_of(image.pixels, [](const Rgba& pixel) { return pixel.w != 255; })) {
        pixels.convertTo(QImage::Format_RGBA8888_Premultiplied);
    }

    const QSize allowed = pixels.size().boundedTo({Texture::largestSide(), Texture::largestSide()});
    if (allowed != pixels.size()) {
        pixels = pixels.scaled(allowed, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        pixels.convertTo(QImage::Format_RGBA8888_Premultiplied);
    }
    if (pixels.isNull()) {
        throw RenderError("There is not enough memory to draw this terrain's image.");
    }
    return {{pixels.width(), pixels.height()},
            Texture::Format::Colour,
            pixels.constBits(),
            Texture::Filter::Mipmapped,
            wrap};
}

glm::mat3 textureMapping(const RenderScene& scene, const GridLayout& layout, const glm::ivec2& size)
{
    const glm::dvec2 texels(size);
    const glm::dmat2 toIndex = glm::inverse(layout.steps);
    const glm::dvec2 atEye = (layout.toIndex(plan(scene.eye())) + 0.5) / texels;
    return {glm::vec3(toIndex[0] / texels, 0.0), glm::vec3(toIndex[1] / texels, 0.0), glm::vec3(atEye, 1.0)};
}

glm::mat3 drapeMapping(const RenderScene& scene, const Drape& drape)
{
    const glm::dvec2 size = drape.high - drape.low;
    return textureMapping(scene, {(drape.low + drape.high) / 2.0, {size.x, 0.0, 0.0, -size.y}}, {1, 1});
}

}  // namespace fellwalk
