tags: [cone]
components:
  RigidBody:
    mass: 3
    friction: 0.9
    parts:
      - {size: [0.5, 0.1, 0.5], position: [0, 0.05, 0]}
      - {shape: capsule, radius: 0.12, height: 0.7, position: [0, 0.4, 0]}
children:
  - {name: Foot, position: [0, 0.05, 0], components: {Model: {size: [0.5, 0.1, 0.5], color: [0.2, 0.2, 0.2]}}}
  - {name: Top, position: [0, 0.45, 0], components: {Model: {shape: cone, size: [0.4, 0.7, 0.4], color: [1, 0.45, 0.1]}}}
