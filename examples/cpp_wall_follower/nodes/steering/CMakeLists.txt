cmake_minimum_required(VERSION 3.20)
project(steering CXX)
find_package(Reprise REQUIRED)
add_subdirectory(../../lib/geometry geometry)

reprise_add_node(steering_node steering.cpp)
target_link_libraries(steering_node PRIVATE geometry)
target_compile_options(steering_node PRIVATE -Wall -Wextra)
