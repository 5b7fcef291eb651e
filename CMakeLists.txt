cmake_minimum_required(VERSION 3.25)
file(STRINGS src/base/version.hpp version_line REGEX "program_version")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(fabricbom VERSION ${version} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's compile time goes into its headers, so a folder is compiled as one file unless told otherwise.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
# A folder need not wait for the one below it to be compiled.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
# The level that Debian builds with. -O3 takes longer to compile, and plans no faster.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Designated initializers leave out the members whose defaults are right.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# GCC 12 sees overlaps in plain string concatenation where there are none (its bug 105651).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# It also takes a source file in a unity build for a header, where an anonymous type would be a fault.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

set(FABRICBOM_SANITIZERS "" CACHE STRING "What -fsanitize takes, such as address,undefined; see docs/fuzzing.md")
if(FABRICBOM_SANITIZERS)
  add_compile_options(-fsanitize=${FABRICBOM_SANITIZERS} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${FABRICBOM_SANITIZERS})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

if(EMSCRIPTEN)
  include(cmake/web/libraries.cmake)
else()
  include(cmake/libraries.cmake)
endif()

add_subdirectory(src)
include(cmake/embedding.cmake)

# Of the copies of an inline function the linker keeps the first, so the optimized folders come first.
get_property(hot_objects GLOBAL PROPERTY HOT_OBJECTS)
if(EMSCRIPTEN)
  include(cmake/web/page.cmake)
  return()
endif()
add_executable(fabricbom src/app/main.cpp ${hot_objects})
target_link_libraries(fabricbom PRIVATE fabricbom_app)
if(FABRICBOM_SANITIZERS)
  target_compile_definitions(fabricbom PRIVATE FABRICBOM_SANITIZED)
endif()

if(PROJECT_IS_TOP_LEVEL)
  foreach(bench blast_radius workbook)
    add_executable(${bench} bench/${bench}.cpp ${hot_objects})
    target_link_libraries(${bench} PRIVATE fabricbom_command)
    compile_as(${bench} hot)
  endforeach()
  # The schemas and the manual's tables of keys are committed, and a test fails if they are stale.
  add_executable(key_references src/scenario/keys/references/main.cpp)
  target_link_libraries(key_references PRIVATE fabricbom_scenario_keys nlohmann_json::nlohmann_json)
  compile_as(key_references cold)
  add_custom_target(references COMMAND key_references ${PROJECT_SOURCE_DIR})
  include(cmake/install.cmake)
  add_subdirectory(fuzz)
endif()

find_package(Catch2 2 QUIET)
if(PROJECT_IS_TOP_LEVEL AND Catch2_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
