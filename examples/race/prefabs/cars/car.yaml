components:
  Replicated:
  # The script is its tyres, so the body itself slides freely.
  RigidBody: {size: [1.8, 1, 4], offset: [0, 0.5, 0], mass: 800, friction: 0, linear_damping: 0, layer: cars}
  Model: {file: car.obj}
  Car: {top_speed: 52, acceleration: 9, grip: 14}
  Driver: {consistency: 0.9}
  Player: {enabled: false}
  LineTracker:
  LapTimer:
