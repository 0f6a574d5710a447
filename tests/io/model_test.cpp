#include "core/io/mesh/importer_messages.h"
#include "tests/io/model_files.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

constexpr glm::dmat4 identity(1.0);
const std::string zUp = "<up_axis>Z_UP</up_axis>";

glm::dmat4 scaling(double scale)
{
    return glm::scale(identity, glm::dvec3(scale));
}

std::string fbxSettings(int upAxis, int centimetres)
{
    return R"(P: "UpAxis", "int", "Integer", "",)" + std::to_string(upAxis) + '\n' +
           R"(P: "UnitScaleFactor", "double", "Number", "",)" + std::to_string(centimetres);
}

std::string colladaMaterial(const std::string& diffuse, const std::string& images = {})
{
    return images + R"(<library_effects><effect id='look'><profile_COMMON><technique sid='common'><lambert><diffuse>)" +
           diffuse + R"(</diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id='paint'><instance_effect url='#look'/></material></library_materials>)";
}

/// `image` is the JSON of its one image.
Gltf texturedGltf(const QByteArray& image)
{
    Gltf gltf(hillside());
    gltf.set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    gltf.set("textures", R"([{"source": 0}])");
    gltf.set("images", '[' + image + ']');
    return gltf;
}

/// One polygon: a square of 30 m at a height of 1 m, whose outline goes in and round a hole of 10 m in its middle.
std::string colladaCourtyard(const std::string& node)
{
    const TestModel corners{
        {{0, 0, 1}, {30, 0, 1}, {30, 30, 1}, {0, 30, 1}, {10, 10, 1}, {10, 20, 1}, {20, 20, 1}, {20, 10, 1}}, {}};
    std::string text = colladaText(corners, zUp, node);
    text = replaced(text, "<triangles material='paint' count='0'>", "<polylist material='paint' count='1'>");
    return replaced(text, "<p></p></triangles>", "<vcount>10</vcount><p>0 1 2 3 0 4 5 6 7 4</p></polylist>");
}

LoadedTerrain loadBytes(const std::string& name, const std::string& bytes, const ImportChoices& choices = {})
{
    const Folder folder;
    return load(folder.write(name, bytes), choices);
}

}  // namespace

