# How far each sound carries, in metres. Guards ignore priority 0; from 3 on they come running.
- {match: [gong], radius: 18, priority: 3}
- {match: [alarm], radius: 12, priority: 3}
- {match: [crash], radius: 11, priority: 2}
- {match: [footfall], radius: 8, priority: 1}
- {match: [tiptoe], radius: 1.2, priority: 1}
- {match: [bark], radius: 14}
