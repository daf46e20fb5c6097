#include "cli/serving.h"

#include "cli/network_arguments.h"
#include "cli/operations/operations.h"
#include "tickwork/net/net.h"
#include "tickwork/net/session.h"

namespace tickwork::cli {
namespace {

class UdpService final : public Service {
public:
    UdpService(World& world, std::unique_ptr<Transport> transport, ServerOptions options, Operations& operations)
        : server_(world, std::move(transport), std::move(options)), operations_(operations) {}
    UdpService(const UdpService&) = delete;
    UdpService& operator=(const UdpService&) = delete;
    ~UdpService() override { operations_.End(); }

    void RunFrame(Duration length) override {
        server_.RunFrame(length);
        operations_.AfterFrame(server_, length);
    }
    [[nodiscard]] bool IsOver() const override { return operations_.IsOver(); }

private:
    Server server_;
    Operations& operations_;
};

class UdpServing final : public Serving {
public:
    explicit UdpServing(const CliHooks& hooks) : listening_(hooks) {}

    Usage Describe(std::vector<Argument> arguments) override {
        std::erase_if(arguments, [](const Argument& argument) { return argument.name == "--realtime"; });
        std::ranges::copy(listening_.Arguments(), std::inserter(arguments, arguments.begin() + 1));
        std::ranges::copy(operations_.Arguments(), std::back_inserter(arguments));
        return {"serve", "Be the authority of a multiplayer game, in real time and without a window", arguments};
    }

    void CheckArguments() override {
        listening_.Check();
        operations_.CheckArguments();
    }

    [[nodiscard]] std::string key_path() const override { return listening_.key_path(); }

    std::unique_ptr<Service> Begin(World& world, Console& console) override {
        auto service = std::make_unique<UdpService>(
            world, listening_.Listen(world.project().Settings<NetSettings>().max_clients),
            ServerOptions{listening_.key(), [&console](std::string_view line) { console.Tell(line); }}, operations_);
        const std::string status = operations_.Begin(console);
        console.Tell(listening_.Announcement());
        if (!status.empty()) console.Tell(status);
        listening_.CallReadyHook(operations_.status_port());
        return service;
    }

private:
    ListenArguments listening_;
    Operations operations_;
};

}  // namespace

std::unique_ptr<Serving> MakeServing(const CliHooks& hooks) { return std::make_unique<UdpServing>(hooks); }

}  // namespace tickwork::cli
