#include "core/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace fellwalk {

void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> task)
{
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;

    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                task(index);
            }
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
            next = count;
        }
    };

    static const std::size_t cores = std::thread::hardware_concurrency();
    std::vector<std::thread> threads;
    try {
        while (threads.size() + 1 < std::min(cores, count)) {
            threads.emplace_back(work);
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that did start do it all
    }

    work();
    for (std::thread& thread : threads) {
        thread.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallelForRuns(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> task)
{
    const std::size_t runs = (count + grain - 1) / grain;
    parallelFor(runs, [&](std::size_t run) { task(run * grain, std::min(count, (run + 1) * grain)); });
}

}  // namespace fellwalk
