#include "script/bind/input_api.h"

#include "script/bind/handles.h"

namespace tickwork::script {
namespace {

/// That of whoever drives the entity whose component is asking.
Input InputFor(Vm& vm, Singleton /*receiver*/) {
    const Offset caller = vm.machine().caller;
    const detail::EntityHandle driven = caller != 0 ? OwnerOf(vm, caller).owner_handle() : detail::EntityHandle();
    return vm.world().input(driven.slot != 0 ? Entity(driven) : Entity());
}

Input InputFor(Vm& vm, InputOfPlayer receiver) { return vm.world().input().Player(receiver.player); }

template <class Receiver>
void DeclareQueries(Binder& input) {
    using std::string_view;
    const auto add = [&input](string_view declaration, auto lambda) {
        input.Method(declaration, lambda).last().reads_caller = std::is_same_v<Receiver, Singleton>;
    };
    add("bool Down(const string &in action) const",
        [](Receiver self, Vm& vm, string_view action) { return InputFor(vm, self).Down(action); });
    add("bool Pressed(const string &in action) const",
        [](Receiver self, Vm& vm, string_view action) { return InputFor(vm, self).Pressed(action); });
    add("bool Released(const string &in action) const",
        [](Receiver self, Vm& vm, string_view action) { return InputFor(vm, self).Released(action); });
    add("float Axis(const string &in action) const",
        [](Receiver self, Vm& vm, string_view action) { return InputFor(vm, self).Axis(action); });
}

}  // namespace

void DescribeInput(Registry& types) {
    types.Struct<InputOfPlayer>("InputOfPlayer")
        .Description("The input of one player, as input.Player gives it")
        .Field("player", &InputOfPlayer::player, Access::ReadOnly);
}

void DeclareInput(Api& api) {
    constexpr bool kReadsOnly = true;  // So they are leaves.
    const DataType& type = api.AddType(TypeKind::Singleton, "Input");
    api.AddSingleton(type, "input");
    Binder input(api, &type, kReadsOnly);
    DeclareQueries<Singleton>(input);
    input.Method("int get_players() const property", [](Singleton self) { return self.vm.world().input().players(); })
        .Method("InputOfPlayer Player(int player) const", [](Singleton self, int player) {
            static_cast<void>(self.vm.world().input().Player(player));  // A mistake is reported where it is made.
            return InputOfPlayer{player};
        });
    Binder of_player(api, &api.TypeNamed("InputOfPlayer"), kReadsOnly);
    DeclareQueries<InputOfPlayer>(of_player);
}

}  // namespace tickwork::script
