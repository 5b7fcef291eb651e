# docs/fuzzing.md says how these are run. The ordinary build compiles them too, so that they keep up with the readers.
option(FABRICBOM_FUZZ "Build everything for libFuzzer, with ASan and UBSan; needs Clang" OFF)

add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC fabricbom_input fabricbom_analysis ${ZIP})

if(FABRICBOM_FUZZ)
  set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  # All layers take these from the lowest.
  target_compile_options(fabricbom_base PUBLIC ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(fabricbom_base PUBLIC ${sanitizers})
  # The one file of the server that is fuzzed, which spares building the layers between.
  add_executable(fabricbom_fuzz ../src/server/scenario_text.cpp)
  target_link_libraries(fabricbom_fuzz PRIVATE fuzz_readers)
  target_link_options(fabricbom_fuzz PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_readers PRIVATE -O0)
endif()
