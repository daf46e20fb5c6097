entities:
  - {name: Cart, prefab: cart}
  - name: Shelf
    tags: [furniture]
    components:
      Shelf: {neighbour: Cart}
    children:
      - {name: Jar, position: [0, 2, 0]}
