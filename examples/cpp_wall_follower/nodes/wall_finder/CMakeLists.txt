cmake_minimum_required(VERSION 3.20)
project(wall_finder CXX)
find_package(Reprise REQUIRED)
add_subdirectory(../../lib/geometry geometry)

reprise_add_node(wall_finder_node wall_finder.cpp)
target_link_libraries(wall_finder_node PRIVATE geometry)
target_compile_options(wall_finder_node PRIVATE -Wall -Wextra)
