# `tickwork serve examples/race --scene lobby` holds the start until the players are in.
entities:
  - name: Lobby
    components:
      Replicated:
      Lobby: {players: 2}

  - name: Camera
    components:
      Camera:
