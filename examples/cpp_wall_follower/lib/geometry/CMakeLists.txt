# An ordinary library, which knows nothing of Reprise.
add_library(geometry STATIC geometry.cpp)
target_include_directories(geometry PUBLIC .)
target_compile_features(geometry PUBLIC cxx_std_17)
target_compile_options(geometry PRIVATE -Wall -Wextra -ffp-contract=off)
