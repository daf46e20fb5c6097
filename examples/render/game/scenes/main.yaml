entities:
  - {name: Eye, position: [0, 2, -5], rotation: [20, 0, 0], components: {Camera: {field_of_view: 30, aspect: 2.2}}}
  - {name: Crate, position: [1.6, 0, 0], components: {Model: {size: [1.3, 1.3, 1.3]}, Spinner: }}
  - {name: Pill, position: [-0.2, 0, 0.5], components: {Model: {shape: capsule, size: [1, 2.2, 1]}}}
  - {name: Cone, position: [-1.7, 0, 0], components: {Model: {shape: cone, size: [1.6, 1.8, 1.6]}}}
