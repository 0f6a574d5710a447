#include "ui/map/bilinear_layer.h"

#include "core/terrain/height_lattice.h"

#include <QPainter>

#include <cmath>

namespace fellwalk {
namespace {

QString heightFigures(double metres)
{
    return QString::number(metres, 'f', 2);
}

/// A label that stands `pixels` off `point`, on the side away from `centre`.
void labelBeyond(const MapCanvas& canvas, const glm::dvec3& point, const glm::dvec3& centre, double pixels,
                 const Rgba& colour)
{
    QLineF way(canvas.pixelOf(point), canvas.pixelOf(centre));
    way.setLength(-pixels);
    canvas.label(way.p2(), heightFigures(point.z), toQt(colour));
}

}  // namespace

std::optional<BilinearBlend> bilinearBlendUnder(const Snapshot& snapshot)
{
    const HeightLattice* lattice = snapshot.terrain->surface->lattice();
    const Settings& settings = snapshot.settings;
    if (lattice == nullptr || settings.mode != Mode::Walk || settings.interpolation != Interpolation::Bilinear) {
        return std::nullopt;
    }
    const FaceId face = snapshot.footing.point.face;
    if (snapshot.world->layerOf(face)) {
        return std::nullopt;
    }

    const GridLayout& layout = lattice->layout();
    const glm::ivec2 cell = GridFace::of(face).cell;
    const glm::dvec2 within = layout.toIndex(plan(snapshot.footing.position)) - glm::dvec2(cell);
    const auto sample = [&](int east, int north) {
        const glm::ivec2 index = cell + glm::ivec2(east, north);
        return glm::dvec3(layout.toLocal(index), lattice->sample(index));
    };

    const Lerp south{{sample(0, 0), sample(1, 0)}, within.x};
    const Lerp north{{sample(0, 1), sample(1, 1)}, within.x};
    const Lerp across{{south.result(), north.result()}, within.y};
    return std::isnan(across.result().z) ? std::nullopt : std::optional(BilinearBlend{south, north, across});
}

void drawBilinearBlend(const MapCanvas& canvas, const BilinearBlend& blend)
{
    const Lerp& across = blend.back();
    for (std::size_t index = 0; index < blend.size(); ++index) {
        const Segment& line = blend[index].between;
        canvas.polyline(std::array{line.from, line.to}, toQt(diagram::terms[index]), 3.0);
    }

    // The samples' labels are beside the cell and the results' over and under it, so that they never meet.
    for (std::size_t index = 0; index < 2; ++index) {
        const Lerp& side = blend[index];
        for (const glm::dvec3& sample : {side.between.from, side.between.to}) {
            canvas.dot(canvas.pixelOf(sample), 4.5, toQt(diagram::outline));
            labelBeyond(canvas, sample, side.between.at(0.5), 38.0, overlay::text);
        }
        canvas.dot(canvas.pixelOf(side.result()), 4.5, toQt(diagram::terms[index]));
        labelBeyond(canvas, side.result(), across.between.at(0.5), 20.0, diagram::terms[index]);
    }
}

void addBilinearCaption(const BilinearBlend& blend, double triangleHeight, std::vector<CaptionLine>& lines)
{
    for (std::size_t index = 0; index < blend.size(); ++index) {
        const Lerp& lerp = blend[index];
        const QString sum = QString("lerp(%1, %2, %3) = %4 m")
                                .arg(heightFigures(lerp.between.from.z), heightFigures(lerp.between.to.z),
                                     QString::number(lerp.share, 'f', 3), heightFigures(lerp.result().z));
        lines.push_back({sum, diagram::terms[index]});
    }
    lines.push_back({"Bilinear: " + heightFigures(blend.back().result().z) +
                         " m. The triangle: " + heightFigures(triangleHeight) + " m",
                     overlay::text});
}

}  // namespace fellwalk
