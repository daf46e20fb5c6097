tags: [barrier]
components:
  RigidBody: {motion: static, size: [1, 1.5, 30], offset: [0, 0.75, 0]}
