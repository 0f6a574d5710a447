#include "core/geometry/section.h"
#include "core/query/sweep.h"
#include "core/support/parallel.h"
#include "core/support/progress.h"
#include "core/support/text.h"
#include "tests/support/checks.h"
#include "tests/support/oracle.h"

#include <atomic>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

const Box unitBox = Box::around({}, glm::dvec3(1));

Triangle anyTriangle(Random& random)
{
    Triangle triangle{{random.in(unitBox), random.in(unitBox), random.in(unitBox)}};
    if (random.chance(0.1)) {
        triangle.corners[2] = triangle[random.chance(0.5) ? 0 : 1];
    }
    return triangle;
}

}  // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void orientationHasTheExactSign()
    {
        // Points a few units in the last place off the line y = x, where plain doubles often get the side wrong.
        for (int i = 0; i < 64; ++i) {
            for (int j = 0; j < 64; ++j) {
                const glm::dvec2 point(0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53);
                QCOMPARE(glm::sign(orientation(point, {12, 12}, {24, 24})), glm::sign(1.0 * (j - i)));
                QCOMPARE(glm::sign(orientation({12, 12}, {24, 24}, point)), glm::sign(1.0 * (j - i)));
            }
        }
    }

    void weightsGiveThePointBackForEitherWinding()
    {
        const Triangle triangle{{{{0, 0, 10}, {4, 0, 20}, {0, 2, 30}}}};
        VERIFY_NEAR(*weightsIfCovered(triangle, {1, 1}), Weights(0.25, 0.25, 0.5), 1e-15);
        VERIFY_NEAR(*weightsIfCovered({{triangle[0], triangle[2], triangle[1]}}, {1, 1}), Weights(0.25, 0.5, 0.25),
                    1e-15);
        QVERIFY(weightsIfCovered(triangle, {2, 1}));
        QVERIFY(!weightsIfCovered(triangle, {2, 1 + 1e-15}));
        QVERIFY(!weightsIfCovered(wall({0, 0}, {2, 2}, 0, 1)[0], {1, 1}));
    }

    void closestPointAgreesWithBruteForce()
    {
        Random random(seed());
        for (int trial = 0; trial < 5000; ++trial) {
            const Triangle triangle = anyTriangle(random);
            const glm::dvec3 point = 2.0 * random.in(unitBox);
            VERIFY_NEAR(glm::distance(closestPoint(triangle, point), point), oracle::distance(triangle, point), 1e-9);
        }
    }

    void noRaySlipsBetweenNeighbours()
    {
        Random random(seed());
        for (int trial = 0; trial < 5000; ++trial) {
            const glm::dvec3 a = random.in({{-1, -0.1, -0.1}, {-0.9, 0.1, 0.1}});
            const glm::dvec3 b = random.in({{0.9, -0.1, -0.1}, {1, 0.1, 0.1}});
            const glm::dvec3 onEdge = glm::mix(a, b, random.between(0.1, 0.9));
            const glm::dvec3 way = random.in({{-1, -1, 3}, {1, 1, 4}});
            const Segment ray{onEdge + way, onEdge - way};
            QVERIFY(intersect({{a, b, {0, 1, 0}}}, ray) || intersect({{b, a, {0, -1, 0}}}, ray));
        }
    }

    void sweepAgreesWithBruteForce()
    {
        Random random(seed());
        int hits = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            const Triangle triangle = anyTriangle(random);
            const Sphere sphere{3.0 * random.direction(), random.between(0.01, 1)};
            const glm::dvec3 move =
                (random.in(unitBox)-sphere.centre) * (random.chance(0.2) ? 1e5 : random.between(0.5, 2));

            const std::optional<SphereHit> hit = sweepSphere(triangle, sphere, move);
            const glm::dvec3 end = sphere.centre + (hit ? hit->fraction : 1.0) * move;
            QVERIFY(oracle::distance(Soup{triangle}, Segment{sphere.centre, end}) > sphere.radius - 1e-6);
            if (hit) {
                ++hits;
                VERIFY_NEAR(oracle::distance(triangle, end), sphere.radius, 1e-6);
                VERIFY_NEAR(hit->point + sphere.radius * hit->normal, end, 1e-6);
            }
        }
        QVERIFY(hits > 500);
    }

    void overlappingSphereMayLeaveButNotSinkFarther()
    {
        const Triangle ground = slab(-9, 9, -9, 9, 0)[0];
        const Sphere sunk{{1, -1, 0.3}, 0.5};
        QVERIFY(!sweepSphere(ground, sunk, {1, 0, 0.01}));
        QCOMPARE(sweepSphere(ground, sunk, {1, 0, -0.01})->fraction, 0.0);
    }

    void sectionRunsFromEntryToExit()
    {
        const Triangle triangle{{{{0, 0, 0}, {4, 0, 8}, {0, 4, 4}}}};
        const Section cut = *section(triangle, {{-1, 1}, {1, 0}});
        VERIFY_NEAR(glm::dvec2(cut.entry.distance, cut.entry.height), glm::dvec2(1, 1), 1e-12);
        VERIFY_NEAR(glm::dvec2(cut.exit.distance, cut.exit.height), glm::dvec2(4, 7), 1e-12);
        QCOMPARE(cut.entrySide, 2);
        QCOMPARE(section(triangle, {{0, 0}, {1, 0}})->length(), 4.0);
        QVERIFY(!section(triangle, {{0, 4}, {1, 0}}));
    }

    void numbersKeepEveryDigitAndReadPlainly()
    {
        QCOMPARE(formatNumber(500000), "500000");
        QCOMPARE(formatNumber(-0.0), "0");
        QCOMPARE(formatRounded(2.50049, 3), "2.5");
        QCOMPARE(formatCount(3000000), "3,000,000");
        QVERIFY(!parseNumber("1,5") && !parseNumber("nan") && !parseNumber("") && !parseNumber("+-1"));

        Random random(seed());
        for (int trial = 0; trial < 2000; ++trial) {
            const double value = random.between(-1, 1) * std::pow(10, random.between(-25, 25));
            QVERIFY(parseNumber(formatNumber(value)) == value);
        }
    }

    void parallelWorkIsDoneOnceAndItsFailureIsThrown()
    {
        std::atomic<std::size_t> sum = 0;
        parallelForRuns(1001, 64,
                        [&](std::size_t begin, std::size_t end) { sum += (end - begin) * (begin + end - 1) / 2; });
        QCOMPARE(sum.load(), 500500U);
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(9, [](std::size_t) { throw Cancelled(); }));
    }
};

QTEST_APPLESS_MAIN(GeometryTest)
#include "geometry_test.moc"
