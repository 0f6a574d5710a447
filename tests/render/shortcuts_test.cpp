#include "core/lod/terrain_detail.h"
#include "render/frame/full_frame.h"
#include "render/materials/texture_cache.h"
#include "render/offscreen.h"
#include "tests/render/pictures.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace fellwalk;

namespace {

TerrainPointer woodedHills()
{
    const TerrainPointer terrain = gridOf({120, 120}, GridLayout::northUp({10.0, 10.0}), [](int column, int row) {
        return 400.0 + 25.0 * std::sin(column / 5.0) + 20.0 * std::cos(row / 4.0);
    });
    terrain->frame.centre = GeoPoint{47.0, 9.0};
    return terrain;
}

std::vector<Rgba> fullPictureOf(const Snapshot& snapshot, Rasteriser rasteriser)
{
    const OffscreenContext context;
    const Texture colours = blankTexture({width, height}, Texture::Format::Colour);
    const Framebuffer target({&colours}, nullptr);
    WorldDrawer world(Rasteriser::Software);
    world.setDetail(buildDetail(snapshot.terrain));

    const RenderScene scene(snapshot, {.size = {width, height}, .isFull = true}, 1.0);
    gl().glEnable(GL_DEPTH_TEST);
    world.beginFrame(scene, {});
    FullFrame(world, rasteriser).draw(scene, {}, {.framebuffer = target.id(), .size = {width, height}}, 1);
    return target.read(1);
}

QImage newPictureOf(const TerrainPointer& terrain, const std::string& flags)
{
    return OffscreenRenderer().draw(buildDetail(terrain), snapshotOf(terrain, flags), {}).colour;
}

}  // namespace

/// The ways in which the renderer saves time must not change a picture.
class ShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { keepTexturesIn({}); }

    // Only a software rasteriser leaves it out.
    void leavingOutHiddenSceneryChangesNoPixel()
    {
        const TerrainPointer terrain = woodedHills();
        for (const std::string view : {"pitch=-15", "heading=140 exaggeration=2", "mode=fly above=30 heading=250"}) {
            const Snapshot snapshot = snapshotOf(terrain, view + " shadows=off");
            const std::vector<Rgba> whole = fullPictureOf(snapshot, Rasteriser::Hardware);
            QVERIFY(whole == fullPictureOf(snapshot, Rasteriser::Software));
            QVERIFY(whole !=
                    fullPictureOf(snapshotOf(terrain, view + " shadows=off scenery=off"), Rasteriser::Software));
        }
    }

    void aSheetIsSeenFromAboveAndFromBelow()
    {
        const TerrainPointer sheet = meshOf(*hills());
        const std::shared_ptr<TerrainDetail> detail = buildDetail(sheet);
        OffscreenRenderer renderer;
        for (const double side : {1.0, -1.0}) {
            Snapshot snapshot = snapshotOf(sheet, "mode=fly quality=medium");
            const Surface& ground = *sheet->surface;
            const glm::dvec3 middle = ground.position(*ground.topAt(plan(ground.bounds().centre())));
            snapshot.camera = {middle + glm::dvec3(0.0, 0.0, 30.0 * side), orientationOf({0.0, -89.9 * side})};
            const std::vector<float> depth = renderer.draw(detail, snapshot, {}, Depth::Keep).depth;
            QVERIFY(std::abs(depth[height / 2 * width + width / 2] - 30.0F) < 1.0F);
        }
    }

    void keptTexturesGiveTheSamePicture()
    {
        const TerrainPointer terrain = woodedHills();
        const QImage made = newPictureOf(terrain, "pitch=-10");

        const QTemporaryDir folder;
        keepTexturesIn(folder.path());
        QCOMPARE(newPictureOf(terrain, "pitch=-10"), made);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 4);
        QCOMPARE(newPictureOf(terrain, "pitch=-10"), made);
    }

    void texelsAreMadeAgainOnlyIfTheirFileIsCutShortOrAnotherBuilds()
    {
        const QTemporaryDir folder;
        keepTexturesIn(folder.filePath("textures"));
        int makings = 0;
        const auto fetch = [&] {
            return cachedTexels("test", 100, [&] { return std::vector(100, Rgba(++makings)); }).back().r;
        };
        QCOMPARE(fetch(), 1);
        QCOMPARE(fetch(), 1);

        QFile file(folder.filePath("textures/test.rgba"));
        QVERIFY(file.resize(file.size() - 1));
        QCOMPARE(fetch(), 2);
        QCOMPARE(fetch(), 2);

        QVERIFY(file.open(QIODevice::ReadWrite) && file.putChar('0') && file.flush());
        QCOMPARE(fetch(), 3);

        keepTexturesIn(folder.filePath("textures/test.rgba/no folder"));
        QCOMPARE(fetch(), 4);
        QCOMPARE(fetch(), 5);
    }
};

QTEST_MAIN(ShortcutsTest)
#include "shortcuts_test.moc"
