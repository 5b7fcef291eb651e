# add_folder(PATH [COLD] [USES FOLDER...] [LINKS LIBRARY...]) makes src/formats/csv the library fabricbom_formats_csv.
# Its property FOLDERS lists it and all that it may use, in the order in which they are linked. arrows.txt in the build
# folder has the same lists, a line for each folder.
#
# A COLD folder has no long loop. It is not optimized, which takes a third of the time to compile.
file(WRITE ${PROJECT_BINARY_DIR}/arrows.txt "")

# Clang saves a third of its time with precompiled headers, which it needs once for each level of optimization. GCC
# saves none.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  foreach(kind hot cold)
    add_library(${kind}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_precompile_headers(${kind}_headers PRIVATE ${PROJECT_SOURCE_DIR}/cmake/common_headers.hpp)
    target_link_libraries(${kind}_headers PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
    target_compile_options(${kind}_headers PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endforeach()
  target_compile_options(cold_headers PRIVATE -O0)
endif()

# compile_as(TARGET hot|cold)
function(compile_as target kind)
  if(kind STREQUAL cold)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(TARGET ${kind}_headers)
    target_precompile_headers(${target} REUSE_FROM ${kind}_headers)
  endif()
endfunction()

function(folder_targets result)
  list(TRANSFORM ARGN REPLACE "/" "_")
  list(TRANSFORM ARGN PREPEND fabricbom_)
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

function(add_folder path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "USES;LINKS")
  folder_targets(target ${path})
  folder_targets(used ${arg_USES})
  set(folders "")
  foreach(below IN LISTS used)
    get_target_property(its_folders ${below} FOLDERS) # an error if that folder comes later
    list(REVERSE its_folders)
    list(APPEND folders ${its_folders})
  endforeach()
  list(APPEND folders ${path})
  list(REMOVE_DUPLICATES folders)
  list(REVERSE folders)
  list(JOIN folders " " line)
  file(APPEND ${PROJECT_BINARY_DIR}/arrows.txt "${line}\n")

  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  if(arg_COLD)
    compile_as(${target} cold)
  else()
    compile_as(${target} hot)
    set_property(GLOBAL APPEND PROPERTY HOT_OBJECTS $<TARGET_OBJECTS:${target}>)
  endif()
  set_target_properties(${target} PROPERTIES FOLDERS "${folders}")
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(${target} PUBLIC ${used} fmt::fmt PRIVATE nlohmann_json::nlohmann_json ${arg_LINKS})
endfunction()
