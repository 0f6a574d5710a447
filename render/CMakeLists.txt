add_library(fellwalk_render STATIC)
fellwalk_add_folders(fellwalk_render warm . frame layers materials passes picture scenery)
target_link_libraries(fellwalk_render PUBLIC fellwalk_core Qt6::Gui Qt6::OpenGL)
fellwalk_strict_warnings(fellwalk_render)
if(FELLWALK_INCREMENTAL)
  fellwalk_precompile(fellwalk_render <QImage> <QOpenGLExtraFunctions> <core/simulation/snapshot.h>)
endif()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(fellwalk_render shaders PREFIX /shaders BASE ${PROJECT_SOURCE_DIR}/resources/shaders FILES ${shaders}
                 OUTPUT_TARGETS shader_objects)
set_target_properties(fellwalk_render PROPERTIES FELLWALK_RESOURCE_OBJECTS "${shader_objects}")
