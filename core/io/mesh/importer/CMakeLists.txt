find_package(assimp REQUIRED)

add_library(fellwalk_importer_messages STATIC messages.cpp)
target_link_libraries(fellwalk_importer_messages PUBLIC fellwalk_core)
fellwalk_strict_warnings(fellwalk_importer_messages)

add_executable(
  fellwalk-import
  conventions.cpp
  faults.cpp
  main.cpp
  model_files.cpp
  paint.cpp
  platform.cpp
  scene.cpp
  watchdog.cpp)
target_link_libraries(fellwalk-import PRIVATE fellwalk_importer_messages assimp::assimp)
fellwalk_strict_warnings(fellwalk-import)
fellwalk_precompile(fellwalk-import)

# The build tree is laid out as an installation is, and core/io/mesh/child_process.cpp searches both alike.
set_target_properties(fellwalk-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/libexec/fellwalk>)
install(TARGETS fellwalk-import RUNTIME DESTINATION libexec/fellwalk)

target_link_libraries(fellwalk_io PRIVATE fellwalk_importer_messages)
add_dependencies(fellwalk_io fellwalk-import)
