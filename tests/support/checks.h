#pragma once

#include "tests/support/terrains.h"

#include <QTest>

namespace fellwalk::testing {

inline QString shown(double value)
{
    return QString::number(value, 'g', 14);
}

template <int Size>
QString shown(const glm::vec<Size, double>& vector)
{
    QStringList parts;
    for (int axis = 0; axis < Size; ++axis) {
        parts << shown(vector[axis]);
    }
    return parts.join(", ");
}

/// A data table with one row for each sample terrain, in a column called "name".
inline void addSampleTerrains()
{
    QTest::addColumn<QString>("name");
    for (const std::string& name : sampleNames) {
        QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }
}

inline TerrainPtr fetchSampleTerrain()
{
    QFETCH(QString, name);
    return sampleTerrain(name.toStdString(), seed());
}

/// Empty if they are near enough.
template <typename Value>
QString mismatch(const Value& actual, const std::type_identity_t<Value>& expected, double tolerance)
{
    return glm::length(actual - expected) <= tolerance ? QString() : shown(actual) + " is not " + shown(expected);
}

}  // namespace fellwalk::testing

/// For numbers and for vectors.
#define VERIFY_NEAR(...)                                                \
    do {                                                                \
        const QString fault = fellwalk::testing::mismatch(__VA_ARGS__); \
        QVERIFY2(fault.isEmpty(), qPrintable(fault));                   \
    } while (false)
