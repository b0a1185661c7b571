cmake_minimum_required(VERSION 3.16)
project(ros2_governor)

find_package(ament_cmake REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(nav_msgs REQUIRED)
find_package(rclcpp REQUIRED)

add_executable(governor src/governor.cpp)
target_compile_options(governor PRIVATE -Wall -Wextra)
target_link_libraries(governor rclcpp::rclcpp ${geometry_msgs_TARGETS} ${nav_msgs_TARGETS})

install(TARGETS governor DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS scripts/governor.py DESTINATION lib/${PROJECT_NAME})
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME})

ament_package()
