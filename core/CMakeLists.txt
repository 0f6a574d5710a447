add_library(
  fellwalk_core STATIC
  analysis/sun.cpp
  geometry/box.cpp
  geometry/orientation.cpp
  geometry/section.cpp
  geometry/triangle.cpp
  motion/body.cpp
  motion/cameras.cpp
  motion/fence.cpp
  motion/flyer.cpp
  motion/motion_log.cpp
  motion/pose.cpp
  motion/stride.cpp
  motion/walker.cpp
  query/normals.cpp
  query/picking.cpp
  query/sweep.cpp
  query/trace.cpp
  simulation/placement.cpp
  simulation/script.cpp
  simulation/setting_row.cpp
  simulation/settings_table.cpp
  simulation/settings_text.cpp
  simulation/simulation.cpp
  simulation/trace_row.cpp
  simulation/trail.cpp
  support/parallel.cpp
  support/text.cpp
  terrain/bvh.cpp
  terrain/diamond_square.cpp
  terrain/exaggerated_surface.cpp
  terrain/floor.cpp
  terrain/grid_layout.cpp
  terrain/half_edge_mesh.cpp
  terrain/height_pyramid.cpp
  terrain/height_tiles.cpp
  terrain/heightfield.cpp
  terrain/surface.cpp)
target_include_directories(fellwalk_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(fellwalk_core PUBLIC glm::glm Threads::Threads)
fellwalk_strict_warnings(fellwalk_core)

add_subdirectory(io)
add_subdirectory(lod)
