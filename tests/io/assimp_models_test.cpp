#include "core/support/text.h"
#include "tests/io/fixtures.h"

#include <QDirIterator>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <fnmatch.h>

using namespace fellwalk;
using namespace fellwalk::testing;

namespace {

const QDir models(ASSIMP_MODELS);

// Patterns for the files that may be refused. No other may.

// Lines, points, lights, cameras, or parts of other models.
constexpr std::string_view groundless =
    "AC/*Line.ac;AC/nosurfaces.ac;Collada/cameras.dae;Collada/lights.dae;MDL/*HL1*/manT.mdl;MDL/*HL1*/*0?.mdl;"
    "OBJ/point_cloud.obj;OBJ/testline.obj;OBJ/testpoints.obj;OpenGEX/light_issue1262.ogex;PLY/points.ply;"
    "glTF2/TestNoRootNode/*;*/Mesh_PrimitiveMode_0[0-37-9].gltf;*/Mesh_PrimitiveMode_10.gltf;X3D/IndexedLineSet.x3d";

constexpr std::string_view damaged =
    "FBX/transparentTest.fbx;OBJ/number_formats.obj;OFF/invalid.off;PLY/pond.0.ply;glTF2/BoxWithInfinites*;"
    "glTF2/IndexOutOfRange/*;glTF2/MissingBin/*;glTF2/RecursiveNodes/*;glTF2/SchemaFailures/*;glTF2/issue_3269/*;"
    "glTF2/wrongTypes/*";

// The assimp program of version 5.2 fails on these too.
constexpr std::string_view beyondAssimp =
    "BLEND/BlenderDefault_262.blend;COB/*_ascii.cob;Collada/library_animation_clips.dae;IRR/*;IRRMesh/*;"
    "LWO/LWOB/ConcavePolygon.lwo;LWO/*/sphere_with_mat_gloss_*;LWO/*/bluewithcylindrictexz.lwo;NFF/*/cone.nff;"
    "OpenGEX/animation_example.ogex;OpenGEX/empty_camera.ogex;glTF/BoxTextured-glTF-Binary/*";

bool isDoubtful(const QString& name)
{
    const auto matches = [&](std::string_view pattern) {
        return fnmatch(std::string(pattern).c_str(), qPrintable(name), 0) == 0;
    };
    return std::ranges::any_of(std::array{groundless, damaged, beyondAssimp},
                               [&](std::string_view list) { return std::ranges::any_of(split(list, ';'), matches); });
}

/// A row for each model with one of `extensions` that `isWanted`, in a column called "name".
void addModels(const std::vector<std::string>& extensions, const auto& isWanted)
{
    QStringList patterns;
    for (const std::string& extension : extensions) {
        patterns << QString::fromStdString("*." + extension);
    }

    QTest::addColumn<QString>("name");
    for (QDirIterator files(models.path(), patterns, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString name = models.relativeFilePath(files.next());
        if (!name.startsWith("invalid/") && isWanted(name)) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }
}

/// What does not depend on the order of the faces, or on how flat polygons are cut.
struct Measures {
    std::size_t faces = 0;
    double area = 0.0;
    glm::dvec3 moment{0.0};
    Box bounds;

    /// A triangle that faces against `normal` counts against the area.
    void add(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::dvec3& normal = {})
    {
        const glm::dvec3 across = glm::cross(b - a, c - a);
        const double own = (glm::dot(across, normal) < 0.0 ? -0.5 : 0.5) * glm::length(across);
        ++faces;
        area += own;
        moment += own * (a + b + c) / 3.0;
        for (const glm::dvec3& corner : {a, b, c}) {
            bounds.include(corner);
        }
    }
};

Measures measure(const Terrain& terrain)
{
    const glm::dvec3 origin(terrain.frame.origin.x, terrain.frame.origin.y, 0.0);
    const std::span<const glm::dvec3> vertices = terrain.mesh()->vertices();
    Measures measures;
    for (const auto& [a, b, c] : terrain.mesh()->faces()) {
        measures.add(origin + vertices[a], origin + vertices[b], origin + vertices[c]);
    }
    return measures;
}

/// Each polygon is measured as a signed fan. assimp's own cutting would not do: 5.4 leaves holes in concave ones.
Measures measure(const aiScene& scene)
{
    Measures measures;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            const auto corner = [&](unsigned index) {
                const aiVector3D vertex = mesh->mVertices[face.mIndices[index]];
                return glm::dvec3(vertex.x, vertex.y, vertex.z);
            };
            glm::dvec3 normal(0.0);
            for (unsigned last = 2; last < face.mNumIndices; ++last) {
                normal += glm::cross(corner(last - 1) - corner(0), corner(last) - corner(0));
            }
            for (unsigned last = 2; last < face.mNumIndices; ++last) {
                measures.add(corner(0), corner(last - 1), corner(last), normal);
            }
        }
    }
    return measures;
}

}  // namespace

/// Runs on the models of Debian's assimp-testmodels.
class AssimpModelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY2(models.exists("OBJ/spider.obj"), "Install assimp-testmodels."); }

    void everyOrdinaryModelOpens_data()
    {
        const std::vector<FileKind> kinds = terrainFileKinds();
        addModels(std::ranges::find(kinds, "Meshes", &FileKind::title)->extensions,
                  [](const QString& /*name*/) { return true; });
    }

    void everyOrdinaryModelOpens()
    {
        QFETCH(QString, name);
        try {
            QVERIFY(measure(*load(pathFromUtf8(models.filePath(name).toStdString())).terrain).area > 0.0);
        } catch (const FileError& error) {
            QVERIFY2(isDoubtful(name), error.what());
        }
    }

    void ourReadersAgreeWithAssimp_data()
    {
        // assimp reads no UTF-16, and makes no faces for a cloud of points.
        addModels({"obj", "ply"}, [](const QString& name) {
            return !isDoubtful(name) && name != "OBJ/box_UTF16BE.obj" && name != "PLY/issue623.ply";
        });
    }

    void ourReadersAgreeWithAssimp()
    {
        QFETCH(QString, name);
        const std::string path = models.filePath(name).toStdString();
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(path, 0);
        QVERIFY2(scene != nullptr, importer.GetErrorString());

        const Measures theirs = measure(*scene);
        const Measures ours = measure(*load(pathFromUtf8(path), {.up = Axis::Z, .scale = 1.0}).terrain);
        const double reach =
            glm::length(theirs.bounds.low) + glm::length(theirs.bounds.high);  // A float rounds by a share of this.
        QCOMPARE(ours.faces, theirs.faces);
        VERIFY_NEAR(ours.bounds.low, theirs.bounds.low, 1e-6 * reach);
        VERIFY_NEAR(ours.bounds.high, theirs.bounds.high, 1e-6 * reach);
        VERIFY_NEAR(ours.area, theirs.area, 1e-6 * reach * std::sqrt(theirs.area));
        VERIFY_NEAR(ours.moment / ours.area, theirs.moment / theirs.area, 1e-5 * reach);
    }
};

QTEST_GUILESS_MAIN(AssimpModelsTest)
#include "assimp_models_test.moc"
