# A library for each folder, from the bottom up. A folder may include the headers of those that it USES, and of all
# that those may use; scripts/lint checks that. It can name only folders above it in this file, so there is no cycle.
if(EMSCRIPTEN)
  # Boost 1.74 is older than this standard library. A Count that indexes a table fits its 32-bit size_t, by base/limits.
  add_compile_options(-DBOOST_NO_CXX98_FUNCTION_BASE -Wno-shorten-64-to-32)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/add_folder.cmake)

add_folder(base LINKS Boost::headers Threads::Threads)

# Reading and writing, with no knowledge of clusters.
add_folder(formats/files USES base LINKS ${DEFLATE} ${ZIP} ICU::i18n ICU::uc)
add_folder(formats/yaml USES formats/files LINKS yaml-cpp)
add_folder(formats/json USES base)
add_folder(formats/terminal USES base)
add_folder(formats/xml USES base LINKS XercesC::XercesC)
add_folder(formats/csv USES formats/files LINKS ${CSV})
add_folder(formats/xlsx USES formats/files formats/xml LINKS ${XLSXWRITER} ${ZIP})
add_folder(formats/sheets USES formats/yaml formats/csv formats/xlsx)
add_folder(formats/html COLD USES formats/json formats/xlsx)

# What the user gives.
add_folder(catalog USES base)
add_folder(catalog/read USES catalog formats/yaml formats/json formats/terminal)
add_folder(scenario USES catalog)
add_folder(scenario/keys USES scenario catalog/read formats/sheets)
add_folder(scenario/read USES scenario/keys)

# The graph, the generator that fills it, and the stages after it.
add_folder(design USES scenario)
add_folder(design/tables USES design formats/sheets)
add_folder(design/read USES design formats/sheets)
add_folder(input COLD USES design/read scenario/read)
add_folder(generate/size USES design)
add_folder(generate/wire USES generate/size)
add_folder(plan/place USES design)
add_folder(plan/cable USES design)
add_folder(plan/order USES plan/place)
add_folder(plan USES plan/cable plan/order)
add_folder(grow USES generate/wire design/read design/tables plan/cable)
add_folder(planner USES grow plan scenario/keys)

# What is read off a plan.
add_folder(measures USES plan/order)
add_folder(failures USES design)
add_folder(workload USES measures failures)
add_folder(lookup USES failures formats/html)
add_folder(explain USES planner measures)
add_folder(report/findings COLD USES planner explain failures)
add_folder(report USES workload explain report/findings)
add_folder(report/tables COLD USES report design/tables formats/terminal)
add_folder(report/workbook USES report/tables catalog/read LINKS ${XLSXWRITER})
add_folder(report/html COLD USES report/tables formats/html)

# What all commands share: price lists, and the way from arguments to a plan.
add_folder(prices USES planner LINKS Boost::headers)
add_folder(prices/read USES prices catalog/read formats/sheets)
add_folder(command COLD USES input prices/read report/workbook report/html)

# The features, each with its readers, logic, views and commands. None uses another.
add_folder(quotes/check USES command)
add_folder(quotes/level COLD USES command)
add_folder(quotes/orders COLD USES quotes/level)
add_folder(quotes COLD USES quotes/check quotes/orders)
add_folder(choosing/search USES command)
add_folder(choosing/compare COLD USES choosing/search)

# The planner's page asks its routes: over HTTP, or in a browser's worker, which needs nothing below this line.
add_folder(routes COLD USES choosing/compare quotes lookup)
if(EMSCRIPTEN)
  set_source_files_properties(base/platform.cpp base/threads.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(fabricbom_base PRIVATE base/web/platform.cpp base/web/threads.cpp)
  return()
endif()

add_folder(handover/export USES command LINKS XercesC::XercesC)
add_folder(handover/verify USES command)
add_folder(handover/import USES handover/verify)
add_folder(handover COLD USES handover/export handover/import)
add_folder(hostcheck COLD USES command)

# The ways in.
add_folder(api COLD USES command)
add_folder(server COLD USES routes LINKS PkgConfig::HTTPLIB)
add_folder(app COLD USES server handover hostcheck LINKS CLI11::CLI11)

target_include_directories(fabricbom_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
add_library(fabricbom::fabricbom ALIAS fabricbom_api)
