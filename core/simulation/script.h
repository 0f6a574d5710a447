#pragma once

#include "core/motion/input.h"

#include <cstddef>
#include <vector>

namespace fellwalk {

class Simulation;

struct ScriptStep {
    double seconds = 0.0;
    Input input;
};

using Script = std::vector<ScriptStep>;

/// Feeds a script to a simulation, frame by frame. Where it ends does not depend on the frames' lengths.
class ScriptPlayer {
public:
    explicit ScriptPlayer(Script script);

    [[nodiscard]] double duration() const { return m_duration; }
    [[nodiscard]] double time() const { return m_time; }
    [[nodiscard]] bool isFinished() const { return m_time >= m_duration; }

    /// Plays on to `time`, in seconds from the script's start, or to its end. This is one frame.
    void playTo(double time, Simulation& simulation);

private:
    Script m_script;
    double m_duration = 0.0;
    double m_time = 0.0;
    std::size_t m_step = 0;
    double m_stepStart = 0.0;
};

}  // namespace fellwalk
