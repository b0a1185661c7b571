# The straight wall that fits a scan best, in the scanner's frame.
std_msgs/Header header
bool found
float64 distance_m
float64 bearing_rad   # from straight ahead to the wall's nearest point; left is positive
uint32 points
