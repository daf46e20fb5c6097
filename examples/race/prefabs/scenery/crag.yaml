components:
  Model: {file: crag.obj}
