# Behind the title.
drift_east: {from: [-9, 7, 17], to: [9, 7, 17], look_at: [0, 1, 0], seconds: 20}
drift_west: {from: [9, 7, 17], to: [-9, 7, 17], look_at: [0, 1, 0], seconds: 20}

# The opening.
owl:
  from: [9, 2.6, -3.5]
  to: [10.4, 1.7, -6.4]
  look_at: [11, 1.3, -9]
  words: For a hundred years the golden owl watched over your village. Then the Baron took it for his garden.
guards:
  from: [10, 9, 12]
  to: [-6, 9, 12]
  look_at: [0, 0, 0]
  words: Four guards walk the paths. They hear a runner, and they miss whoever keeps still in the tall grass.
gate:
  from: [-8, 5, 3]
  to: [-10.5, 2.8, 7]
  look_at: [-12, 1, 13]
  seconds: 3
  words: Tonight somebody has left the gate open.

# The ending.
empty_shrine:
  from: [10.4, 1.7, -6.4]
  to: [8, 4, -1]
  look_at: [11, 1.3, -9]
  words: In the morning the Baron finds an empty shrine, and four guards who saw nothing at all.
home:
  from: [-12, 3, 4]
  to: [-12, 12, -4]
  look_at: [-12, 1, 14]
  seconds: 5
  words: The owl is home. It took you {result}. The end.
