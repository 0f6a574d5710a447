#pragma once

#include <cstdint>

// Threads that end the importer, with an ExitStatus, whatever assimp is doing at the time.

namespace fellwalk::importer {

/// Ends the process when its standard input closes, as it does when the parent ends in any way.
void endWithParent();

/// Ends the process when it uses more memory or processor time than its files can account for. It watches resident
/// memory, because a limit on address space is ignored by macOS and is far too small for a sanitizer.
void endWhenOverAllowance();

/// Raises the allowance to suit one more file.
void allowForFile(std::uint64_t bytes);

}  // namespace fellwalk::importer
