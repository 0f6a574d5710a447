#pragma once

namespace fellwalk {

/// Runs the command that the arguments name, or else the window, and returns the exit status.
[[nodiscard]] int runProgram(int argc, char** argv);

}  // namespace fellwalk
