// Dictionaries: 4,000 trades among 500 kinds of goods, which are added, counted and removed by name.
class Main : Component {
    array<string> goods;
    dictionary stock;
    int seed = 1, total = 0;
    void OnInit() override {
        for (int i = 0; i < 500; i++) goods.insertLast("item_" + i * 37);
    }
    void OnUpdate(float dt) override {
        for (int i = 0; i < 4000; i++) {
            seed = (seed * 75 + 74) % 65537;
            string name = goods[seed % 500];
            int count = stock.exists(name) ? int(stock[name]) : 0;
            if (count > 20) {
                stock.delete(name);
            } else {
                stock[name] = count + 1 + seed % 3;
            }
            total = (total + count) % 1000003;
        }
    }
    void OnDestroy() override { Print("" + total); }
}
