topics:
  /imu:
    fields:
      orientation: {kind: max_abs, threshold: 0.001}
      orientation_covariance: {kind: max_abs, threshold: 0.001}
      angular_velocity: {kind: max_abs, threshold: 0.001}
      angular_velocity_covariance: {kind: max_abs, threshold: 0.001}
      linear_acceleration: {kind: max_abs, threshold: 0.001}
      linear_acceleration_covariance: {kind: max_abs, threshold: 0.001}
