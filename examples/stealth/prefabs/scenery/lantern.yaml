components:
  Model: {file: lantern.glb}
  RigidBody: {motion: static, shape: capsule, radius: 0.3, height: 3, offset: [0, 0.5, 0]}
children:
  - {position: [0, 1.8, 0], components: {PointLight: {color: [1, 0.7, 0.35], intensity: 0.9, range: 5}}}
