# The libraries for a browser, under the names of ../libraries.cmake. scripts/web has unpacked their sources.
include(ExternalProject)
set(sources ${PROJECT_BINARY_DIR}/sources)
set(prefix ${PROJECT_BINARY_DIR}/prefix)
add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions)

# These are only headers. The compiler must not see the system's other headers beside them.
file(MAKE_DIRECTORY ${prefix}/include)
foreach(folder boost fast_float kainjow nlohmann)
  file(CREATE_LINK /usr/include/${folder} ${prefix}/include/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${prefix}/include)
foreach(name Boost::headers nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

# source_library(NAME PACKAGE FILES GLOB... INCLUDE FOLDER... [DEFINE MACRO...]), with paths below the package's folder.
function(source_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FILES;INCLUDE;DEFINE")
  list(TRANSFORM arg_FILES PREPEND ${sources}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${sources}/${package}/)
  file(GLOB files ${arg_FILES})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
  target_compile_options(${name} PRIVATE -w)
  target_compile_definitions(${name} PUBLIC ${arg_DEFINE})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE})
endfunction()

enable_language(C)
source_library(fmt fmtlib FILES src/format.cc INCLUDE include)
source_library(yaml-cpp yaml-cpp FILES src/*.cpp INCLUDE include)
source_library(csv libcsv FILES libcsv.c INCLUDE .)
source_library(deflate libdeflate FILES lib/crc32.c INCLUDE .)
source_library(z zlib FILES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c INCLUDE .)
source_library(xlsxwriter libxlsxwriter FILES src/*.c third_party/minizip/ioapi.c third_party/minizip/zip.c INCLUDE include
               DEFINE USE_STANDARD_TMPFILE USE_NO_MD5 NOCRYPT NOUNCRYPT)
target_link_libraries(xlsxwriter PRIVATE z)

# Of ICU's 31 MB of data, formats/files needs the names of charsets, Windows-1252 and two normal forms.
set(icu_data cnvalias.icu ibm-5348_P100-1997.cnv nfkc.nrm nfkc_cf.nrm)
list(JOIN icu_data "\n" icu_list)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/icu/kept.txt CONTENT "${icu_list}\n")
find_program(ICUPKG icupkg PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(GENCCODE genccode PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_custom_command(
  OUTPUT icu/icudt72l_dat.c
  COMMAND ${ICUPKG} --extract kept.txt ${sources}/icu/source/data/in/icudt72l.dat
  COMMAND ${ICUPKG} --type l --add kept.txt new icudt72l.dat
  COMMAND ${GENCCODE} --quiet icudt72l.dat
  DEPENDS ${PROJECT_BINARY_DIR}/icu/kept.txt
  WORKING_DIRECTORY icu)
source_library(icu icu FILES source/common/*.cpp source/i18n/cs*.cpp source/i18n/inputext.cpp source/i18n/ucsdet.cpp
                     source/i18n/ucln_in.cpp
               INCLUDE source/common source/i18n
               DEFINE U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_IDNA UCONFIG_NO_SERVICE)
target_sources(icu PRIVATE ${PROJECT_BINARY_DIR}/icu/icudt72l_dat.c)
target_compile_definitions(icu PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION;U_I18N_IMPLEMENTATION>")
target_compile_options(icu PRIVATE -Os $<$<COMPILE_LANGUAGE:C>:-Dicudt72l_dat=icudt72_dat>)

# configured_library(NAME PACKAGE TARGET OPTION...) is for one whose own build must look at the platform.
function(configured_library name package target)
  set(built ${PROJECT_BINARY_DIR}/${package})
  ExternalProject_Add(
    ${package}_build SOURCE_DIR ${sources}/${package} BINARY_DIR ${built} INSTALL_COMMAND ""
    CMAKE_ARGS --log-level=ERROR -Wno-dev --toolchain ${CMAKE_TOOLCHAIN_FILE} -DBUILD_SHARED_LIBS=OFF
               -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY=${built} -DCMAKE_C_FLAGS=-w
               "-DCMAKE_CXX_FLAGS=-w -fwasm-exceptions" ${ARGN}
    BUILD_COMMAND $(MAKE) ${target} LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${package}_build)
endfunction()

configured_library(zip libzip zip -DZLIB_INCLUDE_DIR=${sources}/zlib -DZLIB_LIBRARY=z -DENABLE_GNUTLS=OFF -DENABLE_MBEDTLS=OFF
                   -DENABLE_OPENSSL=OFF -DENABLE_BZIP2=OFF -DENABLE_LZMA=OFF)
target_include_directories(zip SYSTEM INTERFACE ${sources}/libzip/lib ${PROJECT_BINARY_DIR}/libzip)
target_link_libraries(zip INTERFACE ${PROJECT_BINARY_DIR}/libzip/libzip.a z)
configured_library(xerces xerces-c xerces-c -Dnetwork=OFF -Dthreads=OFF -Dtranscoder=iconv -Dmessage-loader=inmemory)
target_include_directories(xerces SYSTEM INTERFACE ${sources}/xerces-c/src ${PROJECT_BINARY_DIR}/xerces-c/src)
target_link_libraries(xerces INTERFACE ${PROJECT_BINARY_DIR}/xerces-c/libxerces-c.a)

add_library(fmt::fmt ALIAS fmt)
add_library(ICU::i18n ALIAS icu)
add_library(ICU::uc ALIAS icu)
add_library(XercesC::XercesC ALIAS xerces)
set(CSV csv)
set(DEFLATE deflate)
set(XLSXWRITER xlsxwriter)
set(ZIP zip)
