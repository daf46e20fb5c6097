name: Sumo
players: 2

input:
  right: {positive: [d, left_stick_x], negative: [a]}
  ahead: {positive: [w, left_stick_y], negative: [s]}
  dash: [space, pad_a]

split_keyboard:   # Player 2, when both sit at one machine.
  right: {positive: [right], negative: [left]}
  ahead: {positive: [up], negative: [down]}
  dash: [enter]
