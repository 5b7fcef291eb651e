# The target `page`: fabricbom.html, which scripts/web builds.
add_executable(planner src/web/main.cpp ${hot_objects})
target_link_libraries(planner PRIVATE fabricbom_routes)
target_compile_options(planner PRIVATE -Wno-shorten-64-to-32 -Wno-dollar-in-identifier-extension -Wno-extra-semi)

# Above -O1 the linker runs wasm-opt, and conda-forge's is too old for this Emscripten.
target_link_options(planner PRIVATE -O1 --no-entry -sMODULARIZE -sEXPORT_NAME=createPlanner -sENVIRONMENT=worker
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
                    -sINCOMING_MODULE_JS_API=instantiateWasm -Wl,--strip-all)

find_program(SYSTEM_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS templates/*)
add_custom_command(
  OUTPUT fabricbom.html
  COMMAND ${SYSTEM_PYTHON} ${PROJECT_SOURCE_DIR}/cmake/web/pack_page.py ${PROJECT_BINARY_DIR} ${EMSCRIPTEN_ROOT_PATH}
  DEPENDS planner cmake/web/pack_page.py ${page_files}
  VERBATIM)
add_custom_target(page DEPENDS fabricbom.html)
