#include "cli/shipping/shipped_game.h"

#include <algorithm>
#include <array>

#include "base/files.h"
#include "base/platform/paths.h"
#include "base/platform/process.h"
#include "cli/console.h"
#include "cli/shipping/runtime.h"

namespace tickwork::cli {
namespace {

/// What is for those who make a game, and not for those who play it or keep its server.
constexpr auto kMakersOptions = std::to_array<std::string_view>(
    {"--diag", "--overlay", "--watch", "--verify", "--rollback", "--trace", "--replay", "--inputs-only", "--realtime"});
/// A server's keeper chooses these, but a player does not.
constexpr auto kKeepersOptions = std::to_array<std::string_view>({"--scene", "--seed", "--set"});

/// One of the usual commands, with its project settled and fewer options.
class ShippedCommand final : public Command {
public:
    /// With `reports`, a run that nobody asked to record is recorded there, and is kept if it has an error.
    ShippedCommand(std::unique_ptr<Command> inner, std::string project, bool is_server,
                   std::filesystem::path reports = {})
        : inner_(std::move(inner)), project_(std::move(project)), is_server_(is_server), reports_(std::move(reports)) {}

    Usage Describe() override {
        Usage usage = inner_->Describe();
        std::erase_if(usage.arguments, [this](const Argument& argument) {
            const std::string name = argument.name.substr(0, argument.name.find(' '));
            if (name == "DIR") *std::get<std::string*>(argument.target) = project_;
            if (name == "--record") record_ = std::get<std::string*>(argument.target);
            if (name == "--light") light_ = std::get<bool*>(argument.target);
            return name == "DIR" || std::ranges::count(kMakersOptions, name) > 0 ||
                   (!is_server_ && std::ranges::count(kKeepersOptions, name) > 0);
        });
        return usage;
    }

    Status Run(const Registry& types) override {
        if (reports_.empty() || !record_->empty()) return inner_->Run(types);
        // A game that cannot be recorded can still be played.
        std::error_code unwritable;
        std::filesystem::create_directories(reports_, unwritable);
        if (unwritable || !platform::IsWritable(reports_)) return inner_->Run(types);

        // Under its last name from the start, so that it is there after a crash too.
        const std::filesystem::path file =
            reports_ / fmt::format("run-{}-{}.replay", std::time(nullptr), platform::ProcessId());
        *record_ = file.string();
        *light_ = true;
        const Status status = inner_->Run(types);
        if (status == Status::Fine) {
            std::filesystem::remove(file, unwritable);
        } else {
            Console().Tell(fmt::format("something went wrong; please send '{}' to the game's makers", file.string()));
        }
        return status;
    }

private:
    std::unique_ptr<Command> inner_;
    std::string project_;
    bool is_server_;
    std::filesystem::path reports_;
    std::string* record_ = nullptr;  ///< These two are the inner command's.
    bool* light_ = nullptr;
};

}  // namespace

ShippedGame::ShippedGame(const std::filesystem::path& folder)
    : archive_(folder / kPackFile), label_(state::Archive::Open(archive_)->label()) {}

Commands ShippedGame::MakeCommands([[maybe_unused]] const CliHooks& hooks) const {
    Commands commands;
    const auto add = [&](std::unique_ptr<Command> command, const std::filesystem::path& reports = {}) {
        commands.push_back(
            std::make_unique<ShippedCommand>(std::move(command), archive_.string(), label_.is_server, reports));
    };
    const std::filesystem::path data = UserFolder("XDG_DATA_HOME", ".local/share");
    const std::filesystem::path reports = data.empty() ? data : data / "tickwork" / label_.save_id / "reports";
    if (!label_.is_server) add(MakePlayCommand(), reports);
#ifdef TICKWORK_NET
    if (label_.is_server) {
        add(MakeServeCommand(hooks));
    } else {
        add(MakeHostCommand(hooks), reports);
        add(MakeJoinCommand());
    }
#endif
    return commands;
}

}  // namespace tickwork::cli
