find_package(benchmark REQUIRED)
find_package(Bullet REQUIRED)
find_package(embree REQUIRED)
find_package(GDAL REQUIRED)

add_executable(core_bench core_bench.cpp rivals.cpp)
target_include_directories(core_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(core_bench PRIVATE fellwalk_core benchmark::benchmark embree ${BULLET_LIBRARIES})

add_executable(bare_read bare_read.cpp)
target_link_libraries(bare_read PRIVATE GDAL::GDAL)

add_executable(empty_window empty_window.cpp)
target_link_libraries(empty_window PRIVATE Qt6::OpenGLWidgets)

add_executable(frame_bench frame_bench.cpp)
target_link_libraries(frame_bench PRIVATE fellwalk_io fellwalk_render)

add_executable(film_bench film_bench.cpp)
target_link_libraries(film_bench PRIVATE fellwalk_ui)

add_executable(layer_bench layer_bench.cpp)
target_link_libraries(layer_bench PRIVATE fellwalk_io)

add_custom_target(benchmarks DEPENDS bare_read core_bench empty_window fellwalk film_bench frame_bench layer_bench)

if(TARGET laszip::laszip)
  add_executable(bare_laz bare_laz.cpp)
  target_link_libraries(bare_laz PRIVATE fellwalk_test_las)
  add_dependencies(benchmarks bare_laz)
endif()
