find_package(GDAL REQUIRED)

# On Debian, OpenEXR's own CMake package needs Imath's Python bindings.
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3)

add_library(
  fellwalk_io STATIC
  export.cpp
  formats.cpp
  geo/crs.cpp
  geo/dataset.cpp
  geo/map_units.cpp
  grid/ascii_grid.cpp
  grid/colour_encoding.cpp
  grid/exr.cpp
  grid/grid_scale.cpp
  grid/hgt.cpp
  grid/pgm.cpp
  grid/raster.cpp
  grid/raw_grid.cpp
  grid/raw_samples.cpp
  grid/sample_grid.cpp
  grid/sample_rows.cpp
  grid/void_filling.cpp
  grid/void_markers.cpp
  grid/written_samples.cpp
  import.cpp
  input_file.cpp
  load.cpp
  output_file.cpp
  picture/drape.cpp
  picture/picture.cpp
  points/lattice.cpp
  points/points.cpp
  points/triangulation.cpp
  projection.cpp
  text/column_names.cpp
  text/point_table.cpp
  text/table_layout.cpp
  text/text_file.cpp
  text/words.cpp)
target_link_libraries(fellwalk_io PUBLIC fellwalk_core PRIVATE GDAL::GDAL PkgConfig::OpenEXR Qt6::Core)
fellwalk_strict_warnings(fellwalk_io)
fellwalk_precompile(fellwalk_io <QString>)

add_subdirectory(documents)
add_subdirectory(mesh)
