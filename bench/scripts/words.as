// Strings: 500 lines of a log are built from parts, searched and taken apart again.
class Main : Component {
    array<string> names = {"guard", "thief", "lantern", "gate", "fountain", "idol", "crate"};
    int frame = 0, total = 0;
    void OnUpdate(float dt) override {
        string log;
        for (int i = 0; i < 500; i++) {
            string line = names[(i + frame) % 7] + " " + (i * 31 + frame) + " sees " + names[i % 5];
            int at = line.findFirst(" sees ");
            if (line.substr(at + 6) == "gate") total += at;
            log += line.substr(0, at) + ";";
        }
        for (uint i = 0; i < log.length(); i++) total = (total * 3 + log[i]) % 1000003;
        frame++;
    }
    void OnDestroy() override { Print("" + total); }
}
