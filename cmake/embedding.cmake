# Compiles the built-in files into the input layer.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} vendors/*.yaml topologies/*.yaml templates/*
     examples/*.yaml)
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
target_sources(fabricbom_input PRIVATE ${PROJECT_BINARY_DIR}/embedded.cpp)
set_source_files_properties(${PROJECT_BINARY_DIR}/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
