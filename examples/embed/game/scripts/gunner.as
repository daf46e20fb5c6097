// Cannon is a C++ component. Describing it in main.cpp is all the binding there is.
[Description("Brackets the target, halving the correction after each shot")]
class Gunner : Component {
    Entity target;
    private float low = 0, high = 45;  // degrees

    void OnStart() override {
        Subscribe("impacts", Listener(Observe));
        Shoot();
    }

    void Shoot() { Cannon::Of(entity).Fire((low + high) / 2); }

    void Observe(const Message &in impact) {
        float miss = impact.position.z - target.position.z;
        if (abs(miss) < 1) {
            Print("hit the " + target.name);
            world.Quit();
            return;
        }
        Print(int(abs(miss)) + (miss < 0 ? " m short" : " m long"));
        if (miss < 0) low = (low + high) / 2;
        else high = (low + high) / 2;
        CallLater(Callback(Shoot), 1);
    }
}
