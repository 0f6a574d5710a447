// Reads a raster's first band with GDAL and does nothing else, as a yardstick for opening it.

#include <gdal.h>
#include <gdal_frmts.h>

#include <vector>

int main(int argc, char** argv)
{
    GDALRegister_GTiff();
    GDALDatasetH dataset = argc == 2 ? GDALOpen(argv[1], GA_ReadOnly) : nullptr;
    if (dataset == nullptr) {
        return 1;
    }

    const int columns = GDALGetRasterXSize(dataset);
    const int rows = GDALGetRasterYSize(dataset);
    std::vector<float> heights(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
    return GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, 0, 0, columns, rows, heights.data(), columns, rows,
                        GDT_Float32, 0, 0);
}
