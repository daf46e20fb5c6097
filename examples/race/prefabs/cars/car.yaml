components:
  Car: {top_speed: 52, acceleration: 9, grip: 14}
  Driver: {consistency: 0.9}
  LineTracker:
  LapTimer:
