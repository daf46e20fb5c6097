// Allocation and recursion: a search tree of 1,000 keys is built, walked and dropped.
class Node {
    int key;
    Node@ left, right;
    Node(int key) { this.key = key; }
}
Node@ Insert(Node@ node, int key) {
    if (node is null) return Node(key);
    if (key < node.key) @node.left = Insert(node.left, key); else @node.right = Insert(node.right, key);
    return node;
}
void Collect(Node@ node, array<int>@ keys) {
    if (node is null) return;
    Collect(node.left, keys);
    keys.insertLast(node.key);
    Collect(node.right, keys);
}
class Main : Component {
    int seed = 1, total = 0;
    void OnUpdate(float dt) override {
        Node@ root;
        for (int i = 0; i < 1000; i++) {
            seed = (seed * 75 + 74) % 65537;
            @root = Insert(root, seed);
        }
        array<int> keys;
        Collect(root, keys);
        total = (total + keys[500]) % 1000003;
    }
    void OnDestroy() override { Print("" + total); }
}
