name: orrery
tick_rate: 50
input: {lever: [space]}
