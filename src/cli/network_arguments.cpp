#include "cli/network_arguments.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "net/common/limits.h"

namespace tickwork::cli {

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

std::vector<Argument> ImpairmentArguments::Arguments() {
    return {{"--delay MS", &milliseconds_, "Simulate a bad network: hold back what this machine sends"},
            {"--loss PERCENT", &percent_, "And lose so much of it"}};
}

void ImpairmentArguments::Check() const { static_cast<void>(Apply(nullptr)); }

std::unique_ptr<Transport> ImpairmentArguments::Apply(std::unique_ptr<Transport> transport) const {
    return Impair(std::move(transport), {milliseconds_ / 1000, percent_ / 100});
}

std::vector<Argument> ListenArguments::Arguments() {
    std::vector<Argument> arguments{
        {"--port P", &port_, "UDP (default 7777); 0 picks a free one"},
        {"--bind ADDRESS", &address_, "IPv4 (default 127.0.0.1); any other needs --key-file or --public"},
        {"--key-file FILE", &key_path_, "Let in only clients that have this file too"},
        {"--public", &public_, "Let in anyone who can reach the address"}};
    std::ranges::copy(impairment_.Arguments(), std::back_inserter(arguments));
    return arguments;
}

void ListenArguments::Check() {
    if (*port_ < 0 || *port_ > UINT16_MAX) Fail("--port must be from 0 to 65535, not {}", *port_);
    if (public_ && !key_path_.empty()) Fail("--public lets anyone in and --key-file does not: give one of them");
    if (address_ == "localhost") address_ = "127.0.0.1";
    if (!IsLoopback(address_) && !public_ && key_path_.empty())
        Fail("--bind {} lets other machines in: add --key-file FILE, or --public if anyone may join", address_);
    impairment_.Check();
    key_ = ReadKey(key_path_);
}

std::unique_ptr<Transport> ListenArguments::Listen(int connections) {
    Listener listener = tickwork::Listen(
        {address_, static_cast<std::uint16_t>(*port_), public_ || !key_.empty(), (2 * connections) + 64});
    port_ = listener.port;
    return impairment_.Apply(std::move(listener.transport));
}

std::string ListenArguments::Announcement() const { return fmt::format("listening on {}:{}", address_, *port_); }

void ListenArguments::CallReadyHook(std::optional<std::uint16_t> status_port) const {
    if (hooks_.ready) hooks_.ready({address_, static_cast<std::uint16_t>(*port_), status_port});
}

}  // namespace tickwork::cli
