name: Yard
players: 2
input:
  push: {positive: [d], negative: [a]}
