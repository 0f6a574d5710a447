#pragma once

#include <exception>
#include <functional>
#include <string_view>

namespace fellwalk {

/// Thrown out of a long job that was asked to stop.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// A long job's line to whoever waits for it. Either function may be empty, and may be called from any thread.
struct Progress {
    std::function<void(std::string_view stage, double share)> onReport;
    std::function<bool()> isCancelled;

    /// Says that `share` (0 to 1) of `stage` is done. Throws Cancelled if the job should stop.
    void report(std::string_view stage, double share) const
    {
        if (isCancelled && isCancelled()) {
            throw Cancelled();
        }
        if (onReport) {
            onReport(stage, share);
        }
    }
};

}  // namespace fellwalk
