cmake_minimum_required(VERSION 3.16)
project(tap_benchmark)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O2 -Wall -Wextra)
find_package(example_interfaces REQUIRED)
find_package(rclcpp REQUIRED)

add_executable(round_trip round_trip.cpp)
target_link_libraries(round_trip rclcpp::rclcpp ${example_interfaces_TARGETS})

# Headers only: the tap links against no ROS library.
add_library(tap SHARED ../src/tap.cpp)
target_compile_options(tap PRIVATE -fvisibility=hidden -fno-plt -fno-strict-aliasing)
target_include_directories(tap SYSTEM PRIVATE $<TARGET_PROPERTY:rclcpp::rclcpp,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(tap dl pthread)
