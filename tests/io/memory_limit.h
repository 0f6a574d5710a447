#pragma once

#include <QFile>
#include <QTest>

#include <sys/resource.h>

namespace fellwalk::testing {

/// While it lives, this process can take only `spareBytes` more, and a child only as much in all.
class MemoryLimit {
public:
    explicit MemoryLimit(rlim_t spareBytes)
    {
        QFile status("/proc/self/status");
        const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
        const rlim_t kilobytes = text.mid(text.indexOf("VmData:")).simplified().split(' ').value(1).toULongLong();

        getrlimit(RLIMIT_DATA, &m_before);
        const rlimit lowered{1024 * kilobytes + spareBytes, m_before.rlim_max};
        setrlimit(RLIMIT_DATA, &lowered);
    }

    ~MemoryLimit() { setrlimit(RLIMIT_DATA, &m_before); }
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;

private:
    rlimit m_before{};
};

}  // namespace fellwalk::testing

#if defined(FELLWALK_SANITIZED)
#define SKIP_UNDER_SANITIZER() QSKIP("A sanitizer ends the process when memory runs out.")
#else
#define SKIP_UNDER_SANITIZER() static_cast<void>(0)
#endif
