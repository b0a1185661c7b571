// The library that is preloaded into a ROS 2 process, as one translation unit. It links against no
// ROS library, so it is harmless in a process that has none.
#include "core/core.cpp"
#include "ros/buffers.cpp"
#include "ros/callback_group_hooks.cpp"
#include "ros/cdr.cpp"
#include "ros/clock_hooks.cpp"
#include "ros/entity_hooks.cpp"
#include "ros/graph_hooks.cpp"
#include "ros/hook.cpp"
#include "ros/message_hooks.cpp"
#include "ros/process_hooks.cpp"
#include "ros/types.cpp"
#include "ros/wait_hooks.cpp"
