#pragma once

#include "tests/io/fixtures.h"

namespace fellwalk::testing {

/// The message of the FileError that `action` throws, without the folder. Empty if it throws none.
template <typename Action>
QString refusalOf(const Action& action)
{
    try {
        action();
    } catch (const FileError& error) {
        const QString message = QString::fromUtf8(error.what());
        return message.mid(message.left(message.indexOf(": ")).lastIndexOf('/') + 1);
    }
    return {};
}

}  // namespace fellwalk::testing

#define VERIFY_STARTS(text, start)                            \
    do {                                                      \
        const QString whole = (text);                         \
        QVERIFY2(whole.startsWith(start), qPrintable(whole)); \
    } while (false)
