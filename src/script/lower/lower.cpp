#include "script/lower/lower.h"

#include "script/lower/lowering.h"

namespace tickwork::script {

void Lower(Program& program, const check::Tree& tree, ir::Module& module) {
    lower::Shared shared{lower::Image(program), lower::Dispatch(program), lower::Waits(program, tree)};
    for (const check::Body& body : tree.bodies) {
        for (const Function* target : {body.function, body.function->resumable}) {
            if (target != nullptr) lower::Lowering(program, module, shared, body, *target).Run();
        }
    }
    // An intrinsic that a function value can hold, perhaps one from a save, needs code of its own.
    for (const Function& function : program.functions) {
        if (!function.intrinsic || (function.owner != nullptr && !function.owner->is_reference())) continue;
        ir::Builder builder(program, module, function);
        builder.Return(function.intrinsic(builder, builder.arguments()));
        builder.Finish();
    }
}

void lower::Lowering::Run() {
    const Function& function = *body_.function;
    builder_.SetPosition(function.position);
    const Gate gate = OpenGate();
    builder_.Step();
    const Registers arguments(builder_.arguments().begin() + (target_.is_resumable ? 1 : 0),
                              builder_.arguments().end());
    auto next = arguments.begin();
    const auto take = [&](const check::Variable& variable) {
        const auto first = std::exchange(next, next + std::ssize(variable.type->parts));
        Bind(variable, {first, next});
    };
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        if (function.parameters[i].passing != Passing::Out) take(*body_.parameters[i]);
    }
    if (body_.receiver != nullptr) {
        take(*body_.receiver);
        builder_.SetReceiver(variables_.at(body_.receiver).registers.back());
    }

    if (function.forwarder != nullptr) {
        const ir::Label elsewhere = builder_.NewLabel();
        const ir::Label here = builder_.NewLabel();
        builder_.Branch(builder_.Call(*function.forwarder, arguments).front(), elsewhere, here);
        builder_.Bind(elsewhere);
        ReturnFrame(builder_.Constant(Scalar::Ref, 0));
        builder_.Bind(here);
    }
    CallProbe(Probe::Kind::Entry, function.position);
    Value(*body_.code);
    Return(nullptr);
    CloseGate(gate);
    builder_.Finish();
}

}  // namespace tickwork::script
