#include "core/terrain/sample_windows.h"

#include "core/support/parallel.h"

#include <atomic>

namespace fellwalk {

std::vector<SampleWindow> windowsOver(const SampleWindow& whole, const glm::ivec2& count)
{
    std::vector<SampleWindow> windows;
    for (int row = 0; row < whole.count.y; row += count.y) {
        for (int column = 0; column < whole.count.x; column += count.x) {
            const glm::ivec2 within(column, row);
            windows.push_back({whole.first + within, glm::min(count, whole.count - within)});
        }
    }
    return windows;
}

void forEachSquare(const glm::ivec2& size, int side, std::string_view stage, const Progress& progress,
                   FunctionRef<void(const SampleWindow&)> task)
{
    const std::vector<SampleWindow> squares = windowsOver({{0, 0}, size}, glm::ivec2(side));
    std::atomic<std::size_t> begun = 0;
    parallelFor(squares.size(), [&](std::size_t index) {
        progress.report(stage, static_cast<double>(begun++) / static_cast<double>(squares.size()));
        task(squares[index]);
    });
}

}  // namespace fellwalk
