#include "core/io/open/open_scene.h"
#include "core/io/open/same_place.h"
#include "tests/documents/refusal.h"
#include "tests/support/terrains.h"

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

// Flat, but for high ground in the south-east corner.
constexpr auto smallGrid = "ncols 3\nnrows 3\nxllcenter 0\nyllcenter 0\ncellsize 100\n10 10 10\n10 10 10\n10 10 90\n";

/// Level ground, 2 km each way from `corner`.
Terrain squareAt(const MapPoint& corner, const std::string& crs = {})
{
    Terrain terrain = *gridTerrain(3, 3, [](int /*column*/, int /*row*/) { return 50.0; });
    terrain.frame.origin = corner;
    terrain.frame.metresPerUnit = glm::dvec2(1e-3);
    terrain.frame.crs = crs;
    return terrain;
}

/// A transverse Mercator on WGS 84 about 9°E, as WKT.
std::string mercatorWithFalseEasting(int metres)
{
    return R"(PROJCS["Test",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)"
           R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],)"
           R"(PARAMETER["central_meridian",9],PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",)" +
           std::to_string(metres) + R"(],UNIT["metre",1]])";
}

Scene sceneAt(const MapPoint& point)
{
    Scene scene;
    scene.settings.placement.at = Spot{point, 49.0};
    scene.viewpoints = {{"Here", Mode::Walk, scene.settings.placement}};
    scene.routes = {{"Flight", {{{point, 120.0}}}, true}};
    scene.viewshed = Observer{{point, {}}, 2.0};
    return scene;
}

}  // namespace

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void importChoicesOfAnotherFileAreLeftBehind()
    {
        const Folder folder;
        Settings last;
        last.eyeHeight = 3.0;
        last.import.heightUnit = HeightUnit::Feet;
        last.import.drape = "other.png";

        const OpenedScene opened = openScene(requestFor(folder.write("a.asc", smallGrid), {{"fov", "40"}}, last));
        QVERIFY(opened.scene.settings.import == ImportChoices());
        QVERIFY(opened.scene.settings.eyeHeight == 3.0 && opened.scene.settings.fov == 40.0);
        QCOMPARE(opened.world->surface()->bounds().high.z, 90.0);
    }

    void sceneOpensWithItsOwnSettingsUnderTheFlags()
    {
        const Folder folder;
        const auto grid = std::filesystem::canonical(folder.write("a.asc", smallGrid));
        const auto path = folder.write("a.fellwalk", R"({"version": 1, "terrain": {"file": "a.asc"},
            "settings": {"height-unit": "ft", "fov": 30, "quality": "high"}})");
        Settings defaults;
        defaults.eyeHeight = 3.0;

        const OpenedScene opened = openScene(requestFor(path, {{"fov", "40"}}, defaults));
        const Settings& settings = opened.scene.settings;
        QVERIFY(settings.fov == 40.0 && settings.eyeHeight == 1.7 && settings.quality == Quality::High);
        VERIFY_NEAR(opened.world->surface()->bounds().high.z, 27.432, 1e-4);
        QCOMPARE(opened.name(), toUtf8(path));
        QVERIFY(std::ranges::count(opened.inputs(), grid) > 0 && std::ranges::count(opened.inputs(), path) == 1);

        QCOMPARE(opened.sceneDigest, digestOf(path));
        folder.write("a.fellwalk", "{}");
        QVERIFY(opened.sceneDigest != digestOf(path));
    }

    void bestViewIsFacedOnlyWithNoPositionAndNoHeading()
    {
        const Folder folder;
        const auto grid = folder.write("a.asc", smallGrid);
        const auto headingWith = [&](const SettingValues& flags, DefaultHeading heading) {
            return startSimulation(openScene(requestFor(grid, flags)), heading).readout().attitude.heading;
        };
        const double best = headingWith({}, DefaultHeading::BestView);
        QVERIFY(std::abs(best - 135.0) <= 30.0);
        QCOMPARE(headingWith({}, DefaultHeading::North), 0.0);
        QCOMPARE(headingWith({{"at", "100,100"}}, DefaultHeading::BestView), 0.0);
        VERIFY_NEAR(headingWith({{"heading", "270"}}, DefaultHeading::BestView), 270.0, 1e-9);
        VERIFY_STARTS(refusalOf([&] { return headingWith({{"at", "900,0"}}, DefaultHeading::North); }),
                      "a.asc: There is no ground at 900,0");
    }

    void workIsTransferredToTheSamePlaceOnly()
    {
        const Scene scene = sceneAt({1100, 1100});
        const Terrain from = squareAt({1000, 1000});
        const std::optional<Scene> kept = transferredScene(scene, from, squareAt({1500, 1500}));
        QVERIFY(kept && kept->routes == scene.routes);
        QVERIFY(!transferredScene(scene, from, squareAt({3500, 1000})));

        Terrain inDegrees = from;
        inDegrees.frame.isInDegrees = true;
        QVERIFY(!transferredScene(scene, from, inDegrees));
    }

    void workIsTransferredIntoAnotherCrs()
    {
        Scene scene = sceneAt({500100, 5000200});
        scene.routes[0].home = {500100, 5000200};
        const Terrain from = squareAt({500000, 5000000}, mercatorWithFalseEasting(500000));
        QVERIFY(!transferredScene(scene, from, squareAt({500000, 5000000}, mercatorWithFalseEasting(200000))));

        const Scene kept =
            transferredScene(scene, from, squareAt({200000, 5000000}, mercatorWithFalseEasting(200000))).value();
        for (const MapPoint& point :
             {kept.settings.placement.at->point, kept.viewpoints[0].placement.at->point,
              kept.routes[0].tracks[0][0].point, kept.routes[0].home.value(), kept.viewshed->at.point}) {
            VERIFY_NEAR(point.x, 200100.0, 1e-3);
            VERIFY_NEAR(point.y, 5000200.0, 1e-3);
        }
        QCOMPARE(kept.routes[0].tracks[0][0].z, 120.0);

        // The new ground is a metre above the old.
        QVERIFY(!kept.viewpoints[0].placement.at->ceiling);
    }
};

QTEST_GUILESS_MAIN(OpeningTest)
#include "opening_test.moc"
