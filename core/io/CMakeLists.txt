add_library(fellwalk_io STATIC)
fellwalk_add_folders(fellwalk_io warm cloud grid mesh points text)
fellwalk_add_folders(fellwalk_io cold . base cache documents export geo layers media missions mosaic open picture vector)
target_link_libraries(fellwalk_io PUBLIC fellwalk_core PRIVATE GDAL::GDAL PkgConfig::OpenEXR PkgConfig::IoLibraries
                      Qt6::Core)
fellwalk_strict_warnings(fellwalk_io)
if(FELLWALK_INCREMENTAL)
  fellwalk_precompile(fellwalk_io <QFile> <QRegularExpression> <core/io/base/import.h> <core/io/geo/dataset.h>
                      <core/terrain/heightfield.h> <core/terrain/terrain.h>)
endif()

if(TARGET laszip::laszip)
  target_link_libraries(fellwalk_io PRIVATE $<BUILD_INTERFACE:laszip::laszip> $<INSTALL_INTERFACE:${laszip_installed}>)
endif()

# LASzip's header opens namespace std to all that follows it, so its one user comes last.
get_target_property(sources fellwalk_io SOURCES)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/cloud/laz_decoder.cpp)
set_property(TARGET fellwalk_io PROPERTY SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/cloud/laz_decoder.cpp)

add_subdirectory(mesh/importer)
