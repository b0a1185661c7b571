cmake_minimum_required(VERSION 3.16)
project(tap_scenarios)

find_package(ament_cmake REQUIRED)
find_package(example_interfaces REQUIRED)
find_package(nav_msgs REQUIRED)
find_package(rclcpp REQUIRED)

add_executable(scenarios scenarios.cpp)
target_compile_options(scenarios PRIVATE -Wall -Wextra)
target_link_libraries(scenarios rclcpp::rclcpp ${example_interfaces_TARGETS} ${nav_msgs_TARGETS})

install(TARGETS scenarios DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS driver.py scenarios.py DESTINATION lib/${PROJECT_NAME})

ament_package()
