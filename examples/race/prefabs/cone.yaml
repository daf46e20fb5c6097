tags: [cone]
components:
  RigidBody:
    mass: 3
    friction: 0.9
    parts:
      - {size: [0.5, 0.1, 0.5], position: [0, 0.05, 0]}
      - {shape: capsule, radius: 0.12, height: 0.7, position: [0, 0.4, 0]}
