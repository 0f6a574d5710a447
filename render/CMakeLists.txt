add_library(
  fellwalk_render STATIC
  annotations.cpp
  backdrop.cpp
  canvas.cpp
  capsule_mesh.cpp
  daylight.cpp
  gl.cpp
  grid_ground.cpp
  ground_paint.cpp
  mesh_ground.cpp
  noise.cpp
  offscreen.cpp
  palette.cpp
  programs.cpp
  props.cpp
  quality.cpp
  renderer.cpp
  retouch.cpp
  scene.cpp
  shader_source.cpp
  strokes.cpp)
target_link_libraries(fellwalk_render PUBLIC fellwalk_core fellwalk_lod Qt6::Gui Qt6::OpenGL)
fellwalk_strict_warnings(fellwalk_render)
fellwalk_precompile(fellwalk_render <QImage> <QOpenGLExtraFunctions>)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(fellwalk_render shaders PREFIX /shaders BASE ${PROJECT_SOURCE_DIR}/resources/shaders FILES ${shaders})
