#pragma once

#include <cstdint>
#include <cstdio>

// The little that the importer needs and the standard library lacks.

namespace fellwalk::importer {

/// Readies standard input for binary data, and returns a stream to what was standard output. From then on, whatever a
/// library prints goes to standard error, and cannot garble the reply.
[[nodiscard]] std::FILE* takeOverStandardStreams();

/// The memory that this process holds now.
[[nodiscard]] std::uint64_t residentBytes();

/// The memory that the machine has.
[[nodiscard]] std::uint64_t physicalBytes();

}  // namespace fellwalk::importer
