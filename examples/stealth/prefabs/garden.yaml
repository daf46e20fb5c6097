# The level, without its thief. East is +X and north is -Z.
children:
  - name: Dusk
    rotation: [40, 140, 0]
    components:
      Sun: {color: [1, 0.86, 0.66], ambient: [0.58, 0.62, 0.8], horizon: [0.35, 0.3, 0.5], haze_distance: 120, shadow_distance: 50}
  - name: Camera
    rotation: [54, 180, 0]
    components: {Camera: {field_of_view: 42, near_clip: 4}, Overhead: {}, Hud: {}}
  - name: Lawn
    components:
      Model: {file: lawn.glb}
      RigidBody: {motion: static, size: [80, 1, 60], offset: [0, -0.5, 0]}
      NavMesh: {size: [34, 0, 26]}

  # What the game is about.
  - name: Shrine
    position: [11, 0, -9]
    components:
      Model: {file: shrine.glb}
      RigidBody:
        motion: static
        parts:
          - {size: [0.8, 1, 0.8], position: [0, 0.5, 0]}
          - {size: [0.4, 3, 0.4], position: [-1.6, 1.5, -1.8]}
          - {size: [0.4, 3, 0.4], position: [1.6, 1.5, -1.8]}
  - name: Owl
    position: [11, 0.95, -9]
    class: Owl
    components: {Model: {file: idol.glb, emission: [0.35, 0.24, 0.02]}, Trigger: {shape: sphere, radius: 0.9}}
  - name: Gate
    position: [-12, 0, 13]
    class: Gate
    components: {Model: {file: gate.glb}, Trigger: {size: [3, 2, 3.5]}}

  # Who is in the way.
  - name: Sentry
    prefab: guard
    position: [8, 0, -5.5]
    components: {PathFinder: {route: [{position: [13.5, 0, -5.5], wait: 4}, {position: [8, 0, -5.5], wait: 4}]}}
  - name: Warden
    prefab: guard
    position: [-3.5, 0, -4]
    components:
      PathFinder:
        route: [{position: [-3.5, 0, 4], wait: 4}, {position: [3.5, 0, 4]}, {position: [3.5, 0, -4], wait: 4}, {position: [-3.5, 0, -4]}]
  - name: Watchman
    prefab: guard
    position: [-5, 0, -9.5]
    rotation: [0, -90, 0]
    components:
      PathFinder:
        patrol_mode: back_and_forth
        route: [{position: [-5, 0, -9.5], wait: 4}, {position: [-15.3, 0, -9.5]}, {position: [-15.3, 0, 3], wait: 4}]
  - name: Porter
    prefab: guard
    position: [5, 0, 10]
    rotation: [0, 90, 0]
    components: {PathFinder: {route: [{position: [14.5, 0, 10], wait: 4}, {position: [4, 0, 10], wait: 4}]}}

  # What helps.
  - {prefab: grass, position: [-4.5, 0, 10], components: {Trigger: {size: [7, 2, 4]}}}
  - {prefab: grass, position: [11.5, 0, 2], components: {Trigger: {size: [7, 2, 5]}}}
  - {prefab: grass, position: [-10.5, 0, -0.5], components: {Trigger: {size: [4, 2, 7]}}}
  - {prefab: grass, position: [2.5, 0, -10], components: {Trigger: {size: [8, 2, 4]}}}
  - {prefab: crate, position: [-9.5, 0.3, 8], rotation: [0, 20, 0]}
  - {prefab: crate, position: [-15.5, 0.3, 10], rotation: [0, 50, 0]}
  - {prefab: crate, position: [-8, 0.3, -4.3], rotation: [0, 10, 0]}
  - {prefab: crate, position: [7.6, 0.3, 4.8], rotation: [0, 35, 0]}
  - {prefab: crate, position: [-2.5, 0.3, -11.5], rotation: [0, 70, 0]}

  - name: Haunts   # Where a guard looks next, when he finds nobody.
    children:
      - {position: [-4.5, 0, 10], components: {PathNode: {}}}
      - {position: [-13, 0, 8], components: {PathNode: {}}}
      - {position: [-10.5, 0, -0.5], components: {PathNode: {}}}
      - {position: [-10, 0, -9], components: {PathNode: {}}}
      - {position: [2.5, 0, -10], components: {PathNode: {}}}
      - {position: [15, 0, -10], components: {PathNode: {}}}
      - {position: [11.5, 0, 2], components: {PathNode: {}}}
      - {position: [8, 0, 9], components: {PathNode: {}}}
      - {position: [0, 0, 4], components: {PathNode: {}}}
      - {position: [0, 0, -4], components: {PathNode: {}}}

  - name: Scenery
    children:
      - {prefab: scenery/wall, position: [0, 0, -13], scale: [35, 1, 1]}
      - {prefab: scenery/wall, position: [0, 0, 13], scale: [35, 1, 1]}
      - {prefab: scenery/wall, position: [-17, 0, 0], scale: [26, 0.99, 1], rotation: [0, 90, 0]}
      - {prefab: scenery/wall, position: [17, 0, 0], scale: [26, 0.99, 1], rotation: [0, 90, 0]}
      - {prefab: scenery/hedge, position: [-10.5, 0, 5.5]}
      - {prefab: scenery/hedge, position: [-10.5, 0, -6.5]}
      - {prefab: scenery/hedge, position: [0, 0, 6.5]}
      - {prefab: scenery/hedge, position: [0, 0, -6.5]}
      - {prefab: scenery/hedge, position: [11.5, 0, 7]}
      - {prefab: scenery/hedge, position: [11.5, 0, -2.5]}
      - {prefab: scenery/hedge, position: [-6.3, 0, 0], rotation: [0, 90, 0]}
      - {prefab: scenery/hedge, position: [6.3, 0, 0], rotation: [0, 90, 0]}
      - name: Fountain
        components:
          Model: {file: fountain.glb}
          SoundSource: {sound: fountain, loop: true}
          RigidBody: {motion: static, shape: convex, model: fountain.glb}
      - {prefab: scenery/paving, position: [0, 0, 4]}
      - {prefab: scenery/paving, position: [0, 0, -4]}
      - {prefab: scenery/paving, position: [-3.5, 0, 0], rotation: [0, 90, 0], scale: [0.72, 1, 1]}
      - {prefab: scenery/paving, position: [3.5, 0, 0], rotation: [0, 90, 0], scale: [0.72, 1, 1]}
      - {prefab: scenery/paving, position: [9.5, 0, 10], scale: [1.4, 1, 1]}
      - {prefab: scenery/paving, position: [-9.5, 0, -9.5], scale: [1.2, 1, 1]}
      - {prefab: scenery/paving, position: [-15.3, 0, -3.5], rotation: [0, 90, 0], scale: [1.7, 1, 1]}
      - {prefab: scenery/paving, position: [-12, 0, 10], rotation: [0, 90, 0], scale: [0.6, 0.9, 1]}
      - {prefab: scenery/lantern, position: [7.5, 0, -11.5]}
      - {prefab: scenery/lantern, position: [14.5, 0, -11.5]}
      - {prefab: scenery/lantern, position: [-14.5, 0, 7]}
      - {prefab: scenery/lantern, position: [1.5, 0, 11.8]}
      - {prefab: scenery/tree, position: [-15.8, 0, -11.8]}
      - {prefab: scenery/tree, position: [-6, 0, -15.5], rotation: [0, 70, 0], scale: 1.3}
      - {prefab: scenery/tree, position: [4, 0, -16], rotation: [0, 160, 0], scale: 1.1}
      - {prefab: scenery/tree, position: [17, 0, -15.5], rotation: [0, 20, 0], scale: 1.4}
      - {prefab: scenery/tree, position: [20, 0, -4], rotation: [0, 250, 0], scale: 1.2}
      - {prefab: scenery/tree, position: [20.5, 0, 8], rotation: [0, 110, 0]}
      - {prefab: scenery/tree, position: [-20, 0, 9], rotation: [0, 300, 0], scale: 1.2}
      - {prefab: scenery/tree, position: [-20.5, 0, -2], rotation: [0, 200, 0], scale: 1.1}
