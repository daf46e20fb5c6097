components:
  Model: {file: hedge.glb}
  RigidBody: {motion: static, size: [6, 2.2, 1.2], offset: [0, 1.1, 0]}
