// Nested arrays: a generation of the Game of Life on a torus of 64 by 64 cells.
const int kSide = 64;
class Main : Component {
    array<array<int>>@ cells = Board(), next = Board();
    int total = 0;
    array<array<int>>@ Board() { return array<array<int>>(kSide, array<int>(kSide, 0)); }
    void OnInit() override {
        for (int i = 0; i < kSide * kSide; i++) cells[i / kSide][i % kSide] = i * i * 31 % 97 < 35 ? 1 : 0;
    }
    void OnUpdate(float dt) override {
        for (int y = 0; y < kSide; y++) {
            for (int x = 0; x < kSide; x++) {
                int around = -cells[y][x];
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) around += cells[(y + dy + kSide) % kSide][(x + dx + kSide) % kSide];
                }
                next[y][x] = around == 3 || (around == 2 && cells[y][x] == 1) ? 1 : 0;
                total += next[y][x];
            }
        }
        array<array<int>>@ old = cells;
        @cells = next;
        @next = old;
    }
    void OnDestroy() override { Print("" + total); }
}
