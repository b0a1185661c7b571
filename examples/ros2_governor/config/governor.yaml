governor:
  ros__parameters:
    use_sim_time: true
    max_speed_mps: 0.15
