#include "core/analysis/viewshed.h"
#include "tests/lod/terrains.h"

#include <QTest>

using namespace fellwalk;

class ViewshedEdgeTest : public QObject {
    Q_OBJECT

private slots:
    void anEyeOffTheGridSeesWhatRaysDo_data()
    {
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("y");
        QTest::newRow("west") << -90.3 << 41.2;
        QTest::newRow("east") << 300.6 << 70.1;
        QTest::newRow("south") << 55.4 << -3.7;
        QTest::newRow("north-east") << 410.2 << 520.9;
    }

    void anEyeOffTheGridSeesWhatRaysDo()
    {
        QFETCH(double, x);
        QFETCH(double, y);
        const std::shared_ptr<Terrain> hills =
            gridOf({70, 60}, GridLayout::northUp({2.0, 2.0}),
                   [](int column, int row) { return 8.0 * std::sin(column / 4.0) + 7.0 * std::cos(row / 5.0); });
        ViewshedRequest request;
        request.eye = {x, y, 40.0};
        request.targetHeight = 0.5;
        request.drop = 0.0;
        Viewshed viewshed = computeViewshed(*hills, request);

        int seen = 0;
        int wrong = 0;
        forEachSample(*hills->grid(), [&](const glm::ivec2& sample, const glm::dvec3& ground) {
            const bool isClear = !hills->surface->raycast({request.eye, ground + glm::dvec3(0.0, 0.0, 0.5)});
            seen += isClear ? 1 : 0;
            wrong += isClear == (viewshed.at(sample) == Sight::Seen) ? 0 : 1;
        });
        QVERIFY(seen > 400 && seen < 3800);
        QVERIFY2(wrong < 21, qPrintable(QString("%1 of 4,200 samples").arg(wrong)));
    }
};

QTEST_APPLESS_MAIN(ViewshedEdgeTest)
#include "viewshed_edge_test.moc"
