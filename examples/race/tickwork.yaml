name: Quarry Ring
seed: 7

physics:
  layers:
    - {name: cars, ignores: [cars]}   # A time trial: rivals are ghosts.
