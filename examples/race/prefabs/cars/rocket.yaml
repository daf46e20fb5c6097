# Quick on the straights, clumsy in the corners.
prefab: cars/car
components:
  Car: {top_speed: 62, acceleration: 12, grip: 12.7}
