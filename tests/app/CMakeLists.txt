add_compile_definitions(PROGRAM="$<TARGET_FILE:fellwalk>")

fellwalk_add_suite(commands fellwalk_core Qt6::Gui)
add_dependencies(app_commands_test fellwalk)
set_tests_properties(app/commands PROPERTIES RESOURCE_LOCK keyboard)

fellwalk_add_suite(reference fellwalk_core Qt6::Gui)
