# The first suite in a folder precompiles the headers for the rest, so they must all link the same Qt modules.
# A folder names in `suite_headers` any of ours that all its suites include.
function(fellwalk_share_precompiled target)
  get_property(first DIRECTORY PROPERTY FELLWALK_FIRST_SUITE)
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    fellwalk_precompile(${target} <QTest> ${suite_headers})
    set_property(DIRECTORY PROPERTY FELLWALK_FIRST_SUITE ${target})
  endif()
endfunction()

# fellwalk_add_suite(NAME LIBRARIES...) builds NAME_test.cpp as one Qt Test suite, labelled with its folder's name.
# Its own code is not optimised, unless the folder sets `suites_use_brute_force`.
function(fellwalk_add_suite name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target ${folder}_${name}_test)
  add_executable(${target} ${name}_test.cpp)
  add_dependencies(${target} fellwalk-import)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_link_libraries(${target} PRIVATE Qt6::Test ${ARGN})
  if(NOT MSVC AND NOT suites_use_brute_force)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  fellwalk_share_precompiled(${target})
  # This file is empty, as a suite includes what moc makes of it.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp
                              PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  add_test(NAME ${folder}/${name} COMMAND ${target})
  set_tests_properties(${folder}/${name} PROPERTIES LABELS ${folder} TIMEOUT 900)
  set_property(TEST ${folder}/${name} APPEND PROPERTY
    ENVIRONMENT "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/lsan.supp'")
  if(TARGET fellwalk_keep_loaded)
    set_property(TEST ${folder}/${name} APPEND PROPERTY ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:fellwalk_keep_loaded>)
  endif()
endfunction()

if(FELLWALK_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(FELLWALK_SANITIZERS)
  add_compile_definitions(FELLWALK_SANITIZED)
endif()

if(NOT MSVC)
  # Tests spend their time in the libraries, so optimising their own code further would only slow the build.
  add_compile_options(-O1)
endif()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(fuzz)
add_subdirectory(io)
add_subdirectory(documents)
add_subdirectory(lod)

if(FELLWALK_WINDOW)
  add_subdirectory(render)
  add_subdirectory(ui)
  add_subdirectory(app)

  # CI builds the example against an installed copy. This only keeps it in sight of clang-tidy.
  add_library(example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/example/walk_north.cpp)
  target_link_libraries(example PRIVATE fellwalk_io fellwalk_render)
endif()
