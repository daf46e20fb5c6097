// Virtual calls: a value passes through 10,000 effects of four classes, in an irregular order.
interface Effect { int Apply(int value); }
class Add : Effect {
    int amount;
    Add(int amount) { this.amount = amount; }
    int Apply(int value) { return value + amount; }
}
class Scale : Effect { int Apply(int value) { return value * 3 % 10007; } }
class Cap : Effect { int Apply(int value) { return value > 5000 ? value - 5000 : value; } }
class Charge : Add {
    Charge() { super(0); }
    int Apply(int value) override { amount = (amount + 1) % 9; return Add::Apply(value); }
}
class Main : Component {
    array<Effect@> effects;
    int value = 1;
    void OnInit() override {
        for (int i = 0; i < 10000; i++) {
            int kind = i * 7919 % 101 % 4;
            if (kind == 0) effects.insertLast(Add(i % 13));
            if (kind == 1) effects.insertLast(Scale());
            if (kind == 2) effects.insertLast(Cap());
            if (kind == 3) effects.insertLast(Charge());
        }
    }
    void OnUpdate(float dt) override {
        for (uint i = 0; i < effects.length(); i++) value = effects[i].Apply(value);
    }
    void OnDestroy() override { Print("" + value); }
}
