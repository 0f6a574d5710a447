#include "core/geometry/box.h"

#include <algorithm>

namespace fellwalk {

Interval overlap(const SweptBox& swept, const Box& box)
{
    Interval fractions{0.0, 1.0};
    for (int axis = 0; axis < 3; ++axis) {
        const Interval allowed{box.low[axis] - swept.reach[axis], box.high[axis] + swept.reach[axis]};
        fractions = clip(fractions, swept.path.from[axis], swept.path.span()[axis], allowed);
    }
    return fractions;
}

Interval clip(Interval fractions, double start, double change, const Interval& allowed)
{
    if (change == 0.0) {
        return allowed.contains(start) ? fractions : Interval{};
    }

    const double enter = ((change > 0.0 ? allowed.low : allowed.high) - start) / change;
    const double leave = ((change > 0.0 ? allowed.high : allowed.low) - start) / change;
    return {std::max(fractions.low, enter), std::min(fractions.high, leave)};
}

}  // namespace fellwalk
