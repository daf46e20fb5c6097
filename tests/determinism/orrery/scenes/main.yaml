entities:
  - name: Sun
    rotation: [10.1, 20.2, 30.3]
    scale: [1.1, 0.7, 1.3]
    components: {Almanac: {}, Gauge: {}}
    children:
      - {name: Planet, position: [3.3, 0.1, 0.7], components: {Orbit: {}}}
