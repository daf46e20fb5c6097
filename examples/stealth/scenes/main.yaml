entities:
  - {prefab: garden}
  - {prefab: thief, position: [-12, 0, 10.5], rotation: [0, 180, 0]}
