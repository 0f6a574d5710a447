#include "app/interruption.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <iostream>

namespace fellwalk {
namespace {

constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP};

// Back to the start of the line, and clear it.
constexpr std::string_view freshLine = "\r\x1b[K";

std::atomic<int> caughtSignal = 0;

void noteInterruption(int number)
{
    caughtSignal = number;
}

/// A signal that is ignored, as under nohup, stays so.
void handleEndingSignals(void (*handler)(int))
{
    for (const int number : endingSignals) {
        if (std::signal(number, handler) == SIG_IGN) {
            std::signal(number, SIG_IGN);
        }
    }
}

}  // namespace

Interruption::Interruption()
{
    m_progress.isCancelled = [] { return caughtSignal != 0; };
    if (isatty(STDERR_FILENO) != 0) {
        m_progress.onReport = [](std::string_view stage, double share) {
            std::cerr << freshLine << stage << ": " << static_cast<int>(100.0 * share) << '%' << std::flush;
        };
    }
    handleEndingSignals(noteInterruption);
}

Interruption::~Interruption()
{
    if (m_progress.onReport) {
        std::cerr << freshLine << std::flush;
    }
    handleEndingSignals(SIG_DFL);
    if (caughtSignal != 0) {
        std::raise(caughtSignal);
    }
}

}  // namespace fellwalk
