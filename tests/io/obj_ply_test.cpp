#include "tests/io/model_files.h"
#include "tests/io/rasters.h"

#include <QStringEncoder>

#include <glm/gtc/matrix_transform.hpp>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

const std::string byteOrderMark = "\xEF\xBB\xBF";

/// The hillside's outline, as four vertices and four texture coordinates.
const std::string objCorners = "v 0 0 1\nv 40 0 1\nv 40 24 1\nv 0 24 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

/// The same as a text PLY. Each corner's line ends with the next of `cornerValues`.
std::string plyQuad(const std::string& vertexProperties, const std::array<std::string, 4>& cornerValues,
                    const std::string& faces = "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
                    const std::string& faceRecords = "4 0 1 2 3\n")
{
    return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
           vertexProperties + faces + "0 0 1 " + cornerValues[0] + "\n40 0 1 " + cornerValues[1] + "\n40 24 1 " +
           cornerValues[2] + "\n0 24 1 " + cornerValues[3] + "\n" + faceRecords;
}

std::string colourProperties(const std::string& type)
{
    return "property " + type + " red\nproperty " + type + " green\nproperty " + type + " blue\n";
}

std::string inUtf16(const std::string& text)
{
    QStringEncoder encoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
    return QByteArray(encoder.encode(QString::fromStdString(text))).toStdString();
}

std::string withRelativeIndices(const TestModel& model)
{
    std::string text;
    for (const FaceIndices& face : model.faces) {
        for (const std::uint32_t corner : face) {
            text += "v " + wordsOf(model.vertices[corner]) + " 1.0\n";
        }
        text += "vn 0 0 1\nf -3//-1 -2//-1 -1//-1\n";
    }
    return text;
}

}  // namespace

class ObjPlyTest : public QObject {
    Q_OBJECT

private slots:
    void aFileAsPeopleSaveItReadsLikeTheCleanOne_data()
    {
        const std::string obj = objText(hillside());
        const std::string ply = plyBytes(hillside(), "ascii");
        const std::string binary = plyBytes(hillside(), "binary_little_endian");

        addFiles({
            {"plain.obj", obj},
            {"HÖHE 地形 (1).OBJ", byteOrderMark + replaced(obj, "\n", "\r\n")},
            {"utf16.obj", inUtf16(obj)},
            {"indented.obj", "  " + replaced(replaced(obj, " ", " \t "), "\n", "\n\n\t")},
            {"comments.obj", "# Hill\no hill\ns off\n" + replaced(obj, "\n", " # 1 2 3\n")},
            {"commas.obj", replaced(obj, ".", ",")},
            {"continued.obj", replaced(obj, "f 1 ", "f 1 \\\n")},
            {"relative.obj", withRelativeIndices(hillside())},
            {"faces first.obj", obj.substr(obj.find('f')) + obj.substr(0, obj.find('f'))},
            {"no line end.obj", obj.substr(0, obj.size() - 1)},
            {"plain.ply", ply},
            {"windows.PLY", byteOrderMark + replaced(ply, "\n", " \r\n\r\n")},
            {"utf16.ply", inUtf16(ply)},
            {"commas.ply", replaced(ply, ".", ",")},
            {"little.ply", binary},
            {"big.ply", plyBytes(hillside(), "binary_big_endian")},
            {"line end after.ply", binary + "\r\n"},
            {"edges.ply", replaced(binary, "end_header", "element edge 1\nproperty short a\nend_header") + "ab"},
            {"no extension", binary},
        });
    }

    void aFileAsPeopleSaveItReadsLikeTheCleanOne()
    {
        const Folder folder;
        const LoadedTerrain loaded = load(folder.writeFetched());
        QCOMPARE(worstError(loaded, hillside()), 0.0);
        QVERIFY(loaded.report.warnings.empty());
        QVERIFY(loaded.terrain->appearance == nullptr);
    }

    void binaryDataMayStartWithALineEnd()
    {
        TestModel model = hillside();
        model.vertices[0].x = std::bit_cast<double>(std::bit_cast<std::uint64_t>(1.0) | '\n');
        const Folder folder;
        QCOMPARE(worstError(load(folder.write("hill.ply", plyBytes(model, "binary_little_endian"))), model), 0.0);
    }

    void aQuadAndALineAreNotTakenForTwoTriangles()
    {
        const TestModel model{{{0, 0, 1}, {40, 0, 1}, {40, 24, 1}, {0, 24, 1}}, {{0, 1, 2}, {0, 2, 3}}};
        std::string bytes = plyBytes(model, "binary_little_endian");
        const std::string quad = "\4" + bytesOf(0) + bytesOf(1) + bytesOf(2) + bytesOf(3);
        const std::string line = "\2" + bytesOf(0) + bytesOf(2);
        bytes.replace(bytes.size() - 26, 26, quad + line);

        const Folder folder;
        QCOMPARE(worstError(load(folder.write("yard.ply", bytes)), model), 0.0);
    }

    void surveyCoordinatesKeepTheirMillimetres()
    {
        const glm::dmat4 placed = glm::translate(glm::dmat4(1.0), {512'345.678, 5'412'345.901, 1234.567});
        const TestModel model = hillside(8).through(glm::scale(placed, glm::dvec3(0.02)));
        const Folder folder;
        for (const auto& path :
             {folder.write("site.obj", objText(model)), folder.write("text.ply", plyBytes(model, "ascii")),
              folder.write("binary.ply", plyBytes(model, "binary_big_endian"))}) {
            const LoadedTerrain loaded = load(path);
            QCOMPARE(worstError(loaded, model), 0.0);
            QVERIFY(glm::length(plan(loaded.terrain->surface->bounds().centre())) < 1000.0);
        }
    }

    void aLongFileIsReadWholeAndItsFaultsKeepTheirLines()
    {
        // Several chunks of text, and several batches of records.
        const TestModel model = hillside(192);
        const std::size_t lines = model.vertices.size() + model.faces.size();
        std::string obj = objText(model);
        std::string ply = plyBytes(model, "ascii");

        const Folder folder;
        QCOMPARE(worstError(load(folder.write("long.obj", obj)), model), 0.0);
        QCOMPARE(worstError(load(folder.write("long.ply", ply)), model), 0.0);
        QCOMPARE(worstError(load(folder.write("long.ply", plyBytes(model, "binary_little_endian"))), model), 0.0);
        VERIFY_REFUSED(folder.write("long.obj", obj.insert(obj.size() - 1, "0")), "line " + std::to_string(lines));
        VERIFY_REFUSED(folder.write("long.ply", ply.insert(ply.size() - 1, "0")), "line " + std::to_string(lines + 9));
    }

    void aConcavePolygonKeepsItsOutline()
    {
        const Folder folder;
        const LoadedTerrain loaded = load(
            folder.write("yard.obj", "v 30 10 1\nv 10 10 1\nv 10 30 1\nv 0 30 1\nv 0 0 1\nv 30 0 1\nf 1 2 3 4 5 6\n"));
        QCOMPARE(loaded.terrain->mesh()->faces().size(), 4U);
        QVERIFY(facesUp(loaded));
        QCOMPARE(heightAt(loaded, {5.0, 28.0}), 1.0);
        QCOMPARE(heightAt(loaded, {28.0, 5.0}), 1.0);
        QVERIFY(std::isnan(heightAt(loaded, {15.0, 15.0})));
    }

    void triangleStripsAreRead()
    {
        const Folder folder;
        const std::string strips = "element tristrips 1\nproperty list int int vertex_indices\nend_header\n";
        const LoadedTerrain loaded = load(folder.write("strip.ply", plyQuad("", {}, strips, "6 0 1 3 2 2 -1\n")));
        QCOMPARE(loaded.terrain->mesh()->faces().size(), 2U);
        QVERIFY(facesUp(loaded));
    }

    void aCloudOfPointsIsTriangulated()
    {
        const Folder folder;
        const std::string unwrittenList = "property list uchar uint vertex_indices\n";
        const LoadedTerrain loaded = load(folder.write("cloud.ply", plyQuad(unwrittenList, {}, "end_header\n", "")));
        QCOMPARE(heightAt(loaded, {39.0, 1.0}), 1.0);
        QVERIFY(says(loaded.report.assumptions, "", "no faces"));
    }

    void coloursComeOnAnyScale_data()
    {
        const auto everywhere = [](const std::string& value) { return std::array{value, value, value, value}; };
        const auto obj = [](const std::string& colour) {
            return replaced("v 0 0 1;v 40 0 1;v 40 24 1;v 0 24 1;f 1 2 3 4\n", ";", ' ' + colour + '\n');
        };

        addFiles({
            {"shares.obj", obj("0.2 0.6 1")},
            {"bytes and alpha.obj", obj("51 153 255 255")},
            {"bytes.ply", plyQuad(colourProperties("uchar"), everywhere("51 153 255"))},
            {"shares.ply", plyQuad(colourProperties("float"), everywhere("0.2 0.6 1"))},
            {"words.ply", plyQuad(colourProperties("ushort"), everywhere("13107 39321 65535"))},
            {"bytes in words.ply", plyQuad(colourProperties("ushort"), everywhere("51 153 255"))},
            {"faces.ply", plyQuad("", {},
                                  "element face 1\nproperty list uchar int vertex_index\n" + colourProperties("uchar") +
                                      "end_header\n",
                                  "4 0 1 2 3 51 153 255\n")},
        });
    }

    void coloursComeOnAnyScale()
    {
        const Folder folder;
        VERIFY_NEAR(colourAt(load(folder.writeFetched()), {9.0, 9.0}), {0.2, 0.6, 1.0}, 1e-6);
    }

    void eachFaceHasItsOwnMaterial()
    {
        const Folder folder;
        folder.write("site plan.mtl", "newmtl wet rock\nKd 0.25 0.5 0.75\n\nnewmtl snow\n\tKd 1\n");
        const std::string faces = "usemtl wet rock\nf 1 2 3\nusemtl snow\nf 1 3 4\n";
        const LoadedTerrain loaded = load(folder.write("site.obj", "mtllib site plan.mtl\n" + objCorners + faces));
        VERIFY_NEAR(colourAt(loaded, {30.0, 3.0}), {0.25, 0.5, 0.75}, 1e-6);
        VERIFY_NEAR(colourAt(loaded, {3.0, 20.0}), {1.0, 1.0, 1.0}, 1e-6);
        QVERIFY(loaded.report.warnings.empty());
        QCOMPARE(std::ranges::count(loaded.report.files, folder / "site plan.mtl"), 1);
    }

    void aTextureIsFoundHoweverItIsNamed_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("plain") << "textures/My Photo.png";
        QTest::newRow("options") << "-s 1 1 1 -clamp on textures/My Photo.png";
        QTest::newRow("quoted") << R"("textures\My Photo.png")";
        QTest::newRow("another machine") << R"(C:\Survey\MY PHOTO.PNG)";
    }

    void aTextureIsFoundHoweverItIsNamed()
    {
        QFETCH(QString, name);
        const Folder folder;
        std::filesystem::create_directory(folder / "textures");
        folder.write("textures/My Photo.png", quartersPng());
        folder.write("site.mtl", "newmtl photo\nKd 0 0 0\nmap_Kd " + name.toStdString() + '\n');
        const std::string obj = "mtllib site.mtl\nusemtl photo\n" + objCorners + "f 1/1 2/2 3/3 4/4\n";
        QCOMPARE(faultInQuarters(load(folder.write("site.obj", obj))), "");
    }

    void aTextureIsScaledAndOffsetAsItsMaterialSays()
    {
        const Folder folder;
        folder.write("photo.png", quartersPng());
        folder.write("site.mtl", "newmtl photo\nmap_Kd -o -0.25 0.5 -bm 1 -s 0.125 0.25 1 photo.png\n");
        const std::string places = "vt 2 -2\nvt 10 -2\nvt 10 2\nvt 2 2\n";
        const std::string obj = "mtllib site.mtl\nusemtl photo\n" + objCorners + places + "f 1/5 2/6 3/7 4/8\n";
        const LoadedTerrain loaded = load(folder.write("site.obj", obj));
        QCOMPARE(faultInQuarters(loaded), "");
        QCOMPARE(std::ranges::count(loaded.terrain->appearance->textureCoordinates, glm::vec2(1.0F)), 1);
    }

    void aSeamInATextureIsNoSeamInTheGround()
    {
        const Folder folder;
        folder.write("photo.png", quartersPng());
        folder.write("site.mtl", "newmtl photo\nmap_Kd photo.png\n");
        const std::string faces = "vt 0.25 0.75\nvt 0.75 0.75\nusemtl photo\nf 1/5 2/5 3/5\nf 1/6 3/6 4/6\n";
        const LoadedTerrain loaded = load(folder.write("site.obj", "mtllib site.mtl\n" + objCorners + faces));
        VERIFY_NEAR(colourAt(loaded, {20.0, 11.9}), {1.0, 0.0, 0.0}, 1e-6);
        VERIFY_NEAR(colourAt(loaded, {20.0, 12.1}), {0.0, 1.0, 0.0}, 1e-6);
        QCOMPARE(loaded.terrain->mesh()->flaws().boundaryEdges, 4U);
    }

    void aPlyMayNameATexture()
    {
        const Folder folder;
        folder.write("photo.png", quartersPng());
        const std::string comment = "comment TextureFile photo.png\n";
        const std::string atVertices =
            plyQuad("property float s\nproperty float t\n" + comment, {"0 0", "1 0", "1 1", "0 1"});
        const std::string atCorners = plyQuad(
            comment, {},
            "element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n",
            "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n");
        QCOMPARE(faultInQuarters(load(folder.write("vertices.ply", atVertices))), "");
        QCOMPARE(faultInQuarters(load(folder.write("corners.ply", atCorners))), "");
    }

    void manyTexturesAreShrunkToShareTheirMemory()
    {
        const Folder folder;
        Raster wide = Raster::picture("PNG", "Byte", {[](int /*column*/, int /*row*/) { return 51.0; }});
        wide.columns = 3000;
        wide.write(folder / "0.png");

        std::string library;
        for (int number = 0; number < 64; ++number) {
            library += replaced("newmtl tile?\nmap_Kd ?.png\n", "?", std::to_string(number));
        }
        folder.write("site.mtl", library);
        const LoadedTerrain loaded =
            load(folder.write("site.obj", "mtllib site.mtl\nusemtl tile0\n" + objCorners + "f 1/1 2/2 3/3 4/4\n"));
        QCOMPARE(loaded.terrain->appearance->materials.at(0).texture->width, 2048);
        VERIFY_NEAR(colourAt(loaded, {9.0, 9.0}), glm::dvec3(0.2), 1e-6);
        QVERIFY(says(loaded.report.warnings, "", "shrunk to 2,048 pixels"));
    }

    void aMissingMaterialOrTextureIsAWarning()
    {
        const Folder folder;
        const auto path = folder.write("site.obj", "mtllib site.mtl\nusemtl grass\n" + objCorners + "f 1 2 3 4\n");
        QVERIFY(says(load(path).report.warnings, "", "\"site.mtl\" is missing"));

        folder.write("site.mtl", "newmtl rock\n");
        QVERIFY(says(load(path).report.warnings, "", "\"grass\" is not defined"));

        folder.write("site.mtl", "newmtl grass\nKd 0 0.5 0\nmap_Kd grass.png\n");
        QVERIFY(says(load(path).report.warnings, "", "\"grass.png\" is missing"));

        folder.write("grass.png", quartersPng().substr(0, 40));
        QVERIFY(says(load(path).report.warnings, "", "\"grass.png\" cannot be read"));
        VERIFY_NEAR(colourAt(load(path), {9.0, 9.0}), {0.0, 0.5, 0.0}, 1e-6);
    }

    void anObjCutBetweenFacesWarnsOfWhatIsLeftOver()
    {
        TestModel half = hillside();
        half.faces.resize(4);
        const Folder folder;
        QVERIFY(says(load(folder.write("half.obj", objText(half))).report.warnings, "", "3 of its 9 vertices"));
    }
};

QTEST_GUILESS_MAIN(ObjPlyTest)
#include "obj_ply_test.moc"
