tags: [crate]
class: Crate
components:
  Model: {file: crate.glb}
  RigidBody: {size: [0.6, 0.6, 0.6], mass: 12, friction: 0.9, angular_damping: 1, continuous: true}
  ForceEmitter: {radius: 2, strength: 3, max_force_speed: 5}
