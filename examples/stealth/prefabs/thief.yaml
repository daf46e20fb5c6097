name: Thief
class: Thief
components:
  Model: {file: thief.glb}
  Animator:
    events:
      - {clip: Walk, time: 0.2, name: tiptoe}
      - {clip: Walk, time: 0.6, name: tiptoe}
      - {clip: Run, time: 0.15, name: footfall}
      - {clip: Run, time: 0.45, name: footfall}
  Footsteps:
  Character: {strength: 100}
  CharMover:
    avoid: false
    acceleration: 25
    turn_rate: 900
    walk_clip_speed: 2
    gaits: [{name: sneak, max_speed: 2.2}, {name: run, max_speed: 5}]
  ForceEmitter: {radius: 1.6, strength: 3, max_force_speed: 3}
  SoundListener:
  Captions:
  Controls:
