#include "core/io/media/image_writer.h"
#include "tests/io/fixtures.h"

#include <gdal_priv.h>

#include <random>

using namespace fellwalk;
using namespace fellwalk::testing;

class PngTest : public QObject {
    Q_OBJECT

private slots:
    void everyPixelIsReadBack_data()
    {
        QTest::addColumn<int>("width");
        QTest::addColumn<int>("height");
        QTest::addColumn<int>("rowsInBand");
        QTest::newRow("one pixel") << 1 << 1 << 1;
        QTest::newRow("several strips in several bands") << 701 << 500 << 230;
        QTest::newRow("the widest") << 32768 << 7 << 7;
    }

    void everyPixelIsReadBack()
    {
        QFETCH(int, width);
        QFETCH(int, height);
        QFETCH(int, rowsInBand);

        // Noise does not shrink, and the unused bytes are left zero.
        std::mt19937 random(5);
        const std::size_t rowSize = 4 * static_cast<std::size_t>(width);
        std::vector<std::byte> pixels(rowSize * height);
        for (std::size_t index = 0; index < pixels.size(); ++index) {
            pixels[index] = static_cast<std::byte>(index % 4 == 3 ? 0 : random());
        }

        const Folder folder;
        const std::unique_ptr<ImageWriter> writer = startPng(folder / "noise.png", {width, height});
        for (int row = 0; row < height; row += rowsInBand) {
            writer->write(std::span(pixels).subspan(row * rowSize, std::min(rowsInBand, height - row) * rowSize));
        }
        writer->finish();

        GDALAllRegister();
        const GDALDatasetUniquePtr file(GDALDataset::Open((folder / "noise.png").c_str()));
        std::vector<std::byte> read(pixels.size());
        QVERIFY(file && file->GetRasterCount() == 3);
        QCOMPARE(file->RasterIO(GF_Read, 0, 0, width, height, read.data(), width, height, GDT_Byte, 3, nullptr, 4,
                                static_cast<GSpacing>(rowSize), 1),
                 CE_None);
        QVERIFY(read == pixels);
    }
};

QTEST_GUILESS_MAIN(PngTest)
#include "png_test.moc"
