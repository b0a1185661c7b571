# find_package(Reprise) gives the target Reprise::node and the function reprise_add_node.
if(NOT TARGET Reprise::node)
  find_package(Threads REQUIRED)
  add_library(Reprise::node INTERFACE IMPORTED)
  set_target_properties(Reprise::node PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include"
    INTERFACE_COMPILE_FEATURES cxx_std_17
    # A fused multiply-add rounds differently, so without this ARM and x86 would give different bits.
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
    INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS}")
endif()

# reprise_add_node(NAME SOURCE...) adds the program NAME. One source must have REPRISE_NODE(Class).
function(reprise_add_node name)
  add_executable(${name} ${ARGN})
  # Either signature of target_link_libraries can still be used on the target after this.
  set_property(TARGET ${name} APPEND PROPERTY LINK_LIBRARIES Reprise::node)
  # The message headers have ROS 2's names, so they must be found before those of a sourced ROS 2.
  get_target_property(headers Reprise::node INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(${name} BEFORE PRIVATE ${headers})
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/reprise-nodes/${name}" CONTENT "$<TARGET_FILE:${name}>")
endfunction()
