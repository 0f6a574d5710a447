#pragma once

#include "core/simulation/snapshot.h"

#include <string>
#include <string_view>

namespace fellwalk {

inline constexpr std::string_view traceHeader = "t,x,y,z,ground_z,heading,pitch,roll,up_x,up_y,up_z,tested\n";

/// One line of a trace, with its newline.
[[nodiscard]] std::string traceRow(double seconds, const Snapshot& snapshot);

}  // namespace fellwalk
