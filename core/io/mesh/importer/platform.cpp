#include "core/io/mesh/importer/platform.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

// It needs windows.h first.
#include <psapi.h>
#else
#include <unistd.h>
#endif

#ifdef __APPLE__
#include <mach/mach.h>
#endif

#include <fstream>

namespace fellwalk::importer {

#ifdef _WIN32

std::FILE* takeOverStandardStreams()
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    std::FILE* reply = _fdopen(_dup(_fileno(stdout)), "wb");
    _dup2(_fileno(stderr), _fileno(stdout));
    return reply;
}

std::uint64_t residentBytes()
{
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
}

std::uint64_t physicalBytes()
{
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

#else

namespace {

std::uint64_t pageBytes()
{
    return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::FILE* takeOverStandardStreams()
{
    std::FILE* reply = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return reply;
}

std::uint64_t residentBytes()
{
#ifdef __APPLE__
    mach_task_basic_info info{};
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
    return info.resident_size;
#else
    std::uint64_t mappedPages = 0;
    std::uint64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * pageBytes();
#endif
}

std::uint64_t physicalBytes()
{
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * pageBytes();
}

#endif

}  // namespace fellwalk::importer
