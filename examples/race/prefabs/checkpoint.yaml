# A gate: barriers on either side, and cones that narrow it.
tags: [checkpoint]
components:
  TriggerLine: {width: 30, height: 6}
children:
  - {name: LeftBarrier, prefab: barrier, position: [15.5, 0.4, 0]}
  - {name: RightBarrier, prefab: barrier, position: [-15.5, 0.4, 0]}
  - {name: Banner, position: [0, 7.5, 0], components: {Model: {size: [32.4, 1.4, 0.8], color: [0.95, 0.72, 0.16]}}}
  - {prefab: cone, position: [8, 0, -4]}
  - {prefab: cone, position: [-8, 0, -4]}
  - {prefab: cone, position: [8, 0, 4]}
  - {prefab: cone, position: [-8, 0, 4]}
