add_library(fellwalk_render STATIC palette.cpp)
target_link_libraries(fellwalk_render PUBLIC fellwalk_core Qt6::Gui Qt6::OpenGL)
fellwalk_strict_warnings(fellwalk_render)
