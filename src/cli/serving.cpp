#include "cli/serving.h"

#include "base/fail.h"
#include "base/files.h"
#include "cli/operations/operations.h"
#include "net/common/limits.h"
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
    Usage Describe(std::vector<Argument> arguments) override {
        std::erase_if(arguments, [](const Argument& argument) { return argument.name == "--realtime"; });
        arguments.insert(
            arguments.begin() + 1,
            {{"--port P", &port_, "UDP (default 7777); 0 picks a free one"},
             {"--bind ADDRESS", &address_, "IPv4 (default 127.0.0.1); any other needs --key-file or --public"},
             {"--key-file FILE", &key_path_, "Let in only clients that have this file too"},
             {"--public", &public_, "Let in anyone who can reach the address"}});
        std::ranges::copy(operations_.Arguments(), std::back_inserter(arguments));
        return {"serve", "Be the authority of a multiplayer game, in real time and without a window", arguments};
    }

    void CheckArguments() override {
        if (*port_ < 0 || *port_ > UINT16_MAX) Fail("--port must be from 0 to 65535, not {}", *port_);
        if (public_ && !key_path_.empty()) Fail("--public lets anyone in and --key-file does not: give one of them");
        if (address_ == "localhost") address_ = "127.0.0.1";
        if (!IsLoopback(address_) && !public_ && key_path_.empty())
            Fail("--bind {} lets other machines in: add --key-file FILE, or --public if anyone may join", address_);
        key_ = ReadKey(key_path_);
        operations_.CheckArguments();
    }

    [[nodiscard]] std::string key_path() const override { return key_path_; }

    std::unique_ptr<Service> Begin(World& world, Console& console) override {
        // Room for the clients, for as many handshakes, and for some that are closing.
        const int most_peers = (2 * world.project().Settings<NetSettings>().max_clients) + 64;
        Listener listener =
            Listen({address_, static_cast<std::uint16_t>(*port_), public_ || !key_.empty(), most_peers});
        auto service = std::make_unique<UdpService>(
            world, std::move(listener.transport),
            ServerOptions{key_, [&console](std::string_view line) { console.Tell(line); }}, operations_);
        const std::string status = operations_.Begin(console);
        console.Tell(fmt::format("listening on {}:{}", address_, listener.port));
        if (!status.empty()) console.Tell(status);
        return service;
    }

private:
    std::optional<std::int64_t> port_ = 7777;
    std::string address_ = "127.0.0.1";
    std::string key_path_;
    bool public_ = false;
    std::string key_;
    Operations operations_;
};

}  // namespace

std::unique_ptr<Serving> MakeServing() { return std::make_unique<UdpServing>(); }

std::string ReadKey(const std::string& file) {
    if (file.empty()) return "";
    std::string key = ReadFile(file);
    key.erase(key.find_last_not_of(" \t\r\n") + 1);
    if (key.size() < net::kShortestKey) {
        Fail("--key-file: '{}' holds {} bytes, and a key needs {}; `head -c 32 /dev/urandom | base64` makes one", file,
             key.size(), net::kShortestKey);
    }
    return key;
}

}  // namespace tickwork::cli
