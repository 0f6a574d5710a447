#include "core/lod/relief.h"
#include "core/lod/sun_depths.h"
#include "core/lod/terrain_detail.h"
#include "tests/lod/terrains.h"

#include <QTest>

#include <cmath>

using namespace fellwalk;

namespace {

/// One face that is turned to the sky, as the ground's are, and spans the hollows.
void addRoof(Terrain& terrain)
{
    const IndexedTriangles mesh = *terrain.surface->indexedTriangles();
    std::vector vertices(mesh.vertices.begin(), mesh.vertices.end());
    std::vector faces(mesh.faces.begin(), mesh.faces.end());
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const Box bounds = terrain.surface->bounds();
    const double level = bounds.centre().z;
    vertices.insert(vertices.end(),
                    {{plan(bounds.low), level}, {bounds.high.x, bounds.low.y, level}, {plan(bounds.high), level}});
    faces.push_back({first, first + 1, first + 2});
    terrain.surface = std::make_shared<HalfEdgeMesh>(std::move(vertices), std::move(faces));
}

}  // namespace

class ShadingTest : public QObject {
    Q_OBJECT

private slots:
    void reliefHoldsTheTrueNormalOnATurnedGrid()
    {
        const GridLayout layout{{0.0, 0.0}, {1.6, 1.2, -1.8, 2.4}};
        const auto plane = gridOf({300, 300}, layout, [&](int column, int row) {
            return glm::dot(layout.toLocal({column, row}), {0.03, -0.04});
        });
        const Relief relief = reliefOf(*plane->grid(), {0, 0, 2}, 1.0F, nullptr);
        const glm::dvec2 texel(relief.texels[relief.texels.size() / 2]);
        const glm::dvec2 tilt = (texel - 128.0) / 127.0 * static_cast<double>(relief.normalScale);
        QVERIFY(glm::distance(tilt, plan(glm::normalize(glm::dvec3(-0.03, 0.04, 1.0)))) < 1e-3);
    }

    void aCrestStandsOutAsMuchOnAMarshAsOnAnAlp()
    {
        for (const double gradient : {0.01, 1.0}) {
            const auto ridge = gridOf({65, 65}, {}, [&](int column, int) { return -gradient * std::abs(column - 32); });
            const float ruggedness = ruggednessOf(*ridge->grid());
            QVERIFY(std::abs(ruggedness / gradient - 1.0) < 1e-3);

            // The crest is 1.75 cells' rise above its ring.
            const Relief relief = reliefOf(*ridge->grid(), {}, ruggedness, nullptr);
            QCOMPARE(int{relief.texels[20 * GridTile::texelsAcross + 32].w}, 128 + qRound(127 * 1.75 / 2.75));
        }
    }

    void hillShadowsAgreeWithRaysToTheSun_data()
    {
        QTest::addColumn<double>("azimuth");
        for (const double azimuth : {0.0, 70.0, 135.0, 200.0, 290.0}) {
            QTest::addRow("%g degrees", azimuth) << azimuth;
        }
    }

    void hillShadowsAgreeWithRaysToTheSun()
    {
        QFETCH(double, azimuth);
        const auto terrain = gridOf({120, 90}, {{0.0, 0.0}, {1.6, 1.2, -1.8, 2.4}}, [](int column, int row) {
            return 20.0 * std::sin(column / 9.0) * std::sin(row / 7.0);
        });
        const glm::dvec3 sun = Pose{{}, orientationOf({azimuth, 15.0})}.forward();
        const HillShadows shadows(*terrain->grid(), sun);

        int shaded = 0;
        int wrong = 0;
        forEachSample(*terrain->grid(), [&](const glm::ivec2& sample, const glm::dvec3& point) {
            const bool isShaded =
                terrain->surface->raycast({point + glm::dvec3(0, 0, 0.01), point + 1e3 * sun}).has_value();
            shaded += isShaded ? 1 : 0;
            wrong += isShaded != (shadows.topAt(sample) > point.z) ? 1 : 0;
        });
        QVERIFY(shaded > 2000);
        QVERIFY2(wrong < shaded / 15, qPrintable(QString("%1 of %2").arg(wrong).arg(shaded)));
    }

    void sunDepthsAgreeWithRaysToTheSun_data()
    {
        QTest::addColumn<double>("azimuth");
        QTest::addColumn<Joining>("joining");
        QTest::addColumn<bool>("hasRoof");
        for (const double azimuth : {0.0, 70.0, 135.0, 200.0, 290.0}) {
            QTest::addRow("one sheet, %g degrees", azimuth) << azimuth << Joining::Indexed << false;
            QTest::addRow("mis-wound, %g degrees", azimuth) << azimuth << Joining::MisWound << false;
            QTest::addRow("roofed, %g degrees", azimuth) << azimuth << Joining::Indexed << true;
        }
    }

    void sunDepthsAgreeWithRaysToTheSun()
    {
        QFETCH(double, azimuth);
        QFETCH(Joining, joining);
        QFETCH(bool, hasRoof);
        const auto terrain = meshOf(*hillsOf({60, 50}, {{5e5, 5e6}, glm::dmat2(2.0)}), joining);
        if (hasRoof) {
            addRoof(*terrain);
        }
        const HalfEdgeMesh& mesh = *terrain->mesh();
        const glm::dvec3 sun = Pose{{}, orientationOf({azimuth, 8.0})}.forward();
        const std::shared_ptr<TerrainDetail> detail = buildDetail(terrain);
        const SunDepths map = sunDepthsOf(*detail->chunks(), detail->vertices(), mesh.bounds(), sun);

        int shaded = 0;
        int wrong = 0;
        for (const glm::dvec3& vertex : mesh.vertices()) {
            const glm::dvec3 point = vertex + glm::dvec3(0.0, 0.0, map.texelSize);
            const glm::dvec3 onMap = (map.toClip * (point - mesh.bounds().centre()) + 1.0) / 2.0;
            const glm::vec<2, std::size_t> texel(plan(onMap) * double{SunDepths::side});
            const bool isShaded = mesh.raycast({point, point + 1e3 * sun}).has_value();
            shaded += isShaded ? 1 : 0;
            wrong += isShaded != (map.depths.at(texel.y * SunDepths::side + texel.x) / 65535.0 < onMap.z) ? 1 : 0;
        }
        QVERIFY(shaded > 300);
        QVERIFY2(wrong < shaded / 30, qPrintable(QString("%1 of %2").arg(wrong).arg(shaded)));
    }
};

QTEST_APPLESS_MAIN(ShadingTest)
#include "shading_test.moc"
