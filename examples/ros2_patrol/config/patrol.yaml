speed_filter:
  ros__parameters:
    smoothing: 0.2
odometer:
  ros__parameters:
    wheel_scale: 1.0
patrol:
  ros__parameters:
    leg_length_m: 2.0
