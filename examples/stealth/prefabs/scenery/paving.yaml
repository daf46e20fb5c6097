components:
  Model: {file: paving.glb}
