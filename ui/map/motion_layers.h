#pragma once

#include "ui/map/map_canvas.h"

#include <QString>

#include <vector>

// The layers that show walking and collision at work.

namespace fellwalk {

void drawExamined(const MapCanvas& canvas);
void drawCurrentTriangle(const MapCanvas& canvas);
void drawCrossedHalfEdges(const MapCanvas& canvas);
void drawNormals(const MapCanvas& canvas);
void drawContacts(const MapCanvas& canvas);

struct CaptionLine {
    QString text;
    QColor colour;
};

/// What the layers that are on show, in words and figures, each in its layer's colour.
[[nodiscard]] std::vector<CaptionLine> motionCaption(const Snapshot& snapshot, const MapExtent& extent);

}  // namespace fellwalk
