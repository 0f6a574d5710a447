#include "render/retouch.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace fellwalk;

namespace {

template <typename GreyAt>
Image pictureOf(int width, int height, GreyAt greyAt)
{
    Image picture{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            picture.pixels.emplace_back(glm::dvec3(std::round(greyAt(x, y))), 255);
        }
    }
    return picture;
}

/// The most that any channel differs, away from a margin.
int largestDifference(const Image& a, const Image& b, int margin)
{
    int largest = 0;
    for (int y = margin; y < a.height - margin; ++y) {
        for (int x = margin; x < a.width - margin; ++x) {
            const int pixel = y * a.width + x;
            const glm::ivec4 apart = glm::abs(glm::ivec4(a.pixels.at(pixel)) - glm::ivec4(b.pixels.at(pixel)));
            largest = std::max({largest, apart.x, apart.y, apart.z, apart.w});
        }
    }
    return largest;
}

}  // namespace

class RetouchTest : public QObject {
    Q_OBJECT

private slots:
    void aSteppedEdgeGetsItsTrueCoverage_data()
    {
        QTest::addColumn<double>("slope");
        QTest::addColumn<bool>("isUpright");
        QTest::newRow("rising") << 0.125 << false;
        QTest::newRow("falling") << -0.1 << false;
        QTest::newRow("upright") << 0.125 << true;
    }

    void aSteppedEdgeGetsItsTrueCoverage()
    {
        QFETCH(double, slope);
        QFETCH(bool, isUpright);
        const auto overEdge = [&](int x, int y) {
            return (isUpright ? x : y) - 40.0 - slope * ((isUpright ? y : x) - 39.5);
        };
        const Image covered =
            pictureOf(80, 80, [&](int x, int y) { return 200.0 * std::clamp(overEdge(x, y) + 0.5, 0.0, 1.0); });
        Image stepped = pictureOf(80, 80, [&](int x, int y) { return overEdge(x, y) > 0.0 ? 200.0 : 0.0; });

        QVERIFY(largestDifference(stepped, covered, 12) > 80);
        smoothEdges(stepped);
        QVERIFY(largestDifference(stepped, covered, 12) <= 2);
    }

    void straightEdgesAndFaintGrainAreLeftAlone()
    {
        for (const glm::ivec2 size : {glm::ivec2(1, 1), {1, 9}, {9, 1}, {2, 2}, {31, 17}}) {
            const Image before = pictureOf(size.x, size.y, [](int x, int y) {
                return (x < 9 ? 0 : 90) + (y < 5 ? 0 : 90) + (x * 7 + y * y) % 15;
            });
            Image after = before;
            smoothEdges(after);
            QCOMPARE(largestDifference(before, after, 0), 0);
        }
    }

    void aStretchedRampIsStillARamp()
    {
        const auto rampAt = [](int width, int height) {
            return pictureOf(width, height,
                             [&](int x, int y) { return 150.0 * (x + 0.5) / width + 100.0 * (y + 0.5) / height; });
        };
        const Image expected = rampAt(53, 131);
        Image stretched = pictureOf(53, 131, [](int, int) { return 0.0; });
        stretch(rampAt(20, 50), stretched);
        QVERIFY(largestDifference(stretched, expected, 2) <= 2);
        QCOMPARE(stretched.pixels.back(), rampAt(20, 50).pixels.back());
    }
};

QTEST_APPLESS_MAIN(RetouchTest)
#include "retouch_test.moc"
