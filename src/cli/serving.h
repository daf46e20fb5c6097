#pragma once

// What `serve` adds to `run`. It is abstract so that `run` is the same in a build without multiplayer.

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/console.h"
#include "tickwork/world/world.h"

namespace tickwork::cli {

/// A server at work. Destroying it tells the clients.
class Service {
public:
    virtual ~Service() = default;
    virtual void RunFrame(Duration length) = 0;
    /// Whether it asks for the run to end.
    [[nodiscard]] virtual bool IsOver() const { return false; }
};

class Serving {
public:
    virtual ~Serving() = default;

    /// From the arguments of `run`.
    virtual Usage Describe(std::vector<Argument> arguments) = 0;
    /// Before anything is loaded or opened.
    virtual void CheckArguments() = 0;
    [[nodiscard]] virtual std::string key_path() const = 0;
    virtual std::unique_ptr<Service> Begin(World& world, Console& console) = 0;
};

std::unique_ptr<Serving> MakeServing(const CliHooks& hooks);

}  // namespace tickwork::cli
