#include "render/materials/foliage_tiles.h"

#include "core/terrain/land_colours.h"
#include "render/materials/relief_tile.h"

#include <QImage>
#include <QPainter>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

/// Paints on a tile that is 1 across.
class TilePainter {
public:
    explicit TilePainter(QImage& tile) : m_painter(&tile)
    {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.scale(foliageTileSide, foliageTileSide);
    }

    void line(const glm::vec2& from, const glm::vec2& to, float width, const glm::vec3& colour)
    {
        m_painter.setPen(QPen(toQColor(colour), width, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(QLineF(from.x, from.y, to.x, to.y));
    }

    /// A leaf is widest a little short of its middle.
    void leaf(const glm::vec2& stalk, const glm::vec2& toTip, const glm::vec3& colour)
    {
        QPolygonF outline;
        for (const glm::vec2 share :
             {glm::vec2(0, 0), {0.2, 0.25}, {0.55, 0.28}, {1, 0}, {0.55, -0.28}, {0.2, -0.25}}) {
            const glm::vec2 point = stalk + share.x * toTip + share.y * glm::vec2(-toTip.y, toTip.x);
            outline << QPointF(point.x, point.y);
        }
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(toQColor(colour));
        m_painter.drawConvexPolygon(outline);
    }

private:
    static QColor toQColor(const glm::vec3& colour)
    {
        const glm::ivec3 bytes = glm::min(colour, 255.0F);
        return {bytes.r, bytes.g, bytes.b};
    }

    QPainter m_painter;
};

void paintBark(TilePainter& painter, Dice& dice)
{
    const glm::vec3 bark(foliageColours::bark);
    painter.line({0.5F, 0.0F}, {0.5F, 1.0F}, 1.1F, bark);
    for (int furrow = 0; furrow < 1400; ++furrow) {
        const glm::vec2 from{dice.share(), dice.share()};
        const glm::vec2 run{dice.between(-0.02F, 0.02F), dice.between(0.02F, 0.16F)};
        const float width = dice.between(0.003F, 0.012F);
        const glm::vec3 colour = bark * dice.between(0.55F, 1.3F);
        for (const glm::vec2 repeat : {glm::vec2(0.0F, 0.0F), glm::vec2(0.0F, -1.0F)}) {
            painter.line(from + repeat, from + repeat + run, width, colour);
        }
    }
}

/// A twig that is furred with needles, and paler at its growing tip.
void paintTwig(TilePainter& painter, const glm::vec2& from, const glm::vec2& run, Dice& dice)
{
    const int tufts = 1 + static_cast<int>(glm::length(run) / 0.035F);
    const float tone = dice.between(0.75F, 1.15F);
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const float along = (static_cast<float>(tuft) + 0.5F) / static_cast<float>(tufts);
        const glm::vec3 colour =
            glm::mix(glm::vec3(foliageColours::oldNeedles), glm::vec3(foliageColours::youngNeedles), along * along);
        const glm::vec2 root = from + along * run;
        const glm::vec2 way = glm::normalize(run);
        painter.line(root - 0.02F * way, root + 0.02F * way, 0.016F, 0.85F * tone * colour);
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec2 shoot = (way + side * glm::vec2(-way.y, way.x)) * dice.between(0.015F, 0.045F);
            painter.line(root, root + shoot, 0.012F, colour * tone * dice.between(0.85F, 1.2F));
        }
    }
}

void paintNeedles(TilePainter& painter, Dice& dice)
{
    constexpr int twigs = 26;
    painter.line({0.5F, 0.0F}, {0.5F, 0.8F}, 0.012F, glm::vec3(foliageColours::bark));
    for (int twig = 0; twig < twigs; ++twig) {
        const float along = 0.08F + 0.78F * static_cast<float>(twig) / twigs;
        const float width = 0.46F * std::min(0.35F + 2.2F * along, 1.6F * (0.98F - along)) * dice.between(0.65F, 1.0F);
        const float side = twig % 2 == 0 ? -1.0F : 1.0F;
        paintTwig(painter, {0.5F, along}, {side * std::min(width, 0.44F), width * dice.between(0.35F, 0.75F)}, dice);
    }
    paintTwig(painter, {0.5F, 0.4F}, {0.0F, 0.55F}, dice);
}

void paintLeaves(TilePainter& painter, Dice& dice)
{
    const glm::vec2 middle(0.5F);
    for (int twig = 0; twig < 17; ++twig) {
        const glm::vec2 from = middle + 0.08F * dice.bearing();
        const glm::vec2 way = dice.bearing();
        const glm::vec2 run = way * dice.between(0.16F, 0.34F);
        painter.line(from, from + run, 0.005F, glm::vec3(foliageColours::bark));
        for (int leaf = 0; leaf < 17; ++leaf) {
            const glm::vec2 stalk = from + run * std::sqrt(dice.share());
            const glm::vec2 toTip = glm::normalize(dice.bearing() + 0.5F * way) * dice.between(0.05F, 0.085F);
            const glm::vec3 colour =
                glm::mix(glm::vec3(foliageColours::darkLeaf), glm::vec3(foliageColours::paleLeaf), dice.share());
            painter.leaf(stalk, toTip, colour);
        }
    }
}

}  // namespace

std::vector<Rgba> foliageTiles()
{
    Dice dice(49979687);
    std::vector<Rgba> texels;
    for (const auto paint : {paintBark, paintNeedles, paintLeaves}) {
        QImage tile(foliageTileSide, foliageTileSide, QImage::Format_ARGB32_Premultiplied);
        tile.fill(Qt::transparent);
        {
            TilePainter painter(tile);
            paint(painter, dice);
        }
        tile.convertTo(QImage::Format_RGBA8888_Premultiplied);
        std::copy_n(reinterpret_cast<const Rgba*>(tile.constBits()), foliageTileSide * foliageTileSide,
                    std::back_inserter(texels));
    }
    return texels;
}

}  // namespace fellwalk
