components:
  Model: {file: wall.glb}
  RigidBody: {motion: static, size: [1, 3, 0.9], offset: [0, 1.5, 0]}
