components:
  RigidBody: {size: [0.8, 0.8, 0.8], mass: 0.4}
  Model: {size: [0.8, 0.8, 0.8], color: [0.78, 0.62, 0.4]}
  Debris:
