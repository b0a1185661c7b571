cmake_minimum_required(VERSION 3.16)
project(ros2_patrol)

set(CMAKE_CXX_STANDARD 17)
foreach(package ament_cmake rclcpp rclcpp_action rosidl_default_generators std_msgs std_srvs)
  find_package(${package} REQUIRED)
endforeach()

rosidl_generate_interfaces(${PROJECT_NAME} action/MeasureLeg.action)
rosidl_get_typesupport_target(interfaces ${PROJECT_NAME} rosidl_typesupport_cpp)

add_executable(odometer src/odometer.cpp)
target_link_libraries(odometer ${interfaces} rclcpp::rclcpp rclcpp_action::rclcpp_action
                      ${std_msgs_TARGETS} ${std_srvs_TARGETS})

install(TARGETS odometer DESTINATION lib/${PROJECT_NAME})
install(PROGRAMS scripts/patrol.py scripts/speed_filter.py DESTINATION lib/${PROJECT_NAME})
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME})
ament_package()
