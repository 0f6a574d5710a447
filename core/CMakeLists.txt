add_library(fellwalk_core STATIC)
fellwalk_add_folders(fellwalk_core hot analysis cloud geometry lod motion query streaming support terrain world)
fellwalk_add_folders(fellwalk_core cold film flight simulation)
fellwalk_set_heat(
  fellwalk_core cold analysis/route_markup analysis/stretches analysis/sun analysis/sun_day analysis/viewshed
  lod/terrain_detail streaming/tile_fetcher world/engine_scale world/layer_spec world/shapes world/world)
target_include_directories(fellwalk_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/fellwalk>)
target_compile_features(fellwalk_core PUBLIC cxx_std_20)

# The exact predicates, some of which are inline, count on each operation being rounded by itself.
target_compile_options(fellwalk_core INTERFACE $<INSTALL_INTERFACE:$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>>)
target_link_libraries(
  fellwalk_core
  PUBLIC glm::glm Threads::Threads
  PRIVATE meshoptimizer::meshoptimizer TBB::tbb $<BUILD_INTERFACE:FastFloat::fast_float>)
fellwalk_strict_warnings(fellwalk_core)
if(FELLWALK_INCREMENTAL)
  fellwalk_precompile(fellwalk_core <core/support/text.h> <core/terrain/heightfield.h> <core/terrain/terrain.h>)
endif()

add_subdirectory(io)
