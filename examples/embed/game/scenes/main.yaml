entities:
  - name: Battery
    position: [0, 1, 0]
    components:
      Cannon: {muzzle_speed: 25}
      Gunner: {target: Tower}
  - name: Tower
    position: [0, 0, 48]
