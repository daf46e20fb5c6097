#include "cli/command.h"
#include "cli/dap/adapter.h"

namespace tickwork::cli {
namespace {

class DebugCommand final : public Command {
public:
    Usage Describe() override {
        return {"debug", "Speak the Debug Adapter Protocol on stdin and stdout, for an editor"};
    }

    /// How the game fared is in the protocol's `exited` event.
    Status Run(const Registry& types) override {
        dap::Adapter(types).Serve();
        return Status::Fine;
    }
};

}  // namespace

std::unique_ptr<Command> MakeDebugCommand() { return std::make_unique<DebugCommand>(); }

}  // namespace tickwork::cli
