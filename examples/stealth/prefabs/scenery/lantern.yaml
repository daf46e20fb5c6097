components:
  Model: {file: lantern.glb}
  RigidBody: {motion: static, shape: capsule, radius: 0.3, height: 3, offset: [0, 0.5, 0]}
