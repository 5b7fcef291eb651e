# Someone else's project, which knows fabricbom only as an installed package. scripts/check-install builds it.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(fabricbom 0.1 REQUIRED)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE fabricbom::fabricbom)
