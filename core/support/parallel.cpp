#include "core/support/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#ifdef __SANITIZE_THREAD__
#include <atomic>
#include <future>
#endif

namespace fellwalk {

#ifdef __SANITIZE_THREAD__

// TSan cannot see how the system's TBB hands work over, and would report every task as a race with its caller.
void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> task)
{
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
                task(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::future<void> other = std::async(count > 1 ? std::launch::async : std::launch::deferred, work);
    work();
    other.get();
}

#else

namespace {

/// Some of Qt's routines leave the upper halves of the AVX registers in use, and a new thread inherits that. Until they
/// are cleared, an Intel processor can take four times as long over floating-point code that was built without AVX.
void clearWideRegisters()
{
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__AVX__)
    if (__builtin_cpu_supports("avx")) {
        asm volatile("vzeroupper");
    }
#endif
}

}  // namespace

void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> task)
{
    clearWideRegisters();
    if (count == 1) {
        task(0);
        return;
    }

    // Isolated, so that a caller that waits here never takes up another job's tasks, which may be long or want its
    // lock.
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner(), context);
    });
}

#endif

void parallelForRuns(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> task)
{
    const std::size_t runs = (count + grain - 1) / grain;
    parallelFor(runs, [&](std::size_t run) { task(run * grain, std::min(count, (run + 1) * grain)); });
}

}  // namespace fellwalk
