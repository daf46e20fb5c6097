components:
  Model: {file: tree.glb}
  RigidBody: {motion: static, shape: capsule, radius: 0.3, height: 4, offset: [0, 1, 0]}
