add_executable(
  fellwalk
  arguments.cpp
  commands.cpp
  generate_command.cpp
  help.cpp
  info_command.cpp
  main.cpp
  opened.cpp
  probe_command.cpp
  render_command.cpp
  replay_command.cpp
  result.cpp
  route_command.cpp
  viewshed_command.cpp)
target_link_libraries(fellwalk PRIVATE fellwalk_documents fellwalk_render fellwalk_ui)
target_compile_definitions(fellwalk PRIVATE FELLWALK_VERSION="${PROJECT_VERSION}")
set_target_properties(fellwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fellwalk_strict_warnings(fellwalk)
fellwalk_precompile(fellwalk <QJsonObject>)
