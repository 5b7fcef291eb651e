# Compiles the built-in files into the program.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} vendors/*.yaml topologies/*.yaml templates/*
     examples/*.yaml vocabulary/*.yaml)
# These name files beside them, which a scenario in the browser cannot.
list(REMOVE_ITEM embedded examples/campus-own-floor.yaml examples/own-design/site.yaml)
# Parts are listed in the order of their files, and the makers' own should come before the generic ones.
file(GLOB generic RELATIVE ${PROJECT_SOURCE_DIR} vendors/generic/*.yaml)
list(REMOVE_ITEM embedded ${generic})
list(APPEND embedded ${generic})
list(JOIN embedded "|" embedded_list)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=${PROJECT_BINARY_DIR}/embedded.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} cmake/embed.cmake
  VERBATIM)

# The catalog and the recipes are parsed here, by the program's own parser, and not at each start.
add_executable(fabricbom_preparse src/formats/yaml/preparse/main.cpp)
target_link_libraries(fabricbom_preparse PRIVATE fabricbom_formats_yaml)
if(EMSCRIPTEN)
  # CMake runs it in Node.js.
  target_link_options(fabricbom_preparse PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sEXIT_RUNTIME)
endif()
set(parsed ${embedded})
list(FILTER parsed INCLUDE REGEX "^(vendors|topologies)/")
add_custom_command(
  OUTPUT parsed.cpp
  COMMAND fabricbom_preparse ${PROJECT_BINARY_DIR}/parsed.cpp ${PROJECT_SOURCE_DIR} ${parsed}
  DEPENDS ${parsed} fabricbom_preparse
  VERBATIM)

add_library(fabricbom_embedded OBJECT ${PROJECT_BINARY_DIR}/embedded.cpp)
add_library(fabricbom_parsed OBJECT ${PROJECT_BINARY_DIR}/parsed.cpp)
target_link_libraries(fabricbom_embedded PRIVATE fabricbom_base)
target_link_libraries(fabricbom_parsed PRIVATE fabricbom_base)
target_sources(fabricbom_formats_files PRIVATE $<TARGET_OBJECTS:fabricbom_embedded>)
target_sources(fabricbom_catalog_read PRIVATE $<TARGET_OBJECTS:fabricbom_parsed>)
