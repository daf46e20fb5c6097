# The garden behind the title menu.
entities:
  - {prefab: garden}
  - {prefab: thief, position: [-12, 0, 22], rotation: [0, 180, 0], remove: [Controls]}
  - {name: Film, components: {Camera: {priority: 1, field_of_view: 45}, Cutscene: {shots: [drift_east, drift_west]}}}
