components: {Drift: {}}
