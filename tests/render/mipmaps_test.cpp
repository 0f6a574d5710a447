#include "render/mipmaps.h"

#include <QTest>

#include <random>

using namespace fellwalk;

namespace {

double meanRed(const std::vector<Rgba>& texels)
{
    double sum = 0.0;
    for (const Rgba& texel : texels) {
        sum += texel.r;
    }
    return sum / static_cast<double>(texels.size());
}

}  // namespace

class MipmapsTest : public QObject {
    Q_OBJECT

private slots:
    void eachTexelIsTheMeanOfFourInItsOwnLayer()
    {
        const std::vector<Rgba> layers{{0, 8, 0, 255}, {40, 8, 0, 255}, {80, 8, 0, 255}, {120, 8, 4, 255},
                                       {4, 0, 9, 0},   {4, 0, 9, 0},    {4, 0, 9, 100},  {4, 200, 9, 100}};
        QVERIFY((nextMipmap(layers, {2, 2}) == std::vector<Rgba>{{60, 8, 1, 255}, {4, 50, 9, 50}}));
    }

    void anOddSideLosesItsMiddleAndNotItsEnd()
    {
        const std::vector<Rgba> line{Rgba(0), Rgba(20), Rgba(99), Rgba(60), Rgba(80)};
        const std::vector<Rgba> halved{Rgba(10), Rgba(70)};
        QVERIFY(nextMipmap(line, {5, 1}) == halved);
        QVERIFY(nextMipmap(line, {1, 5}) == halved);
    }

    void theLastMipmapsAreNoLighterThanTheFirst()
    {
        glm::ivec2 size(512, 256);
        std::mt19937 random(1);
        std::vector<Rgba> texels(static_cast<std::size_t>(size.x) * size.y);
        for (Rgba& texel : texels) {
            texel = Rgba(random() % 256);
        }

        const double mean = meanRed(texels);
        for (; size.y > 16; size = nextMipmapSize(size)) {
            texels = nextMipmap(texels, size);
        }
        QCOMPARE(texels.size(), 32U * 16U);
        QVERIFY2(std::abs(meanRed(texels) - mean) < 0.1, qPrintable(QString::number(meanRed(texels) - mean)));
    }
};

QTEST_APPLESS_MAIN(MipmapsTest)
#include "mipmaps_test.moc"
