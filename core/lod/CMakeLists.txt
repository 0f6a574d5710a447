find_package(meshoptimizer REQUIRED)

add_library(
  fellwalk_lod STATIC
  grid_errors.cpp
  grid_samples.cpp
  grid_selection.cpp
  hill_shadows.cpp
  horizon.cpp
  mesh_chunks.cpp
  mesh_simplification.cpp
  mesh_vertices.cpp
  relief.cpp
  sun_depths.cpp
  terrain_detail.cpp
  view.cpp)
target_link_libraries(
  fellwalk_lod
  PUBLIC fellwalk_core
  PRIVATE meshoptimizer::meshoptimizer)
fellwalk_strict_warnings(fellwalk_lod)
fellwalk_precompile(fellwalk_lod)
