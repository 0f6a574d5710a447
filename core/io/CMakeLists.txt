add_library(fellwalk_io STATIC)

# `text` is first, or GCC would take its ColumnRole::Track to shadow the routes' Track.
fellwalk_add_folders(
  fellwalk_io cold text . base cache cloud documents export geo grid layers media mesh missions mosaic open picture points
  vector)

# These work on every sample, pixel, point or face.
fellwalk_set_heat(
  fellwalk_io warm
  cloud/las_records cloud/laz_decoder cloud/survey
  grid/ascii_grid grid/colour_encoding grid/grid_placement grid/grid_survey grid/grid_terrain grid/raster
  grid/raster_source grid/raw_samples grid/sample_grid grid/sample_rows grid/sample_source grid/void_markers
  grid/void_regions grid/void_rule grid/written_samples
  mesh/colours mesh/delaunay mesh/mesh_data mesh/obj mesh/ply mesh/ply_records mesh/polygons mesh/stl mesh/triangulation
  mosaic/resampling mosaic/tile_set
  picture/colour_bands picture/picture picture/pixel_format
  points/lattice points/longitudes points/points
  text/point_table text/table_layout text/text_file text/words)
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
