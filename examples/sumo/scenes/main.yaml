entities:
  - name: Sun
    rotation: [55, 30, 0]
    components:
      Sun: {shadow_distance: 40}

  - name: Eye
    position: [0, 13, -12]
    rotation: [48, 0, 0]
    components:
      Camera: {field_of_view: 48}
      Hud:

  - name: Ring
    position: [0, -0.5, 0]
    components:
      RigidBody: {motion: static, size: [12, 1, 12]}
      Model: {size: [12, 1, 12], color: [0.86, 0.8, 0.66]}

  - name: Red
    prefab: wrestler
    position: [3.5, 0.7, 0]
    components: {Wrestler: {player: 1, rival: Blue}, Model: {color: [0.9, 0.25, 0.2]}}

  - name: Blue
    prefab: wrestler
    position: [-3.5, 0.7, 0]
    components: {Wrestler: {player: 2, rival: Red}, Model: {color: [0.2, 0.45, 0.9]}}

  - {prefab: crate, position: [0, 0.4, 3]}
  - {prefab: crate, position: [0, 1.2, 3]}
  - {prefab: crate, position: [0, 0.4, -3]}
  - {prefab: crate, position: [0, 1.2, -3]}
