#include "core/io/geo/dataset.h"
#include "core/io/layers/feature_search.h"
#include "core/io/layers/layer_kinds.h"
#include "core/io/vector/roof.h"
#include "core/io/vector/vector_limits.h"
#include "tests/io/feature_files.h"
#include "tests/io/listener.h"
#include "tests/io/tiles.h"

#include <QtEndian>

#include <cpl_string.h>
#include <gdal_utils.h>

#include <numbers>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

void translate(const std::filesystem::path& from, const std::filesystem::path& to, const QString& options)
{
    const GdalMessages messages;
    CPLStringList words(CSLTokenizeString(qPrintable(options)));
    GDALVectorTranslateOptions* parsed = GDALVectorTranslateOptionsNew(words.List(), nullptr);
    GDALDatasetH source = GDALOpenEx(from.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr);
    GDALClose(GDALVectorTranslate(to.c_str(), nullptr, 1, &source, parsed, nullptr));
    GDALClose(source);
    GDALVectorTranslateOptionsFree(parsed);
}

/// By counting crossings.
bool isInside(const MapPolygon& polygon, const glm::dvec2& point)
{
    bool isIn = false;
    for (const MapPath& ring : polygon) {
        for (std::size_t end = 1; end < ring.size(); ++end) {
            const glm::dvec2 a = ring[end - 1];
            const glm::dvec2 b = ring[end];
            isIn ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
    }
    return isIn;
}

MapPath star(const glm::dvec2& centre, const Interval& radii, int corners, Random& random)
{
    MapPath ring;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        ring.push_back(centre + random.between(radii.low, radii.high) * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    if (random.chance(0.5)) {
        std::ranges::reverse(ring);
    }
    ring.push_back(ring.front());
    return ring;
}

QString faultInRoof(const MapPolygon& polygon, Random& random)
{
    const std::vector<MapTriangle> roof = triangulateRoof(polygon);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec2 point(random.between(-10, 10), random.between(-10, 10));
        const auto covers = [&](const MapTriangle& corners) {
            return isInside({{corners[0], corners[1], corners[2], corners[0]}}, point);
        };
        if (std::ranges::count_if(roof, covers) != (isInside(polygon, point) ? 1 : 0)) {
            return "it is wrong at " + shown(point);
        }
    }
    return {};
}

}  // namespace

class VectorLayersTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    TerrainPtr m_field = surveyedField();

    LayerSpec layerOf(const std::string& json, LayerPlacement placement = {}) const
    {
        return fileLayer(m_folder.write("site.geojson", json), std::move(placement));
    }

    std::filesystem::path trail() const
    {
        const std::string line = degreesOf(MapPath{{10.5, 20}, {60, 30}, {60, 80}});
        return m_folder.write("trail.geojson", collection({feature("LineString", line, R"("name": "Camí del Gall")")}));
    }

