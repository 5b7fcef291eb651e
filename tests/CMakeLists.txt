# Catch2's own code takes longer to compile than any of ours, so it stands alone and is not optimized.
add_library(catch_main OBJECT main.cpp)
target_link_libraries(catch_main PUBLIC Catch2::Catch2)
target_compile_options(catch_main PRIVATE -O0 -fno-sanitize=all)
set_target_properties(catch_main PROPERTIES UNITY_BUILD OFF)

# It shows that the stages after the graph need no generator: it would not link if they did.
add_executable(tables_only tables_only/main.cpp)
target_include_directories(tables_only PRIVATE .)
compile_as(tables_only cold)
target_link_libraries(tables_only PRIVATE fabricbom_input fabricbom_plan fabricbom_failures fabricbom_design_tables)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
# The brute-force checkers go over every link of every random plan, so they alone are optimized.
set(checkers support/brute_force.cpp support/layout_rules.cpp support/revisions.cpp support/soundness.cpp)
add_library(checkers OBJECT ${checkers})
target_include_directories(checkers PRIVATE .)
target_compile_options(checkers PRIVATE -O1 -fno-sanitize=all)
target_link_libraries(checkers PRIVATE fabricbom_app nlohmann_json::nlohmann_json)
list(TRANSFORM checkers PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM sources ${checkers})
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_executable(fabricbom_tests ${hot_objects} $<TARGET_OBJECTS:checkers> ${sources})
set_target_properties(fabricbom_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 18)
target_include_directories(fabricbom_tests PRIVATE .)
# The sanitizers are for the product; on the tests themselves they would double the time to compile.
target_compile_options(fabricbom_tests PRIVATE -O0 -fno-sanitize=all)
if(TARGET cold_headers)
  target_precompile_headers(fabricbom_tests PRIVATE ../cmake/common_headers.hpp <catch2/catch.hpp> <random> <regex>)
  target_compile_options(fabricbom_tests PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
endif()
target_link_libraries(fabricbom_tests PRIVATE catch_main fabricbom_app fabricbom_api nlohmann_json::nlohmann_json ${ZIP})
target_compile_definitions(fabricbom_tests PRIVATE TABLES_ONLY="$<TARGET_FILE:tables_only>")
add_dependencies(fabricbom_tests tables_only)

include(Catch)
# CMake splits a name at a semicolon. Its halves match no test, and would pass without `--warn NoTests`.
# Those tagged [slow] run the same code as the others on larger or more plans, which takes minutes under the sanitizers.
catch_discover_tests(fabricbom_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} EXTRA_ARGS --warn NoTests
                     TEST_SPEC "~[slow]~[.]" PROPERTIES LABELS sanitized)
catch_discover_tests(fabricbom_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} EXTRA_ARGS --warn NoTests
                     TEST_SPEC "[slow]" PROPERTIES COST 50)
add_test(NAME "published: the tables and their page" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND scripts/published --check --program $<TARGET_FILE:fabricbom>)
add_test(NAME "schema: the schemas and the manual have the table's keys" COMMAND key_references ${PROJECT_SOURCE_DIR} --check)

# Debian's own Python, as that is the one that has its python3-openpyxl.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH folder)
  cmake_path(GET script FILENAME file)
  add_test(NAME "${folder}: ${file}" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${file})
  set_tests_properties("${folder}: ${file}" PROPERTIES ENVIRONMENT FABRICBOM=$<TARGET_FILE:fabricbom> COST 100)
endforeach()
# It runs every command, and so reaches the exports that only other programs read.
set_tests_properties("sturdiness: test_same_bytes.py" PROPERTIES LABELS sanitized)
