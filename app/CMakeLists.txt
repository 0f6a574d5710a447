# The rest of this folder is compiled with the window, whose headers it shares.
add_executable(fellwalk main/main.cpp)
target_link_libraries(fellwalk PRIVATE fellwalk_ui)
add_dependencies(fellwalk fellwalk-import)
set_target_properties(fellwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fellwalk_strict_warnings(fellwalk)