private slots:
    void everyFormatGivesTheSameLine_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("a.geojson") << "-f GeoJSON -t_srs EPSG:3857";
        QTest::newRow("a.shp") << R"(-f "ESRI Shapefile" -t_srs EPSG:32631 -lco ENCODING=UTF-8)";
        QTest::newRow("b.shp") << R"(-f "ESRI Shapefile" -lco ENCODING=CP1252)";
        QTest::newRow("a.gpkg") << "-f GPKG -t_srs EPSG:3035";
        QTest::newRow("a.kml") << "-f KML";
        QTest::newRow("a.kmz") << "-f LIBKML";
        QTest::newRow("a.gpx") << "-f GPX -lco FORCE_GPX_TRACK=YES";
    }

    void everyFormatGivesTheSameLine()
    {
        QFETCH(QString, options);
        const std::filesystem::path path = m_folder / QTest::currentDataTag();
        translate(trail(), path, options);

        const World world(m_field, {makeLayer(fileLayer(path), *m_field)});
        QCOMPARE(world.layers()[0].content->count(), 1U);
        QVERIFY(!world.hasSolidLayers());
        const Route route = routeAlong(world, {0, 0});
        QCOMPARE(route.name, "Camí del Gall");
        QCOMPARE(route.tracks.at(0).size(), 3U);
        VERIFY_NEAR(m_field->frame.toLocal(route.tracks[0][1].point), glm::dvec2(60, 30), 1e-2);
    }

    void zipOfShapefilesIsOneLayerUnlessItIsATileWithItsOutline()
    {
        translate(trail(), m_folder / "plain.shp", R"(-f "ESRI Shapefile" -t_srs EPSG:3035)");
        const std::filesystem::path zip = m_folder / "trails.zip";
        std::size_t trails = 0;
        for (const std::string name : {"data/north", "data/south"}) {
            for (const char* part : {".shp", ".shx", ".dbf", ".prj"}) {
                addToZip(zip, name + part, contentOf(m_folder / (std::string("plain") + part)));
            }
            const World world(m_field, {makeLayer(fileLayer(zip), *m_field)});
            QCOMPARE(world.layers()[0].content->count(), ++trails);
            const Route route = routeAlong(world, {0, trails - 1});
            VERIFY_NEAR(m_field->frame.toLocal(route.tracks.at(0).at(1).point), glm::dvec2(60, 30), 1e-2);
        }

        addToZip(zip, "data/lone.shp", contentOf(m_folder / "plain.shp"));
        VERIFY_HOLDS(failureOf(fileLayer(zip), *m_field), "lone.shp: its .shx file is missing");
        addToZip(zip, "heights.tif", std::string(10'000, ' '));
        QVERIFY(layerKindOf(zip) == nullptr);
    }

    void fileThatIsCutShortIsRefused_data() { everyFormatGivesTheSameLine_data(); }

    void fileThatIsCutShortIsRefused()
    {
        QFETCH(QString, options);
        const std::filesystem::path path = m_folder / (std::string("cut-") + QTest::currentDataTag());
        translate(trail(), path, options);
        std::filesystem::resize_file(path, std::filesystem::file_size(path) * 4 / 5);
        VERIFY_HOLDS(failureOf(fileLayer(path), *m_field), "cut short");
    }

    void textAsEditorsSaveItGivesTheSameLayer()
    {
        const QString text = QString::fromStdString(contentOf(trail()));
        const std::string wide = "\xFF\xFE" + std::string(reinterpret_cast<const char*>(text.utf16()), 2 * text.size());
        for (const std::string& bytes : {wide, "\xEF\xBB\xBF" + text.toStdString()}) {
            QCOMPARE(makeLayer(layerOf(bytes), *m_field).content->features()[0].name, "Camí del Gall");
        }
    }

    void lineLiesOnTheGroundAndBreaksAtVoids()
    {
        Terrain hilly = *gridTerrain(101, 101, [](int x, int y) { return x == 30 ? std::nan("") : hills(x, y); });
        hilly.frame = m_field->frame;
        const Layer layer = makeLayer(fileLayer(trail()), hilly);
        QCOMPARE(layer.content->lines().size(), 2U);
        for (const GroundLine& line : layer.content->lines()) {
            for (std::size_t end = 1; end < line.points.size(); ++end) {
                const glm::dvec3 middle = (line.points[end - 1] + line.points[end]) / 2.0;
                VERIFY_NEAR(hilly.surface->position(hilly.surface->topAt(plan(middle)).value()), middle, 1e-5);
            }
        }
    }

    void buildingHasACourtyardAndARoofOverItsLowestCorner()
    {
        const TerrainPtr slope = surveyedField(0.1);
        const std::string rings = "[" + degreesOf(square(20, 60)) + "," + degreesOf(square(35, 45)) + "]";
        const Layer layer =
            makeLayer(layerOf(collection({feature("Polygon", rings, R"("H": 12)")}), {.heightAttribute = "h"}), *slope);
        VERIFY_NEAR(topWith(layer, slope, {55, 25}), 114.0, 1e-4);
        VERIFY_NEAR(topWith(layer, slope, {40, 40}), 104.0, 1e-4);

        Simulation simulation(makeWorld(slope, {layer}), startAt(onField(40, 40).x, onField(40, 40).y));
        VERIFY_NEAR(play(simulation, {ahead(10)}).back().eye.position.y, 44.8, 0.2);
    }

    void wallsReachDownToADipBetweenTheCorners()
    {
        Terrain ditched = *gridTerrain(101, 101, [](int x, int) { return x == 40 ? 90.0 : 100.0; });
        ditched.frame = m_field->frame;
        const Layer layer = makeLayer(layerOf(collection({block(20, 60, "5")}), {.heightAttribute = "h"}), ditched);
        QVERIFY(World(std::make_shared<Terrain>(ditched), {layer}).surface()->raycast({{40, 10, 91}, {40, 30, 91}}));
    }

    void liftedFeaturesFloatAndABuildingGetsAnUnderside()
    {
        const std::string line = feature("LineString", degreesOf(MapPath{{70, 5}, {70, 9}}));
        const Layer layer = makeLayer(
            layerOf(collection({block(20, 60, "5"), peak({80, 80}, ""), line}), {.above = 7, .heightAttribute = "h"}),
            *m_field);
        VERIFY_NEAR(layer.content->lines().front().points.front().z, 107.0, 1e-6);
        VERIFY_NEAR(layer.content->markers().front().z, 107.0, 1e-6);
        VERIFY_NEAR(topWith(layer, m_field, {30, 40}), 112.0, 1e-6);

        const Segment upward{{30, 40, 101}, {30, 40, 120}};
        VERIFY_NEAR(upward.at(layer.solids()->raycast(upward).value().fraction).z, 107.0, 1e-6);
    }

    void footprintsWhoseHeightsAreNotUsedSaySo()
    {
        const std::string ring = "[" + degreesOf(MapPath{{10, 10}, {20, 10}, {20, 20}, {10, 10}}) + "]";
        LayerSpec spec = layerOf(collection({feature("Polygon", ring, R"("HEIGHT": 9)")}));
        const Layer outlines = makeLayer(spec, *m_field);
        QVERIFY(!outlines.solids());
        VERIFY_HOLDS(warningsOf(outlines), R"(set the layer's height to "HEIGHT")");

        spec.placement.heightAttribute = "HEIGHT";
        QVERIFY(makeLayer(spec, *m_field).remarks.warnings.empty());
        const LayerSpec field = layerOf(collection({feature("Polygon", ring, R"("crop": "barley")")}));
        QVERIFY(makeLayer(field, *m_field).remarks.warnings.empty());
    }

    void heightsAreReadAsTablesHaveThem()
    {
        LayerSpec spec =
            layerOf(collection({block(1, 9, R"("7,5")"), block(11, 19, R"("12 m")"), block(21, 29, R"("10 ft")"),
                                block(31, 39, "-9999"), block(41, 49, "null")}),
                    {.heightAttribute = "h"});
        const Layer layer = makeLayer(spec, *m_field);
        for (const auto& [place, roof] : {std::pair(5, 107.5), {15, 112}, {25, 103.048}, {35, 100}, {45, 100}}) {
            VERIFY_NEAR(topWith(layer, m_field, glm::dvec2(place)), roof, 1e-6);
        }
        QCOMPARE(layer.content->lines().size(), 2U);
        VERIFY_HOLDS(warningsOf(layer), "no height for 2 features");

        spec.placement.height = 4;
        VERIFY_NEAR(topWith(makeLayer(spec, *m_field), m_field, {45, 45}), 104.0, 1e-6);
        spec.placement.heightAttribute = "levels";
        VERIFY_HOLDS(failureOf(spec, *m_field), R"(It has "h".)");
    }

    void roofCoversItsPolygonAndNoMore()
    {
        Random random(seed());
        for (int trial = 0; trial < 100; ++trial) {
            MapPolygon polygon{star({0, 0}, {6, 10}, trial % 4 == 0 ? 4 : 8 + trial, random)};
            for (int hole = 0; hole < trial % 4; ++hole) {
                polygon.push_back(star({3 * hole - 3, 0}, {0.5, 1.4}, 3 + trial % 5, random));
            }
            QCOMPARE(faultInRoof(polygon, random), "");
        }

        const MapPath bowTie{{-9, -9}, {9, 9}, {9, -9}, {-9, 9}, {-9, -9}};
        const MapPath touching{{-9, -9}, {0, -3}, {-3, 0}, {-9, -9}};
        QCOMPARE(faultInRoof({bowTie}, random), "");
        QCOMPARE(faultInRoof({square(-9, 9), touching, square(1, 3), square(3, 5)}, random), "");
    }

    void shapeStandsAtEachPoint()
    {
        const std::string json = collection({peak({20, 20}, R"("h": 40)"), peak({70, 70}, R"("h": 25)")});
        const Layer layer = makeLayer(layerOf(json, {.shape = BuiltInShape::Mast, .heightAttribute = "h"}), *m_field);
        VERIFY_NEAR(topWith(layer, m_field, {20, 20}), 140.0, 1e-6);
        VERIFY_NEAR(layer.content->objects()[1].tip, glm::dvec3(70, 70, 125), 1e-6);
    }

    void featuresAreFoundByNameWhateverTheCaseAndAccents()
    {
        const std::string json =
            collection({peak({1, 1}, R"("n": "Coll de Pessons")"), peak({2, 2}, R"("n": "Pessons\n<b>Alt")"),
                        peak({3, 3}, R"("n": "PESSÓNS")"), peak({-9, 4}, R"("n": "Pessons")")});
        const World world(
            m_field, {makeLayer(layerOf(json, {.label = "n"}), *m_field), makeLayer(fileLayer(trail()), *m_field)});
        QVERIFY(findFeatures(world, "pessons", 9) == (std::vector<FeatureId>{{0, 2}, {0, 1}, {0, 0}}));
        QCOMPARE(featureOf(world, {0, 1}).name, "Pessons <b>Alt");
        QVERIFY(lineNear(world, {62, 50}, 3) == (FeatureId{1, 0}));
        QVERIFY(!lineNear(world, {62, 50}, 1));
    }

    void layerOffTheTerrainNamesItsCrs()
    {
        VERIFY_HOLDS(warningsOf(makeLayer(layerOf(collection({feature("Point", "[20, 30]")})), *m_field)),
                     "off the terrain. Its CRS is taken to be WGS 84");

        Terrain bare = *m_field;
        bare.frame.crs.clear();
        VERIFY_HOLDS(warningsOf(makeLayer(fileLayer(trail()), bare)), "The terrain has no CRS");
    }

    void geoJsonInTheTerrainsOwnCoordinatesIsTakenSo()
    {
        const Layer layer = makeLayer(layerOf(collection({feature("Point", "[500020, 5200030]")})), *m_field);
        VERIFY_NEAR(layer.content->markers()[0], glm::dvec3(20, 30, 100), 1e-9);
    }

    void noLinkIsFollowed()
    {
        const Listener listener;
        const std::string link = crsLinkTo(listener.address());
        for (const std::filesystem::path& file :
             {m_folder.write("link.geojson", collection({peak({5, 5}, "")}, link)),
              m_folder.write("link.kml", kmlLinkingTo(listener.address())),
              m_folder.write("curl.kml", kmlLinkingTo("/vsicurl/" + listener.address())),
              m_folder.write("address.geojson", listener.address()),
              m_folder.write("vrt.gpkg", "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" +
                                             listener.address() +
                                             "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>")}) {
            std::ignore = failureOf(fileLayer(file), *m_field);
        }
        LayerSpec spec = fileLayer(trail());
        spec.source.import.crs = listener.address();
        VERIFY_HOLDS(failureOf(spec, *m_field), "is no known CRS");
        QVERIFY(!listener.wasCalled());
    }

    void tooManyFeaturesAreRefusedFromTheHeader()
    {
        const std::filesystem::path path = m_folder / "many.gpkg";
        translate(trail(), path, "-f GPKG");
        GDALDatasetH file = GDALOpenEx(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE, nullptr, nullptr, nullptr);
        const std::string sql = "UPDATE gpkg_ogr_contents SET feature_count = " + std::to_string(maxFeatures + 1);
        GDALDatasetExecuteSQL(file, sql.c_str(), nullptr, nullptr);
        GDALClose(file);
        VERIFY_HOLDS(failureOf(fileLayer(path), *m_field), "over 1,000,000 features");
    }

    void kmzThatUnpacksPastTheLimitIsRefused()
    {
        const std::filesystem::path path = m_folder / "bomb.kmz";
        translate(trail(), path, "-f LIBKML");
        std::string bytes = contentOf(path);
        qToLittleEndian<quint32>(maxKmlBytes + 1, &bytes[bytes.find("PK\x01\x02") + 24]);
        VERIFY_HOLDS(failureOf(fileLayer(m_folder.write("bomb.kmz", bytes)), *m_field), "the limit for KML");
    }
};

QTEST_GUILESS_MAIN(VectorLayersTest)
#include "vector_layers_test.moc"
