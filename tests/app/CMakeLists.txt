fellwalk_add_suite(commands fellwalk_core Qt6::Gui)
target_compile_definitions(app_commands_test PRIVATE PROGRAM="$<TARGET_FILE:fellwalk>")
add_dependencies(app_commands_test fellwalk)

fellwalk_add_suite(reference fellwalk_core)
