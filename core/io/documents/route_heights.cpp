#include "core/io/documents/route_heights.h"

#include "core/flight/flight_check.h"
#include "core/io/base/import.h"
#include "core/support/text.h"

#include <cmath>
#include <ranges>
#include <set>

namespace fellwalk {
namespace {

// Metres. A planner's own terrain is usually nearer than this to any other. More suggests the wrong place or unit, or
// heights from the ellipsoid.
constexpr double usualHomeError = 10.0;

class HeightLifter {
public:
    HeightLifter(WrittenRoute& written, const Frame& frame, const Surface* ground)
        : m_written(written), m_frame(frame), m_ground(ground)
    {
    }

    void lift()
    {
        const std::optional<MapPoint> launch = launchPointOf(m_written.route);
        const std::optional<double> launchGround = launch ? heightAt(*launch) : std::nullopt;
        const std::optional<double> stated = m_written.home ? m_written.home->z : std::nullopt;
        if (launchGround && stated && std::abs(*stated - *launchGround) > usualHomeError) {
            m_written.report.warn("The file puts home at " + formatRounded(*stated, 1) +
                                  " m, but the terrain there is " + formatRounded(*launchGround, 1) +
                                  " m high. Check that home is in the right place, and that both " +
                                  "count heights from the same sea level.");
        }

        // Planners write zero for a height that they do not know.
        const std::optional<double> takeoff = launchGround || stated == 0.0 ? launchGround : stated;
        std::set<AltitudeDatum> used;
        std::size_t unknown = 0;
        auto datum = m_written.datums.begin();
        for (Waypoint& waypoint : m_written.route.tracks | std::views::join) {
            const AltitudeDatum from = *datum++;
            if (waypoint.z && from != AltitudeDatum::Sea) {
                const std::optional<double> zero = from == AltitudeDatum::Takeoff ? takeoff : heightAt(waypoint.point);
                waypoint.z = zero ? std::optional(*zero + *waypoint.z) : std::nullopt;
                unknown += zero ? 0U : 1U;
            }
            if (waypoint.z) {
                used.insert(from);
            }
        }

        for (const AltitudeDatum from : used) {
            report(from, takeoff.value_or(0.0), launchGround.has_value());
        }
        if (unknown > 0) {
            m_written.report.warn(
                "The heights of " + counted(unknown, "waypoint") +
                " are not used: they are counted from take-off or from the ground, and the terrain has none there.");
        }
    }

private:
    [[nodiscard]] std::optional<double> heightAt(const MapPoint& point) const
    {
        const auto top = m_ground != nullptr ? m_ground->topAt(m_frame.toLocal(point)) : std::nullopt;
        return top ? std::optional(m_ground->position(*top).z) : std::nullopt;
    }

    void report(AltitudeDatum from, double takeoff, bool isLaunchOnTerrain)
    {
        if (from == AltitudeDatum::Sea) {
            m_written.report.assume("The heights are counted from the sea.");
        } else if (from == AltitudeDatum::Ground) {
            m_written.report.assume(
                "The heights are counted from the ground under each waypoint, and the legs between are straight.");
        } else if (isLaunchOnTerrain) {
            m_written.report.assume(
                "The heights are counted from take-off, which is taken to be the ground at " +
                std::string(m_written.route.home ? "the mission's home, " : "the first waypoint, ") +
                formatRounded(takeoff, 1) + " m high. If it was elsewhere, every clearance is out by the difference.");
        } else {
            m_written.report.warn(
                "The heights are counted from take-off, and home is off the terrain. The file's own height for it, " +
                formatRounded(takeoff, 1) + " m, is used. If that is wrong, so is every clearance.");
        }
    }

    WrittenRoute& m_written;
    const Frame& m_frame;
    const Surface* m_ground;
};

}  // namespace

void liftHeights(WrittenRoute& written, const Frame& frame, const Surface* ground)
{
    if (!written.datums.empty()) {
        HeightLifter(written, frame, ground).lift();
    }
}

}  // namespace fellwalk
