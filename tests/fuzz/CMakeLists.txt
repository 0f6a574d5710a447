# fellwalk_add_fuzzer(NAME LIBRARIES...) builds NAME_fuzzer.cpp. With FELLWALK_FUZZERS it is a libFuzzer program, and
# the test fuzz/NAME runs it for two minutes from seeds/NAME. Without, only clang-tidy compiles it, which keeps it in
# step with the parser.
function(fellwalk_add_fuzzer name)
  set(target ${name}_fuzzer)
  if(FELLWALK_FUZZERS)
    add_executable(${target} ${target}.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(${target} fellwalk-import)

    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus/${name})
    add_test(NAME fuzz/${name} COMMAND ${target} -max_total_time=120 -timeout=30 -artifact_prefix=${name}-
                                       corpus/${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)
  else()
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${target}.cpp)
  endif()
  target_link_libraries(${target} PRIVATE GDAL::GDAL Qt6::Core ${ARGN})
  add_dependencies(fuzzers ${target})
endfunction()

add_custom_target(fuzzers)

foreach(name asc dxf geojson gltf gpx igc kml kmz las litchi mtl obj pgm plan ply points raw reply route scene script stl
             vrt waypoints)
  fellwalk_add_fuzzer(${name} fellwalk_io)
endforeach()
