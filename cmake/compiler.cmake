set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A library is compiled without waiting for those that it links.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

if(NOT MSVC)
  # The exact predicates count on each operation being rounded by itself. The rest let loops be vectorised, and change
  # no result.
  add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At -O2 it would vectorise only the loops whose length it knows.
  add_compile_options(-fvect-cost-model=dynamic)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees an overlap or an overflow in any "text" + std::string.
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND FELLWALK_UNITY)
  # It takes each source file of a unity build for a header, in which private types would be a fault.
  add_compile_options(-Wno-subobject-linkage)
  # Left alone, it collects garbage from 128 MB on, which finds little in files this large.
  add_compile_options(--param=ggc-min-heapsize=1000000)
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # It warns of each `omp simd` loop that a sanitizer keeps it from vectorising.
  add_compile_options(-Wno-pass-failed)
endif()

if(FELLWALK_SANITIZERS)
  add_compile_options(-fsanitize=${FELLWALK_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FELLWALK_SANITIZERS})
  # GCC's own instrumentation of <regex> sets this off.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

# Holds a target to the strict warnings, as all of the source is, but not the tests. Looking for them takes time, so a
# build that only wants the program leaves them out.
function(fellwalk_strict_warnings target)
  if(NOT FELLWALK_WERROR)
    return()
  endif()

  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(
      ${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
                        -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2)
  endif()
endfunction()

# Parses the usual headers, and any others named, once for all of a target's files. Name only headers that most of them
# include: a change to one compiles them all again.
function(fellwalk_precompile target)
  set(standard algorithm array atomic chrono cmath filesystem functional map memory mutex numeric optional set span
               string variant vector)
  list(TRANSFORM standard REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${standard} <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${ARGN})
endfunction()

# Puts the source in one folder into a unity file, which the Release build optimises to `level`.
function(fellwalk_add_to_unit target folder unit level)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  target_sources(${target} PRIVATE ${sources})

  string(MAKE_C_IDENTIFIER ${unit} unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O${level}>)
endfunction()

# fellwalk_add_folders(TARGET OPTIMISE LEVEL FOLDERS FOLDER...) gives a target all the source in those folders.
#
# The compiler spends most of its time on headers and templates, which it goes through once for each file. So all these
# folders are compiled as one file, and the private names in them must differ. Give a high level only to code that repays
# the longer compiling.
function(fellwalk_add_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" OPTIMISE FOLDERS)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FELLWALK_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS given_FOLDERS)
    if(FELLWALK_INCREMENTAL)
      fellwalk_add_to_unit(${target} ${folder} ${folder} ${given_OPTIMISE})
    else()
      fellwalk_add_to_unit(${target} ${folder} O${given_OPTIMISE} ${given_OPTIMISE})
    endif()
  endforeach()
endfunction()
