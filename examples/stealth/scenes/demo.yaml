# A round that plays itself.
entities:
  - {prefab: garden}
  - prefab: thief
    position: [-12, 0, 10.5]
    rotation: [0, 180, 0]
    remove: [Controls]
    components:
      PathFinder:
      Autopilot:
        plan:
          - {act: Sneak, to: [-10.3, 0, 8.3]}
          - {act: Use}                           # Lift the crate,
          - {act: Sneak, to: [-10.5, 0, -2.5]}
          - {act: Wait, seconds: 3}              # let the Watchman pass,
          - {act: Sneak, to: [-4.5, 0, -8.5]}
          - {act: Sneak, to: [5, 0, -9]}
          - {act: Face, to: [10, 0, 0]}
          - {act: Use}                           # draw the Sentry off,
          - {act: Wait, seconds: 2}
          - {act: Sneak, to: [10.1, 0, -9.3]}    # take the owl,
          - {act: Run, to: [3, 0, -10.5]}        # and run for it.
          - {act: Run, to: [-5, 0, -8]}
          - {act: Run, to: [-10, 0, 0]}
          - {act: Run, to: [-12, 0, 11.5]}
