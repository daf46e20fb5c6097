# A gate: barriers on either side, and cones that narrow it.
tags: [checkpoint]
components:
  TriggerLine: {width: 30, height: 6}
children:
  - {name: LeftBarrier, prefab: barrier, position: [15.5, 0, 0]}
  - {name: RightBarrier, prefab: barrier, position: [-15.5, 0, 0]}
  - {prefab: cone, position: [4, 0, 12]}
  - {prefab: cone, position: [-4, 0, 12]}
  - {prefab: cone, position: [4, 0, 20]}
  - {prefab: cone, position: [-4, 0, 20]}
