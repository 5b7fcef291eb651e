# docs/fuzzing.md says how these are run. The ordinary build compiles them too, so that they keep up with the readers.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC fabricbom_quotes fabricbom_choosing_compare fabricbom_handover fabricbom_hostcheck ${ZIP})

if(FABRICBOM_SANITIZERS MATCHES "fuzzer-no-link")
  # The one file of the routes that is fuzzed, which spares building the layers between.
  add_executable(fabricbom_fuzz ../src/routes/scenario_text.cpp)
  target_link_libraries(fabricbom_fuzz PRIVATE fuzz_readers)
  target_link_options(fabricbom_fuzz PRIVATE -fsanitize=fuzzer)
else()
  compile_as(fuzz_readers cold)
endif()
