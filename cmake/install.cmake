# `cmake --install` and the Debian packages. The component `program` is all that a user needs; `library` is for CMake projects.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The one target then builds all that is installed, and neither installing nor packing waits for the tests.
add_dependencies(fabricbom fabricbom_api)
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS fabricbom)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Small systems leave out /usr/share/doc, so the data stands elsewhere, and the manual finds it through links.
set(data_folder ${CMAKE_INSTALL_DATADIR}/fabricbom)
file(RELATIVE_PATH data_from_docs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fabricbom)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/doc-links)
foreach(folder examples schema templates topologies vendors vocabulary)
  install(DIRECTORY ${folder} DESTINATION ${data_folder})
  file(CREATE_LINK ${data_from_docs}/${folder} ${PROJECT_BINARY_DIR}/doc-links/${folder} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/doc-links/${folder} TYPE DOC)
endforeach()

configure_file(cmake/man_page.h2m.in man_page.h2m @ONLY)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man1)
install(CODE "
  set(PROGRAM [[$<TARGET_FILE:fabricbom>]])
  set(VERSION ${PROJECT_VERSION})
  set(EXTRA [[${PROJECT_BINARY_DIR}/man_page.h2m]])
  set(OUTPUT [[${PROJECT_BINARY_DIR}/man1]])
  include([[${PROJECT_SOURCE_DIR}/cmake/man_page.cmake]])")
install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 TYPE MAN)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
get_target_property(library_folders fabricbom_api FOLDERS)
folder_targets(library_archives ${library_folders})
set(archive_folder ${CMAKE_INSTALL_LIBDIR}/fabricbom)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fabricbom)
install(TARGETS ${library_archives} ARCHIVE DESTINATION ${archive_folder})
install(DIRECTORY include/fabricbom TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libfabricbom-dev RENAME copyright)
configure_package_config_file(cmake/fabricbom-config.cmake.in package/fabricbom-config.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR archive_folder)
# What include/ offers keeps working in every later release.
write_basic_package_version_file(package/fabricbom-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fabricbom project" CACHE STRING "The packages' maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "network planner and bill of materials for GPU clusters")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
    WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME fabricbom)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Turns a short description of a GPU cluster into a network that is wired port by
port, a workbook to order from, and a list of cables to pull.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libfabricbom-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libcsv-dev, libdeflate-dev, libfmt-dev, libicu-dev, libxerces-c-dev, libxlsxwriter-dev, libyaml-cpp-dev, libzip-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The planner as a static C++ library, with its header and its CMake package.")
include(CPack)
