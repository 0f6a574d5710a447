#include "core/simulation/trace_row.h"

#include "core/support/text.h"

namespace fellwalk {

std::string traceRow(double seconds, const Snapshot& snapshot)
{
    const Readout& readout = snapshot.readout;
    const Attitude& attitude = readout.attitude;
    const glm::dvec3 up = snapshot.camera.up();

    std::string row;
    for (const double value : {seconds, readout.point.x, readout.point.y, readout.z, readout.groundZ, attitude.heading,
                               attitude.pitch, attitude.roll, up.x, up.y, up.z}) {
        row += formatNumber(value) + ",";
    }
    return row + std::to_string(snapshot.log.tested) + "\n";
}

}  // namespace fellwalk
