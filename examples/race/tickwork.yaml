name: Quarry Ring
seed: 7

input:
  throttle: {positive: [w, up, right_trigger], negative: [s, down, left_trigger]}
  steer: {positive: [d, right, left_stick_x], negative: [a, left]}
  recover: [r, pad_y]

net:
  max_clients: 4
  when_owner_leaves: release   # The car goes back to its Driver.

physics:
  layers:
    - {name: cars, ignores: [cars]}   # A time trial: rivals are ghosts.
