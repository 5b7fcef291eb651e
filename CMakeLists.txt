cmake_minimum_required(VERSION 3.25)
file(STRINGS src/model/version.hpp version_line REGEX "program_version")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(fabricbom VERSION ${version} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's compile time goes into its headers, so files are compiled in batches unless told otherwise.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)
endif()
# A layer need not wait for the one below it to be compiled.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
# The level that Debian builds with, and at which docs/benchmarks.md was measured.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Designated initializers leave out the members whose defaults are right.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# GCC 12 sees overlaps in plain string concatenation where there are none (its bug 105651).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(XercesC REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(XLSXWRITER xlsxwriter REQUIRED)
find_library(ZIP zip REQUIRED)
find_library(CSV csv REQUIRED)

# A library for each folder of src. docs/architecture.md has the arrows; scripts/lint checks the includes.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(fabricbom_${name} STATIC ${sources})
  target_include_directories(fabricbom_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(fabricbom_${name} PUBLIC ${ARGN})
endfunction()

add_layer(base fmt::fmt PRIVATE Boost::headers)
add_layer(model fabricbom_base)
add_layer(input fabricbom_model PRIVATE yaml-cpp nlohmann_json::nlohmann_json XercesC::XercesC ${CSV} ${ZIP})
add_layer(planning fabricbom_model Threads::Threads)
add_layer(analysis fabricbom_planning PRIVATE Boost::headers)
# GCC takes a source file in a batch for a header, where an anonymous type would be a fault.
target_compile_options(fabricbom_analysis PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
add_layer(output fabricbom_analysis PRIVATE nlohmann_json::nlohmann_json Threads::Threads XercesC::XercesC ${XLSXWRITER} ${ZIP})
add_layer(api PRIVATE fabricbom_input fabricbom_output)
add_layer(app fabricbom_input fabricbom_output PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_include_directories(fabricbom_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
add_library(fabricbom::fabricbom ALIAS fabricbom_api)

include(cmake/embedding.cmake)

add_executable(fabricbom src/app/main.cpp)
target_link_libraries(fabricbom PRIVATE fabricbom_app)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(blast_radius bench/blast_radius.cpp)
  target_link_libraries(blast_radius PRIVATE fabricbom_input fabricbom_analysis)
  add_executable(workbook bench/workbook.cpp)
  target_link_libraries(workbook PRIVATE fabricbom_input fabricbom_output)
  include(cmake/install.cmake)
  add_subdirectory(fuzz)
endif()

find_package(Catch2 2 QUIET)
if(PROJECT_IS_TOP_LEVEL AND Catch2_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
