# fellwalk_add_fuzzer(NAME LIBRARIES...) builds NAME_fuzzer.cpp. With FELLWALK_FUZZERS it is the libFuzzer program
# NAME_fuzzer. Without, it is only compiled, which keeps it in step with the parser and in sight of clang-tidy.
function(fellwalk_add_fuzzer name)
  if(FELLWALK_FUZZERS)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

add_custom_target(fuzzers)

fellwalk_add_fuzzer(mtl fellwalk_io)
fellwalk_add_fuzzer(obj fellwalk_io)
fellwalk_add_fuzzer(ply fellwalk_io)
fellwalk_add_fuzzer(reply fellwalk_importer_messages)
fellwalk_add_fuzzer(stl fellwalk_io)
