components:
  Model:
