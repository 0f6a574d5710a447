#include "ui/views/commentary.h"

#include "ui/controls/controls_sheet.h"
#include "ui/views/hindrance.h"
#include "ui/views/perspective_view.h"
#include "ui/views/stage.h"
#include "ui/views/view_layout.h"
#include "ui/widgets/words.h"
#include "ui/workspace.h"

#include <QSettings>

#include <cmath>

namespace fellwalk {
namespace {

constexpr auto hintKey = "window/has-moved";

// After the first steps, long enough to read the rest.
constexpr std::chrono::seconds hintLingers{6};

QString geoText(const GeoPoint& place)
{
    return QString("%1°%2 %3°%4")
        .arg(std::abs(place.latitude), 0, 'f', 5)
        .arg(place.latitude < 0.0 ? 'S' : 'N')
        .arg(std::abs(place.longitude), 0, 'f', 5)
        .arg(place.longitude < 0.0 ? 'W' : 'E');
}

}  // namespace

Commentary::Commentary(Workspace& workspace, ViewLayout& views)
    : m_workspace(workspace), m_views(views), m_stage(views.stage())
{
    const Document& document = workspace.document;
    connect(&document, &Document::moved, this, &Commentary::describeCondition);
    connect(&workspace.pacer, &Pacer::pausedChanged, this, &Commentary::describeCondition);
    connect(&workspace.pacer, &Pacer::autopilotChanged, this, &Commentary::describeCondition);
    connect(&workspace.pointer, &Pointer::toolChanged, this, &Commentary::describeCondition);
    connect(&workspace.opener.job(), &BackgroundJob::runningChanged, this, &Commentary::describeCondition);
    connect(&views.perspective(), &PerspectiveView::mouseCapturedChanged, this, &Commentary::describeCondition);

    connect(&workspace.pointer, &Pointer::hovered, this, &Commentary::describePlace);
    connect(&document, &Document::movedLately, this, [this] {
        if (m_workspace.pacer.isRunning()) {
            describePlace(std::nullopt);
        }
    });
    connect(&document, &Document::terrainChanged, this, [this] {
        m_projection.reset();
        describePlace(std::nullopt);
    });

    connect(&document, &Document::opened, this, &Commentary::offerHint, Qt::SingleShotConnection);
    connect(&workspace.opener, &Opener::reloaded, this, [this] { m_stage.announce("Reloaded"); });
    connect(&document, &Document::speedStepped, this, [this, &document] {
        m_stage.announce("Speed " + roundedText(document.snapshot().readout.setSpeed, 3) + " m/s");
    });
    connect(&views, &ViewLayout::fullScreenChanged, this,
            [this](bool isFull) { m_stage.announce(isFull ? "Esc or F11 leaves full screen" : ""); });
}

void Commentary::describeCondition()
{
    m_stage.setCondition(condition());
}

QString Commentary::condition() const
{
    const Document& document = m_workspace.document;
    if (!document.hasTerrain()) {
        return m_workspace.opener.job().isRunning() ? "Loading…"
                                                    : "Open a terrain from the File menu, or drop one here";
    }

    if (QString hindrance = hindranceText(document.snapshot()); !hindrance.isEmpty()) {
        return hindrance;
    }
    if (m_workspace.pacer.isPaused()) {
        return "Paused  ·  N steps a tick, B a triangle  ·  P resumes";
    }
    if (m_workspace.pacer.hasAutopilot()) {
        return "Travelling  ·  The wheel sets the speed  ·  Esc stops";
    }
    if (m_views.perspective().isMouseCaptured()) {
        return "Esc frees the mouse";
    }
    if (m_workspace.pointer.hasTool()) {
        return m_workspace.pointer.toolAdvice() + "  ·  Esc ends";
    }
    if (document.settings().camera == CameraKind::Overview && !m_views.isMapMain()) {
        return "Drag to orbit  ·  Double-click to stand there  ·  V goes back";
    }
    return {};
}

void Commentary::describePlace(const std::optional<Pointed>& place)
{
    if (!place) {
        m_stage.setReadout({});
        return;
    }

    const Terrain& terrain = m_workspace.document.terrain();
    if (!m_projection) {
        m_projection.emplace(terrain.frame);
    }
    const MapPoint point = terrain.frame.toMap(plan(place->point));
    QStringList parts{coordinatesText(point, terrain.frame)};
    if (const std::optional<GeoPoint> geo = m_projection->toGeo(point)) {
        parts << geoText(*geo);
    }
    if (place->face) {
        parts << QString("Height %1 m").arg(place->point.z, 0, 'f', 1);
        parts << QString("Slope %1°").arg(slopeDegrees(terrain.surface->triangle(*place->face)), 0, 'f', 1);
    } else {
        parts << "No ground";
    }
    m_stage.setReadout(parts.join("  ·  "));
}

void Commentary::offerHint()
{
    if (QSettings().value(hintKey).toBool()) {
        return;
    }

    m_stage.setHint(firstHint());
    const auto hide = [this] { m_stage.setHint({}); };
    connect(&m_views, &ViewLayout::swapped, this, hide);
    connect(&m_workspace.pointer, &Pointer::toolChanged, this, hide);

    const auto retire = [this, hide] {
        QSettings().setValue(hintKey, true);
        QTimer::singleShot(hintLingers, this, hide);
    };
    connect(&m_workspace.pacer, &Pacer::stopped, this, retire, Qt::SingleShotConnection);
}

}  // namespace fellwalk
