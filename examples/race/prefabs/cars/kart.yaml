prefab: cars/car
components:
  Car: {top_speed: 30, grip: 16}
