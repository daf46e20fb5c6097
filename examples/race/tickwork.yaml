name: Quarry Ring
seed: 7
