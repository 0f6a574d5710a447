find_package(assimp REQUIRED)

# It shares only the messages with fellwalk_io, so that it starts without loading GDAL and Qt.
add_executable(fellwalk-import ../importer_messages.cpp)
fellwalk_add_folders(fellwalk-import cold .)
set_source_files_properties(../importer_messages.cpp PROPERTIES UNITY_GROUP cold)
target_link_libraries(fellwalk-import PRIVATE fellwalk_core assimp::assimp)
fellwalk_strict_warnings(fellwalk-import)

# The build tree is laid out as an installation is, and core/io/mesh/child_process.cpp searches both alike.
set_target_properties(fellwalk-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/libexec/fellwalk>)
install(TARGETS fellwalk-import RUNTIME DESTINATION libexec/fellwalk)
