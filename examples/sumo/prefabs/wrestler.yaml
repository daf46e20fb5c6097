components:
  RigidBody: {shape: sphere, radius: 0.7, mass: 2, restitution: 0.8, linear_damping: 0.6, always_active: true}
  Model: {shape: sphere, size: [1.4, 1.4, 1.4]}
  Wrestler:
