#include "core/lod/mesh_chunks.h"
#include "core/lod/occlusion_map.h"
#include "tests/lod/terrains.h"

#include <QTest>

#include <random>

using namespace fellwalk;

namespace {

constexpr glm::ivec2 pixels(101, 67);

/// Sky over a far ridge, with a near one before it.
float rangeAt(int column, int row)
{
    if (row < 25 + 10 * std::sin(column / 9.0)) {
        return 30.0F + 0.1F * static_cast<float>(column);
    }
    return row < 50 ? 120.0F : 0.0F;
}

OcclusionMap mapOf(const View& view)
{
    OcclusionMap map(view, pixels);
    for (int row = 0; row < pixels.y; ++row) {
        std::vector<float> ranges(pixels.x);
        for (int column = 0; column < pixels.x; ++column) {
            ranges[column] = rangeAt(column, row);
        }
        map.addRow(row, ranges);
    }
    return map;
}

bool someRayMeets(const View& view, const glm::dvec3& middle, double radius)
{
    const Pose& camera = view.camera();
    for (int index = 0; index < pixels.x * pixels.y; ++index) {
        const glm::ivec2 pixel(index % pixels.x, index / pixels.x);
        const glm::dvec2 ahead = view.windowLow() + (glm::dvec2(pixel) + 0.5) * view.pixelSize();
        const glm::dvec3 ray = glm::normalize(camera.forward() + ahead.x * camera.right() + ahead.y * camera.up());
        const double along = glm::dot(ray, middle);
        const double halfChord = std::sqrt(radius * radius - glm::dot(middle, middle) + along * along);
        const float range = rangeAt(pixel.x, pixel.y);
        if (along + halfChord > 0.0 && (range == 0.0F || along - halfChord < range)) {
            return true;
        }
    }
    return false;
}

bool isSheet(const std::shared_ptr<Terrain>& mesh)
{
    return cutIntoChunks(*mesh, Cut::Quick).isSheet;
}

}  // namespace

class OcclusionTest : public QObject {
    Q_OBJECT

private slots:
    void itHidesMostOfWhatNoPixelShowsAndNothingElse_data()
    {
        QTest::addColumn<bool>("isTile");
        QTest::newRow("whole") << false;
        QTest::newRow("tile") << true;
    }

    void itHidesMostOfWhatNoPixelShowsAndNothingElse()
    {
        QFETCH(bool, isTile);
        const Pose camera{{5.0, -3.0, 40.0}, orientationOf({70.0, -15.0})};
        const View view = isTile ? View(camera, 90.0, 2 * pixels, 1.0).cropped({120.0, 10.0}, pixels)
                                 : View(camera, 60.0, pixels, 1.0);
        const OcclusionMap map = mapOf(view);

        std::mt19937 random(3);
        std::uniform_real_distribution<double> share(0.0, 1.0);
        int seen = 0;
        int unseen = 0;
        int hidden = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            const glm::dvec2 across{1.4 * share(random) - 0.2, 1.4 * share(random) - 0.2};
            const glm::dvec2 ahead = glm::mix(view.windowLow(), view.windowHigh(), across);
            const glm::dvec3 ray = camera.forward() + ahead.x * camera.right() + ahead.y * camera.up();
            const glm::dvec3 middle = ray * (160.0 * share(random) - 5.0);
            const double radius = 0.5 + 4.0 * share(random);

            const bool isSeen = someRayMeets(view, middle, radius);
            QVERIFY(!isSeen || !map.hides(middle, radius));
            ++(isSeen ? seen : unseen);
            hidden += map.hides(middle, radius) ? 1 : 0;
        }
        QVERIFY(seen > 300 && unseen > 300);
        QVERIFY2(hidden > 0.65 * unseen, qPrintable(QString("%1 of %2").arg(hidden).arg(unseen)));
    }

    void onlyAWholeUpwardMeshIsASheet()
    {
        const std::shared_ptr<Terrain> hills = hillsOf({40, 30}, GridLayout::northUp({2.0, 2.0}));
        QVERIFY(isSheet(meshOf(*hills)));
        QVERIFY(isSheet(meshOf(*hills, Joining::Soup)));
        QVERIFY(!isSheet(meshOf(*hills, Joining::MisWound)));

        const auto withHole = [](int column, int row) { return column == 9 && row == 9 ? std::nan("") : 1.0; };
        QVERIFY(!isSheet(meshOf(*gridOf({40, 30}, {}, withHole))));
    }
};

QTEST_APPLESS_MAIN(OcclusionTest)
#include "occlusion_test.moc"
