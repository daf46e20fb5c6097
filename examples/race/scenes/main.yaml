entities:
  - name: Ground
    position: [120, -0.5, 50]
    components:
      RigidBody: {motion: static, size: [600, 1, 800]}

  - name: Track
    components:
      Circuit:
        laps: 3
        checkpoints: [./Finish, ./Crusher, ./Conveyor, ./Ridge, ./Overlook, ./Sump,
                      ./Kiln, ./Siding, ./Weighbridge, ./Gatehouse, ./Pits]
    children:
      - {name: Finish, prefab: checkpoint, position: [0, 0, 0], rotation: [0, 0, 0]}
      - {name: Crusher, prefab: checkpoint, position: [0, 0, 190], rotation: [0, 16, 0]}
      - {name: Conveyor, prefab: checkpoint, position: [50, 0, 270], rotation: [0, 58, 0]}
      - {name: Ridge, prefab: checkpoint, position: [150, 0, 280], rotation: [0, 107, 0]}
      - {name: Overlook, prefab: checkpoint, position: [220, 0, 220], rotation: [0, 161, 0]}
      - {name: Sump, prefab: checkpoint, position: [200, 0, 120], rotation: [0, 171, 0]}
      - {name: Kiln, prefab: checkpoint, position: [250, 0, 30], rotation: [0, 168, 0]}
      - {name: Siding, prefab: checkpoint, position: [240, 0, -90], rotation: [0, -155, 0]}
      - {name: Weighbridge, prefab: checkpoint, position: [160, 0, -170], rotation: [0, -112, 0]}
      - {name: Gatehouse, prefab: checkpoint, position: [60, 0, -170], rotation: [0, -65, 0]}
      - {name: Pits, prefab: checkpoint, position: [0, 0, -100], rotation: [0, -20, 0]}

  - {name: Amber, prefab: cars/car, position: [-3, 0, 4]}
  - {name: Cobalt, prefab: cars/rocket, position: [3, 0, 4]}
  - {name: Jade, prefab: cars/kart, position: [-9, 0, 4]}
  - name: Scarlet
    prefab: cars/rocket
    position: [9, 0, 4]
    components:
      Driver: {consistency: 0.6}
