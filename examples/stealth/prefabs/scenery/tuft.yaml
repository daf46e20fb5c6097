components:
  Model: {file: grass.glb}
  Sway: {frequency: 1.4, damping: 0.25, max_angle: 50}
