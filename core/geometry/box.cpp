#include "core/geometry/box.h"

#include <algorithm>

namespace fellwalk {

SlabTest::SlabTest(const SweptBox& swept)
{
    constexpr double rounding = 1e-14;
    const glm::dvec3 reach = swept.reach + rounding * (glm::abs(swept.path.from) + glm::abs(swept.path.to) + 1.0);
    m_front = swept.path.from + reach;
    m_back = swept.path.from - reach;

    // A huge slope stands in for the infinite one of an axis with no motion, which would make NaNs.
    const glm::dvec3 span = swept.path.span();
    for (int axis = 0; axis < 3; ++axis) {
        m_perUnit[axis] = glm::abs(span[axis]) > 1e-100 ? 1.0 / span[axis] : 1e100;
    }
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
