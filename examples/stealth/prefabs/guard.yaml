class: Guard
components:
  Model: {file: guard.glb}
  Animator:
    events:
      - {clip: Walk, time: 0.25, name: boot}
      - {clip: Walk, time: 0.75, name: boot}
      - {clip: Run, time: 0.15, name: boot}
      - {clip: Run, time: 0.45, name: boot}
  Footsteps:
  Character:
  CharMover:
    turn_rate: 300
    gaits: [{name: walk, max_speed: 1.4}, {name: hurry, max_speed: 2.4}, {name: run, max_speed: 4.3}]
  PathFinder: {arrive_distance: 0.7}
  SoundListener: {min_priority: 1, muffling: 0.25}
  HeadTracker: {bones: [{bone: Neck}, {bone: Head, share: 2}], max_speed: 140}
  ForceEmitter: {radius: 1.8, strength: 3, max_force_speed: 3}
  BarkRandomizer:
    follow_machine: true
    states:
      - {name: Patrol, sounds: [bark_hum, bark_yawn], min_pause: 6, max_pause: 14}
      - {name: Search, sounds: [bark_huh, bark_hello], min_pause: 1, max_pause: 4}
      - {name: Chase, sounds: [bark_halt, bark_oi], min_pause: 1, max_pause: 2}
  Eyes:
