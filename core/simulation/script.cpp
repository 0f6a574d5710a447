#include "core/simulation/script.h"

#include "core/simulation/simulation.h"

#include <algorithm>
#include <utility>

namespace fellwalk {

ScriptPlayer::ScriptPlayer(Script script) : m_script(std::move(script))
{
    for (const ScriptStep& step : m_script) {
        m_duration += step.seconds;
    }
}

void ScriptPlayer::playTo(double time, Simulation& simulation)
{
    Script frame;
    while (m_step < m_script.size() && m_time < time) {
        const ScriptStep& step = m_script[m_step];
        const double stepEnd = m_stepStart + step.seconds;
        const double until = std::min(time, stepEnd);
        frame.push_back({until - m_time, step.input});

        m_time = until;
        if (until == stepEnd) {
            m_stepStart = stepEnd;
            ++m_step;
        }
    }
    simulation.advance(frame);
}

}  // namespace fellwalk
