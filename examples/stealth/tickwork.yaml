name: The Golden Owl
scene: title
seed: 3

window: {icon: images/icon.png}

input:
  east: {positive: [d, right, left_stick_right], negative: [a, left, left_stick_left]}
  north: {positive: [w, up, left_stick_up], negative: [s, down, left_stick_down]}
  run: [shift, pad_b]
  use: [space, pad_a]
  restart: [r, pad_back]
  pause: [escape, pad_start]
