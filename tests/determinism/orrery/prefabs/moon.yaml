components: {Orbit: {}}
