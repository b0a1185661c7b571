cmake_minimum_required(VERSION 3.16)
project(tap_scenarios)

find_package(ament_cmake REQUIRED)
find_package(example_interfaces REQUIRED)
find_package(nav_msgs REQUIRED)
find_package(rclcpp REQUIRED)
find_package(rclcpp_components REQUIRED)
find_package(rclcpp_lifecycle REQUIRED)

add_executable(scenarios scenarios.cpp)
target_compile_options(scenarios PRIVATE -Wall -Wextra)
target_link_libraries(scenarios rclcpp::rclcpp ${example_interfaces_TARGETS} ${nav_msgs_TARGETS})

add_library(components SHARED components.cpp)
target_compile_options(components PRIVATE -Wall -Wextra)
target_link_libraries(components rclcpp_components::component rclcpp_lifecycle::rclcpp_lifecycle
                      ${example_interfaces_TARGETS} ${nav_msgs_TARGETS})
rclcpp_components_register_nodes(components scenarios::Scaler scenarios::Summer)

install(TARGETS scenarios DESTINATION lib/${PROJECT_NAME})
install(TARGETS components DESTINATION lib)
install(FILES components.launch.xml components.yaml race.launch.xml DESTINATION share/${PROJECT_NAME})
install(PROGRAMS driver.py scenarios.py DESTINATION lib/${PROJECT_NAME})

ament_package()
