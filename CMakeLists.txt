cmake_minimum_required(VERSION 3.25)
project(
  Fellwalk
  VERSION 2.0.0
  DESCRIPTION "Open any terrain file and be standing on it"
  LANGUAGES C CXX)

option(FELLWALK_WERROR "Turn on strict warnings in the source, as errors" OFF)
option(FELLWALK_WINDOW "Build the renderer, the window and the program, not only core and io" ON)
option(FELLWALK_UNITY "Compile many source files as one" ON)
option(FELLWALK_INCREMENTAL "Compile each folder by itself, which is slower from scratch and quicker after an edit" OFF)
option(FELLWALK_TESTS "Build the tests" ON)
option(FELLWALK_BENCHMARKS "Build the benchmarks, which need Embree, Bullet and Google Benchmark" OFF)
option(FELLWALK_FUZZERS "Build a libFuzzer target for each parser, which needs Clang" OFF)
option(FELLWALK_REQUIRE_LASZIP "Fail where there is no LASzip, and do not go on without LAZ" OFF)
set(FELLWALK_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_INSTALL_DOCDIR share/doc/fellwalk CACHE PATH "Where the manual is installed")
include(GNUInstallDirs)
include(cmake/compiler.cmake)

include(cmake/dependencies.cmake)
find_package(FastFloat REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGLWidgets Test Widgets)
include(cmake/laszip.cmake)

# Ninja starts on them in this order, in which no long file is left to finish alone.
if(FELLWALK_WINDOW)
  add_subdirectory(render)
  add_subdirectory(ui)
endif()
add_subdirectory(core)

if(FELLWALK_WINDOW)
  add_subdirectory(app)
  include(cmake/library.cmake)
  include(cmake/packaging.cmake)
endif()

if(FELLWALK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
