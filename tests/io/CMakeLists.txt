set(suite_headers <tests/io/fixtures.h>)

find_package(GDAL REQUIRED)
find_package(assimp REQUIRED)

set(FELLWALK_ASSIMP_MODELS /usr/share/assimp/models CACHE PATH "Where assimp's test models are")

add_library(fellwalk_test_files STATIC model_files.cpp models.cpp rasters.cpp)
target_link_libraries(fellwalk_test_files PUBLIC fellwalk_io fellwalk_test_support GDAL::GDAL Qt6::Test
                      PRIVATE PkgConfig::OpenEXR)

foreach(suite bad_grid bad_mesh drape elevation export heightmap model obj_ply text)
  fellwalk_add_suite(${suite} fellwalk_test_files)
endforeach()

foreach(suite placement png splat tile_folder vertical_axis voids)
  fellwalk_add_suite(${suite} fellwalk_test_files)
endforeach()

foreach(suite large_grid mosaic packaging)
  fellwalk_add_suite(${suite} fellwalk_test_files PkgConfig::IoLibraries)
endforeach()

fellwalk_add_suite(columns fellwalk_test_files)
fellwalk_add_suite(model_statements fellwalk_test_files PkgConfig::IoLibraries)

foreach(suite engines model_layers vector_layers)
  fellwalk_add_suite(${suite} fellwalk_io fellwalk_test_support GDAL::GDAL)
endforeach()

fellwalk_add_suite(assimp_models fellwalk_test_files assimp::assimp)
target_compile_definitions(io_assimp_models_test PRIVATE ASSIMP_MODELS="${FELLWALK_ASSIMP_MODELS}")

add_library(fellwalk_test_las STATIC las_files.cpp)
target_link_libraries(fellwalk_test_las PUBLIC fellwalk_core $<TARGET_NAME_IF_EXISTS:laszip::laszip>)
fellwalk_add_suite(las fellwalk_test_files fellwalk_test_las)
