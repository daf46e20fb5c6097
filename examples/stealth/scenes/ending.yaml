# The morning after.
entities:
  - {prefab: garden}
  - {prefab: thief, position: [-12, 0, 18], rotation: [0, 0, 0], remove: [Controls]}
  - {name: Film, components: {Camera: {priority: 1, field_of_view: 45}, Cutscene: {shots: [empty_shrine, home], next: title}}}
