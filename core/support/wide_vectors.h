#pragma once

/// Marks a function whose loops are worth compiling a second time, for processors with AVX2. The two give the same
/// results, since neither fuses or reorders an operation. TSan is not ready when the loader chooses between them.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FELLWALK_WIDE_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define FELLWALK_WIDE_VECTORS
#endif
