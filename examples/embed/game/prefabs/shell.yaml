components:
  Ballistic:
  Fuse:
