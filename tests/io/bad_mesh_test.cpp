#include "core/io/mesh/readers.h"
#include "tests/io/listener.h"
#include "tests/io/model_files.h"

#include <QDir>

#include <csignal>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

/// The processes that this one has started and not yet waited for.
std::vector<pid_t> ownChildren()
{
    std::vector<pid_t> children;
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + process + "/status");
        if (status.open(QIODevice::ReadOnly) &&
            status.readAll().contains("\nPPid:\t" + QByteArray::number(getpid()) + '\n')) {
            children.push_back(process.toInt());
        }
    }
    return children;
}

TestModel withCorner(std::uint32_t corner)
{
    TestModel model = hillside();
    model.faces.back()[2] = corner;
    return model;
}

TestModel withHeight(double height)
{
    TestModel model = hillside();
    model.vertices[4].z = height;
    return model;
}

}  // namespace

class BadMeshTest : public QObject {
    Q_OBJECT

private slots:
    void theRefusalNamesTheFileAndTheCause_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const std::string& content, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(content) << cause;
        };
        const std::string prose =
            "These are the notes from the site visit, which found the north field under water "
            "from the gate to the wood.\n";
        const std::string obj = objText(hillside());
        const std::string ply = plyBytes(hillside(), "ascii");
        const std::string binary = plyBytes(hillside(), "binary_little_endian");
        const TestModel notANumber = withHeight(std::nan(""));

        add("empty.glb", "", "empty");
        add("pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "git lfs pull");
        add("picture.obj", quartersPng(), "its content is PNG");
        add("notes.obj", prose, "not an OBJ");
        add("notes.ply", prose, "not a PLY");
        add("notes.stl", prose, "not an STL");
        add("notes.gltf", prose, "not what its name says");
        add("notes.fbx", prose, "damaged");
        add("notes.dae", prose, "malformed XML");

        add("index.obj", obj + "f 1 2 10\n", "line 18: a face has the corner \"10\"");
        add("zero.obj", obj + "f 0 1 2\n", "line 18: a face has the corner \"0\"");
        add("far back.obj", obj + "f -1 -2 -10\n", "line 18: a face has the corner \"-10\"");
        add("nan.obj", objText(notANumber), "line 5: \"nan\"");
        add("far.obj", objText(withHeight(1e300)), "line 5: ");
        add("cut in a face.obj", obj + "f 1 2", "line 18: a face has fewer than three corners");
        add("cut in a vertex.obj", obj + "v 1 2", "line 18: a vertex has fewer than three");
        add("no faces.obj", obj.substr(0, obj.find('f')), "no faces");
        add("no area.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n", "none of its faces has any area");

        add("index.ply", plyBytes(withCorner(9), "ascii"), "line 26: face 7 has the corner 9");
        add("negative.ply", plyBytes(withCorner(~0U), "binary_big_endian"), "face 7 has the corner -1");
        add("past the end.ply", plyBytes(withCorner(9), "binary_little_endian"), "face 7 has the corner 9");
        add("before the start.ply", plyBytes(withCorner(~0U), "binary_little_endian"), "face 7 has the corner -1");
        add("nan.ply", plyBytes(notANumber, "binary_little_endian"), "vertex 4 has nan");
        add("word.ply", replaced(ply, "40 24", "40 north"), "line 18: \"north\" is not a number");
        add("boast.ply", replaced(binary, "vertex 9", "vertex 2000000000"), "claims 2,000,000,000 vertices");
        add("modest.ply", replaced(binary, "face 8", "face 7"), "more than its header describes");
        add("type.ply", replaced(ply, "double y", "real y"), "line 5: \"real\"");
        add("no z.ply", replaced(ply, "double z", "double w"), "x, y and z");

        add("nan.stl", stlBytes(notANumber), "not a number");
        add("nan in text.stl", stlText(notANumber), "line 6: \"nan\"");
        add("boast.stl", stlBytes(hillside()).replace(80, 4, bytesOf(4'000'000'000U)), "claims 4,000,000,000");
        add("no facets.stl", stlText({}), "no facets");

        add("index.glb", Gltf(withCorner(9)).binary(), "out-of-range indices");
        add("nan.glb", Gltf(notANumber).binary(), "not a number");
        add("no buffer.gltf", Gltf(hillside()).text("gone.bin"), "gone.bin");
        add("index.dae", colladaText(withCorner(9), ""), "damaged");
        add("index.fbx", fbxText(withCorner(9), ""), "out of range");
    }

    void theRefusalNamesTheFileAndTheCause()
    {
        QFETCH(QString, cause);
        const Folder folder;
        VERIFY_REFUSED(folder.writeFetched(), cause.toStdString());
    }

    void aFileCutShortIsRefusedWhereverItEnds_data()
    {
        const TestModel model = hillside(8);
        addFiles({
            {"text.ply", plyBytes(model, "ascii")},
            {"binary.ply", plyBytes(model, "binary_little_endian")},
            {"text.stl", stlText(model)},
            {"binary.stl", stlBytes(model)},
            {"hill.gltf", Gltf(model).text()},
            {"hill.glb", Gltf(model).binary()},
            {"hill.dae", colladaText(model, "")},
            {"hill.fbx", fbxText(model, "")},
            {"hill.dxf", dxfText(model)},
        });
    }

    void aFileCutShortIsRefusedWhereverItEnds()
    {
        const Folder folder;
        const std::filesystem::path path = folder.writeFetched();
        QCOMPARE(load(path).terrain->mesh()->faces().size(), 128U);

        const std::string whole = contentOf(path);
        for (const std::size_t percent : {97, 75, 40, 3}) {
            folder.write(QTest::currentDataTag(), whole.substr(0, whole.size() * percent / 100));
            VERIFY_REFUSED(path, "cut short");
        }
    }

    void anStlWithNoTextAtAllIsRefused()
    {
        QVERIFY_THROWS_EXCEPTION(FileError, std::ignore = plainStlText("", Import{"blank.stl", {}, {}, {}}));
    }

    void aBufferCutShortIsRefused()
    {
        const Folder folder;
        const Gltf gltf(hillside());
        folder.write("hill.bin", gltf.buffer.substr(0, gltf.buffer.size() - 12));
        VERIFY_REFUSED(folder.write("hill.gltf", gltf.text("hill.bin")), "cut short");
    }

    void copiesCountTowardsTheLimit()
    {
        constexpr int copies = 6200;
        QByteArray nodes;
        QByteArray numbers;
        for (int copy = 0; copy < copies; ++copy) {
            nodes += R"(,{"mesh": 0})";
            numbers += ',' + QByteArray::number(copy);
        }
        Gltf gltf(hillside(64));
        gltf.set("nodes", '[' + nodes.mid(1) + ']');
        gltf.set("scenes", R"([{"nodes": [)" + numbers.mid(1) + "]}]");

        const Folder folder;
        VERIFY_REFUSED(folder.write("forest.glb", gltf.binary()), "50,790,400 triangles is over the limit");
    }

    void theImporterIsStoppedWhenItOutgrowsItsFile()
    {
        // assimp makes room for all that the header claims before it reads any.
        const Folder folder;
        VERIFY_REFUSED(folder.write("boast.off", "OFF\n200000000 1 0\n0 0 0\n"), "more memory");
    }

    void aCrashOfTheImporterIsARefusal()
    {
        const Folder folder;
        const auto path = folder.write("hill.stl", stlBytes(hillside()));
        const auto endImporter = [](std::string_view /*stage*/, double /*share*/) {
            for (const pid_t child : ownChildren()) {
                kill(child, SIGKILL);
            }
        };
        VERIFY_REFUSED(path, "crashed", {}, {endImporter, {}});
        QCOMPARE(worstError(load(path), hillside()), 0.0);
    }

    void cancellingEndsTheImporter()
    {
        const Folder folder;
        const auto path = folder.write("hill.stl", stlBytes(hillside()));
        const Progress whileImporting{{}, [] { return !ownChildren().empty(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = loadTerrain(path, {}, whileImporting));
        QVERIFY(ownChildren().empty());
    }

    void ourOwnReadersCanBeCancelled()
    {
        const Folder folder;
        for (const auto& path :
             {folder.write("hill.obj", objText(hillside())), folder.write("hill.ply", plyBytes(hillside(), "ascii"))}) {
            const auto cancelReading = [](std::string_view stage, double /*share*/) {
                if (stage == "Reading") {
                    throw Cancelled();
                }
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = loadTerrain(path, {}, {cancelReading, {}}));
        }
    }

    void aBufferIsOnlyEverABinFileInTheModelsFolder()
    {
        const Folder folder;
        const Gltf gltf(hillside());
        std::filesystem::create_directory(folder / "model");
        folder.write("model/diary.txt", gltf.buffer);
        const std::string outside = toUtf8(folder.write("other.bin", gltf.buffer));

        for (const QString uri : {"diary.txt", "../other.bin", "%2E%2E/other.bin", outside.c_str()}) {
            VERIFY_REFUSED(folder.write("model/hill.gltf", gltf.text(uri)), "within its own folder");
        }
    }

    void materialsAndTexturesAreOnlyEverFilesOfThoseKinds()
    {
        const Folder folder;
        const Folder elsewhere;
        folder.write("diary.txt", "newmtl paint\nKd 1 0 0\n");
        folder.write("photo.txt", quartersPng());
        folder.write("site.mtl", "newmtl paint\nmap_Kd photo.txt\nnewmtl other\nmap_Kd " +
                                     toUtf8(elsewhere.write("photo.png", quartersPng())) + '\n');
        const std::string obj = "mtllib site.mtl\nmtllib diary.txt\nusemtl paint\n" + objText(hillside()) +
                                "usemtl other\nv 50 0 5\nf 3 10 6\n";

        const LoadedTerrain loaded = load(folder.write("site.obj", obj));
        QCOMPARE(loaded.report.files, (std::vector{folder / "site.obj", folder / "site.mtl"}));
        QCOMPARE(loaded.report.warnings.size(), 3U);
        QVERIFY(loaded.terrain->appearance == nullptr);
    }

    void noFileReachesTheNetwork()
    {
        const Listener listener;
        const Folder folder;
        for (const std::string prefix : {"", "/vsicurl/"}) {
            const std::string address = prefix + listener.address();
            folder.write("site.mtl", "newmtl paint\nmap_Kd " + address + '\n');
            const std::string obj = "mtllib site.mtl\nmtllib " + address + ".mtl\nusemtl paint\n" + objText(hillside());
            QCOMPARE(load(folder.write("site.obj", obj)).report.warnings.size(), 2U);

            const std::string gltf = Gltf(hillside()).text(QString::fromStdString(address + ".bin"));
            VERIFY_REFUSED(folder.write("site.gltf", gltf), "needs a buffer");
        }
        QVERIFY(!listener.wasCalled());
    }

    void wordsFromAFileCannotSteerATerminal()
    {
        const Folder folder;
        const auto path = folder.write("site.obj", "mtllib \x1B[2Jsite.mtl\nusemtl paint\n" + objText(hillside()));
        QVERIFY(std::ranges::none_of(load(path).report.warnings.at(0).text, [](char mark) { return mark == '\x1B'; }));
        VERIFY_REFUSED(folder.write("site.gltf", Gltf(hillside()).text("a\x1B[2J.bin")), "\"a[2J.bin\"");
    }
};

QTEST_GUILESS_MAIN(BadMeshTest)
#include "bad_mesh_test.moc"