/// The formats that assimp reads, and what is guessed of any mesh.
class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void aModelStandsUprightInMetres_data()
    {
        const TestModel model = hillside();
        const TestModel yUp = model.through(toYUp);
        const std::string stl = stlText(model);

        addFiles({
            {"text.stl", stl},
            {"windows.STL", "\xEF\xBB\xBF" + replaced(replaced(stl, "\n", "\r\n  "), "vertex", "VERTEX")},
            {"commas.stl", replaced(stl, ".", ",")},
            {"binary.stl", stlBytes(model)},
            {"binary called solid.stl", stlBytes(model).replace(0, 5, "solid") + '\n'},
            {"Y up.stl", stlBytes(yUp)},
            {"Höhe 地形.gltf", Gltf(model).text()},
            {"marked.gltf", "\xEF\xBB\xBF" + Gltf(model).text()},
            {"binary.GLB", Gltf(model).binary()},
            {"binary called text.gltf", Gltf(model).binary()},
            {"Z up.dae", colladaText(model, zUp)},
            {"Y up.dae", colladaText(yUp, "")},
            {"inches.dae", colladaText(model.through(scaling(1.0 / 0.0254)), "<unit meter='0.0254'/>" + zUp)},
            {"Z up in metres.fbx", fbxText(model, fbxSettings(2, 100))},
            {"Y up in centimetres.fbx", fbxText(yUp.through(scaling(100.0)), fbxSettings(1, 1))},
            {"as Blender has it.fbx", fbxText(model, fbxSettings(1, 1),
                                              R"(P: "Lcl Rotation", "Lcl Rotation", "", "A",-90,0,0
                                                    P: "Lcl Scaling", "Lcl Scaling", "", "A",100,100,100)")},
            {"faces.dxf", dxfText(model)},
        });
    }

    void aModelStandsUprightInMetres()
    {
        const Folder folder;
        const LoadedTerrain loaded = load(folder.writeFetched());
        QVERIFY(worstError(loaded, hillside()) < 1e-5);
        QVERIFY(facesUp(loaded));
        QCOMPARE(loaded.terrain->mesh()->vertices().size(), hillside().vertices.size());
        QVERIFY(loaded.report.warnings.empty());
        QVERIFY(loaded.terrain->appearance == nullptr);
    }

    void whatAFileStatesIsNoGuess()
    {
        const LoadedTerrain collada = loadBytes("hill.dae", colladaText(hillside(), zUp));
        QCOMPARE(collada.report.upAxis, Axis::Z);
        QVERIFY(collada.report.assumptions.empty());

        const LoadedTerrain gltf = loadBytes("hill.glb", Gltf(hillside()).binary());
        QCOMPARE(gltf.report.upAxis, Axis::Y);
        QVERIFY(gltf.report.assumptions.empty());
    }

    void nodeTransformsApplyFromTheLeafOutward()
    {
        const glm::dmat4 moved = glm::translate(identity, {100.0, 200.0, 30.0});
        const glm::dmat4 turned = glm::rotate(moved, std::numbers::pi / 2.0, {0.0, 0.0, 1.0});
        const TestModel expected = hillside().through(turned * scaling(2.0));

        Gltf gltf(hillside());
        gltf.set("nodes", R"([{"translation": [100, 30, -200], "children": [1]},
                              {"rotation": [0, 0.70710678, 0, 0.70710678], "children": [2]},
                              {"scale": [2, 2, 2], "mesh": 0}])");
        QVERIFY(worstError(loadBytes("hill.gltf", gltf.text()), expected) < 1e-4);

        const std::string node = "<translate>100 200 30</translate><rotate>0 0 1 90</rotate><scale>2 2 2</scale>";
        QVERIFY(worstError(loadBytes("hill.dae", colladaText(hillside(), zUp, node)), expected) < 1e-4);
    }

    void aMirroredCopyFacesUpAndJoinsItsOriginal()
    {
        Gltf gltf(hillside());
        gltf.set("scenes", R"([{"nodes": [0, 1]}])");
        gltf.set("nodes", R"([{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}])");
        const LoadedTerrain loaded = loadBytes("valley.glb", gltf.binary());
        QCOMPARE(heightAt(loaded, {-20.0, 0.0}), 7.5);
        QVERIFY(facesUp(loaded));
        QCOMPARE(loaded.terrain->mesh()->flaws().boundaryEdges, 12U);
    }

    void aConcavePolygonKeepsItsOutline_data()
    {
        QTest::addColumn<QString>("node");
        QTest::newRow("plain") << "";
        QTest::newRow("mirrored") << "<translate>30 0 0</translate><scale>-1 1 1</scale>";
    }

    void aConcavePolygonKeepsItsOutline()
    {
        QFETCH(QString, node);
        const LoadedTerrain loaded = loadBytes("courtyard.dae", colladaCourtyard(node.toStdString()));
        QCOMPARE(loaded.terrain->mesh()->faces().size(), 8U);
        QVERIFY(facesUp(loaded));
        for (int x = 1; x < 30; x += 2) {
            for (int y = 1; y < 30; y += 2) {
                const double height = heightAt(loaded, {x + 0.25, y + 0.5});
                QVERIFY(x / 10 == 1 && y / 10 == 1 ? std::isnan(height) : height == 1.0);
            }
        }
    }

    void aReplyWhosePolygonsOverlapOrOverrunIsNotBelieved()
    {
        const auto isBelieved = [](std::vector<Fan> fans) {
            importer::Reply reply;
            reply.mesh.vertices = hillside().vertices;
            reply.mesh.faces = hillside().faces;
            reply.mesh.faces.resize(4);
            reply.fans = std::move(fans);
            std::string bytes;
            encode(reply, [&](std::string_view part) { bytes += part; });
            return importer::decodeReply(bytes).has_value();
        };
        QVERIFY(isBelieved({{0, 2}, {2, 2}}));
        QVERIFY(!isBelieved({{0, 2}, {1, 2}}));
        QVERIFY(!isBelieved({{0, 2}, {3, 2}}));
        QVERIFY(!isBelieved({{~0U, 2}}));
    }

    void aNodeAtSurveyCoordinatesKeepsItsShape()
    {
        const TestModel small = hillside().through(scaling(1.0 / 256.0));
        Gltf gltf(small);
        gltf.set("nodes", R"([{"mesh": 0, "translation": [512345, 800, -5412345]}])");
        const LoadedTerrain loaded = loadBytes("site.glb", gltf.binary());
        QCOMPARE(worstError(loaded, small.through(glm::translate(identity, {512'345.0, 5'412'345.0, 800.0}))), 0.0);
        QVERIFY(says(loaded.report.warnings, "", "32-bit"));
    }

    void floatsAtSurveyCoordinatesAreAWarning()
    {
        const TestModel far = hillside().through(glm::translate(identity, {512'345.0, 5'412'345.0, 0.0}));
        QVERIFY(says(loadBytes("site.stl", stlBytes(far)).report.warnings, "", "out by up to 0.32 m"));
    }

    void materialsAndVertexColoursAreKept()
    {
        const std::string green = colladaMaterial("<color>0.25 0.5 0 1</color>");
        VERIFY_NEAR(colourAt(loadBytes("hill.dae", colladaText(hillside(), zUp, "", green)), {9.0, 9.0}),
                    {0.25, 0.5, 0.0}, 1e-6);

        // glTF's vertex colours are linear, in which 0.216 is 128 of sRGB's 255.
        Gltf gltf(hillside(), std::vector(hillside().vertices.size(), glm::vec3(1.0F, 0.216F, 0.0F)));
        gltf.set("materials", R"([{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]}}])");
        VERIFY_NEAR(colourAt(loadBytes("hill.glb", gltf.binary()), {9.0, 9.0}), {0.5, 128.0 / 255.0, 0.0}, 1e-6);
    }

    void companionsAreReadAndWatched()
    {
        const Folder folder;
        const Gltf gltf = texturedGltf(R"({"uri": "my%20photo.png"})");
        const auto picture = folder.write("my photo.png", quartersPng());
        const auto buffer = folder.write("hill.bin", gltf.buffer);
        const auto path = folder.write("hill.gltf", gltf.text("hill.bin"));
        const LoadedTerrain loaded = load(path);
        QCOMPARE(faultInQuarters(loaded), "");
        QCOMPARE(loaded.report.files, (std::vector{path, buffer, picture}));

        const std::string material = colladaMaterial(
            "<texture texture='photo' texcoord='UV'/>",
            "<library_images><image id='photo'><init_from>my%20photo.png</init_from></image></library_images>");
        QCOMPARE(faultInQuarters(load(folder.write("hill.dae", colladaText(hillside(), zUp, "", material)))), "");
    }

    void aBufferMayHaveASpaceInItsName()
    {
        const Folder folder;
        const Gltf gltf(hillside());
        folder.write("north höhe.bin", gltf.buffer);
        for (const char* uri : {"north höhe.bin", "north%20h%C3%B6he.bin"}) {
            QCOMPARE(worstError(load(folder.write("hill.gltf", gltf.text(uri))), hillside()), 0.0);
        }
    }

    void embeddedTexturesAreRead()
    {
        const QByteArray png = QByteArray::fromStdString(quartersPng());
        const Gltf inUri = texturedGltf(R"({"uri": "data:image/png;base64,)" + png.toBase64() + R"("})");
        QCOMPARE(faultInQuarters(loadBytes("hill.gltf", inUri.text())), "");

        Gltf inBuffer = texturedGltf(R"({"bufferView": 3, "mimeType": "image/png"})");
        inBuffer.addView(png.toStdString());
        QCOMPARE(faultInQuarters(loadBytes("hill.glb", inBuffer.binary())), "");
    }

    void aMissingOrDamagedTextureIsAWarning()
    {
        const LoadedTerrain missing = loadBytes("hill.glb", texturedGltf(R"({"uri": "gone.png"})").binary());
        QCOMPARE(worstError(missing, hillside()), 0.0);
        QVERIFY(says(missing.report.warnings, "", "\"gone.png\" is missing"));

        const Gltf damaged = texturedGltf(R"({"uri": "data:image/png;base64,AAAAAAAA"})");
        QVERIFY(says(loadBytes("hill.glb", damaged.binary()).report.warnings, "", "embedded texture cannot be read"));
    }

    void theUpAxisIsGuessedAndCanBeChosen()
    {
        const glm::dmat4 toXUp{0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1};
        for (const auto& [axis, turn] : {std::pair(Axis::X, toXUp), {Axis::Y, toYUp}, {Axis::Z, identity}}) {
            const LoadedTerrain loaded = loadBytes("hill.obj", objText(hillside().through(turn)));
            QCOMPARE(worstError(loaded, hillside()), 0.0);
            QCOMPARE(loaded.report.upAxis, axis);
            QVERIFY(says(loaded.report.assumptions, "up"));
        }

        const TestModel lying = hillside().through(toYUp);
        const LoadedTerrain chosen = loadBytes("hill.obj", objText(lying), {.up = Axis::Z});
        QCOMPARE(worstError(chosen, lying), 0.0);
        QVERIFY(!says(chosen.report.assumptions, "up"));
    }

    void aModelOnItsSideIsAWarningThatAChoiceMends()
    {
        const std::string mislabelled = colladaText(hillside(), "<up_axis>Y_UP</up_axis>");
        QVERIFY(says(loadBytes("hill.dae", mislabelled).report.warnings, "up", "on its side"));
        QCOMPARE(worstError(loadBytes("hill.dae", mislabelled, {.up = Axis::Z}), hillside()), 0.0);
    }

    void aTinyModelIsScaledUpAndSaysSo()
    {
        const std::string tiny = objText(hillside().through(scaling(0.05)));
        const LoadedTerrain guessed = loadBytes("hill.obj", tiny);
        QVERIFY(worstError(guessed, hillside().through(scaling(5.0))) < 1e-9);
        QVERIFY(says(guessed.report.assumptions, "scale", "only 2 units wide"));

        const LoadedTerrain chosen = loadBytes("hill.obj", tiny, {.scale = 20.0});
        QVERIFY(worstError(chosen, hillside()) < 1e-9);
        QVERIFY(!says(chosen.report.assumptions, "scale"));
        QVERIFY(says(loadBytes("hill.obj", objText(hillside())).report.assumptions, "scale", "metre"));
    }

    void aMeshInDegreesIsNoNeedle()
    {
        const glm::dmat4 placed = glm::translate(identity, {8.0, 60.0, 0.0});
        const TestModel model = hillside().through(glm::scale(placed, {1e-4, 1e-4, 1.0}));
        const LoadedTerrain loaded = loadBytes("tin.ply", plyBytes(model, "ascii"));
        QVERIFY(worstError(loaded, model) < 1e-9);
        VERIFY_NEAR(plan(loaded.terrain->surface->bounds().size()), {40 * 5.58, 24 * 11.141}, 0.1);
        QVERIFY(says(loaded.report.assumptions, "map-unit", "degrees"));
    }

    void aSheetWoundClockwiseIsTurnedOver()
    {
        TestModel model = hillside();
        std::ranges::for_each(model.faces, std::ranges::reverse);
        QVERIFY(facesUp(loadBytes("hill.obj", objText(model))));
    }

    void flawsAreCountedAndLeaveNoHole()
    {
        TestModel model = hillside();
        std::ranges::reverse(model.faces[0]);
        model.faces.push_back({0, 0, 8});
        const LoadedTerrain loaded = loadBytes("hill.obj", objText(model));
        QCOMPARE(worstError(loaded, model), 0.0);
        QVERIFY(says(loaded.report.warnings, "", "1 zero-area triangle, 2 mis-wound edges"));
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "model_test.moc"
