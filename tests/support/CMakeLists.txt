add_library(fellwalk_test_support STATIC oracle.cpp terrains.cpp)
target_link_libraries(fellwalk_test_support PUBLIC fellwalk_core)

# GCC's ASan allows nothing to be loaded before it.
if(FELLWALK_SANITIZERS MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  add_library(fellwalk_keep_loaded MODULE keep_loaded.c)
  # The programs that a suite starts load it too, and they may have no sanitizer.
  target_compile_options(fellwalk_keep_loaded PRIVATE -fno-sanitize=all)
  target_link_options(fellwalk_keep_loaded PRIVATE -fno-sanitize=all)
endif()
