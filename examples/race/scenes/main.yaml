entities:
  - name: Sun
    rotation: [36, -62, 0]
    components:
      Sun: {haze_distance: 750, shadow_distance: 160}

  - name: Ground
    position: [120, -0.5, 50]
    components:
      RigidBody: {motion: static, size: [3000, 1, 3000]}
      Model: {size: [3000, 1, 3000], color: [0.47, 0.6, 0.33]}

  - name: Track
    components:
      Circuit:
        laps: 3
        checkpoints: [./Finish, ./Crusher, ./Conveyor, ./Ridge, ./Overlook, ./Sump,
                      ./Kiln, ./Siding, ./Weighbridge, ./Gatehouse, ./Pits]
      Scenery:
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

  - name: Marshal
    components:
      Replicated:
      Marshal:

  - name: Amber
    prefab: cars/car
    position: [0, 0, 4]
    components:
      Model: {color: [1, 0.66, 0.1]}
      Driver: {lane: 0.5}
      Player: {enabled: true}
  - name: Cobalt
    prefab: cars/rocket
    position: [-4, 0, 12]
    components:
      Model: {color: [0.2, 0.45, 1]}
      Driver: {lane: -5}
  - name: Jade
    prefab: cars/kart
    position: [4, 0, 20]
    components:
      Model: {color: [0.15, 0.8, 0.5]}
      Driver: {lane: -2.5}
  - name: Scarlet
    prefab: cars/rocket
    position: [4, 0, 12]
    components:
      Model: {color: [0.92, 0.18, 0.16]}
      Driver: {consistency: 0.6, lane: 4}

  - name: Camera
    components:
      Camera: {near_clip: 0.5, far_clip: 2500, follows: Amber}
      Chase:
      Dashboard:
