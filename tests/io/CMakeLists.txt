find_package(GDAL REQUIRED)

add_library(fellwalk_test_rasters STATIC rasters.cpp)
target_link_libraries(fellwalk_test_rasters PUBLIC fellwalk_io fellwalk_test_support GDAL::GDAL Qt6::Test
                      PRIVATE PkgConfig::OpenEXR)

foreach(suite bad_grid drape elevation export heightmap text)
  fellwalk_add_suite(${suite} fellwalk_test_rasters)
endforeach()
