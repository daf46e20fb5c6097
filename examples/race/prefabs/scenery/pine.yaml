components:
  Model: {file: pine.obj}
