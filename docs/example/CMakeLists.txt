cmake_minimum_required(VERSION 3.25)
project(WalkNorth LANGUAGES C CXX)

find_package(Fellwalk 1.0 REQUIRED)

add_executable(walk_north walk_north.cpp)
target_link_libraries(walk_north PRIVATE Fellwalk::core Fellwalk::io Fellwalk::render)
