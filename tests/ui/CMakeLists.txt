set(suite_headers <tests/ui/driver.h>)

add_library(fellwalk_window_driver STATIC dialog_answers.cpp driver.cpp)
target_link_libraries(fellwalk_window_driver PUBLIC fellwalk_test_support fellwalk_ui Qt6::Test)

# The first precompiles the headers for all, so it must not be the one that links LASzip.
foreach(suite controls debugger engines failures files flights input layers monkey panels pictures recovery
              scenes sights streaming tiles tools undo cloud)
  fellwalk_add_suite(${suite} fellwalk_window_driver)

  # A window that opened beside it would take the keyboard. The other suites fill the time, so these start first.
  set_tests_properties(ui/${suite} PROPERTIES RESOURCE_LOCK keyboard COST 1000)
endforeach()
target_sources(ui_failures_test PRIVATE allocation_limit.cpp)
target_link_libraries(ui_cloud_test PRIVATE fellwalk_test_las)

# It throws exceptions up through Qt's delivery of events, which then frees nothing that it held.
set_property(TEST ui/failures APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
