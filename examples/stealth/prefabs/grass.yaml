class: TallGrass
components:
  Trigger: {size: [6, 2, 4]}
