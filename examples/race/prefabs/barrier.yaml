tags: [barrier]
components:
  RigidBody: {motion: static, size: [1, 1.5, 30]}
  Model: {size: [1, 1.5, 30], color: [0.82, 0.82, 0.8]}
children:
  - {name: Post, position: [0, 3.6, 0], components: {Model: {size: [0.6, 7, 0.6], color: [0.25, 0.27, 0.31]}}}
