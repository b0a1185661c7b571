scaler:
  ros__parameters:
    gain: 2.0
