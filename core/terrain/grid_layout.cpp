#include "core/terrain/grid_layout.h"

namespace fellwalk {

EdgeId gridTwin(EdgeId edge)
{
    const GridFace face = GridFace::of(edge.face);
    if (edge.side == 0) {
        return {GridFace{face.cell, !face.isNorthern}.id(), 0};
    }

    // The next cell is this one's mirror image, so its sides 1 and 2 are swapped, and so are north and south if the
    // mirror lies east to west.
    const auto corners = face.corners();
    const glm::ivec2 along = edge.side == 1 ? corners[2] - corners[1] : corners[0] - corners[2];
    const glm::ivec2 outward(along.y, -along.x);
    const bool isNorthern = outward.y == 0 ? face.isNorthern : !face.isNorthern;
    return {GridFace{face.cell + outward, isNorthern}.id(), 3 - edge.side};
}

}  // namespace fellwalk
