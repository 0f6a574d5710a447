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

# The Release build's options for code that is `hot`, as the core is, `warm`, or `cold`.
if(NOT MSVC)
  set(fellwalk_hot_options -O3)
  set(fellwalk_warm_options -O2)
  set(fellwalk_cold_options -Og)
endif()

# GCC is spared the passes that take time and gain nothing in the benchmarks.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # -fexpensive-optimizations must stay. Without it an AVX function has no vzeroupper, which slows all that follows.
  list(APPEND fellwalk_hot_options
       -fno-code-hoisting -fno-crossjumping -fno-cse-follow-jumps -fno-gcse -fno-gcse-after-reload -fno-ipa-cp-clone
       -fno-ipa-icf -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-split-loops -fno-split-paths
       -fno-tree-partial-pre -fno-tree-tail-merge -fno-unswitch-loops)

  # The loops of the readers and the renderer need inlining, unrolling and vectors, but not the rest of -O2.
  set(fellwalk_warm_options
      -O1 -finline-small-functions -findirect-inlining -fdevirtualize -fipa-sra -fstrict-aliasing -fpeel-loops
      -ftree-vectorize -fvect-cost-model=dynamic --param=early-inlining-insns=14)

  list(APPEND fellwalk_cold_options
       -fno-combine-stack-adjustments -fno-compare-elim -fno-cprop-registers -fno-dce -fno-dse -fno-forward-propagate
       -fno-guess-branch-probability -fno-ipa-modref -fno-ipa-profile -fno-ipa-pure-const -fno-ipa-reference
       -fno-reorder-blocks -fno-shrink-wrap -fno-split-wide-types -fno-tree-ccp -fno-tree-copy-prop -fno-tree-fre
       -fno-tree-ter -fira-algorithm=priority)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees an overlap or an overflow in any "text" + std::string.
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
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
# build that only wants the program leaves them all out.
function(fellwalk_strict_warnings target)
  if(NOT FELLWALK_WERROR)
    target_compile_options(${target} PRIVATE -w)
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

# Puts sources into a unity file, with the options for that `heat`.
function(fellwalk_add_to_unit target unit heat)
  string(MAKE_C_IDENTIFIER ${unit} unit)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${unit})
  set(unity_file ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx)
  set_source_files_properties(${unity_file} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${fellwalk_${heat}_options}>")
  if(FELLWALK_SANITIZERS MATCHES address AND heat STREQUAL "cold" AND NOT FELLWALK_FUZZERS AND NOT FELLWALK_INCREMENTAL)
    # Optimising the sanitizers' checks here would take longer than it saves in the tests.
    set_property(SOURCE ${unity_file} APPEND PROPERTY COMPILE_OPTIONS -O0)
  endif()
endfunction()

# fellwalk_add_folders(TARGET hot|warm|cold FOLDER...) gives a target all the source in those folders.
#
# The compiler spends most of its time on headers and templates, which it goes through once for each file. So all these
# folders are compiled as one file, and the private names in them must differ. Call code hot or warm only if it repays the
# longer compiling.
function(fellwalk_add_folders target heat)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FELLWALK_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE OUTPUT_VARIABLE path)
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.h)
    target_sources(${target} PRIVATE ${sources})
    if(FELLWALK_INCREMENTAL)
      fellwalk_add_to_unit(${target} ${folder} ${heat} ${sources})
    else()
      fellwalk_add_to_unit(${target} ${heat} ${heat} ${sources})
    endif()
  endforeach()
endfunction()

# fellwalk_set_heat(TARGET hot|warm|cold FILE...) gives some of those files, named with no extension, another heat.
function(fellwalk_set_heat target heat)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0.cpp")
  fellwalk_add_to_unit(${target} ${heat} ${heat} ${ARGN})
endfunction()
