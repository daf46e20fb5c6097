#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "script/variant.h"
#include "script/vm.h"

namespace tickwork::script {

class Container;
class Proxy;

struct Vm::State {
    /// The functions of pending timers and subscriptions, by serial; each holds a reference.
    std::map<std::uint64_t, asIScriptFunction*> held;
    /// By the entity's slot and generation and the component's key, so that `is` tells components apart.
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, Proxy*> proxies;
    /// The objects of the last load, for the links in what OnMigrate is given.
    std::vector<Variant> loaded;
    /// What scripts took out of containers in this frame. In `a[F()] = b[0]` the engine holds a bare pointer to the
    /// item while F runs, so it must outlive its removal.
    std::vector<Variant> removed_items;
    std::vector<std::map<std::string, Variant>> removed_entries;
    /// The head of the list of all arrays and dictionaries.
    Container* newest_container = nullptr;
    /// Where Component and Service keep their handle, in bytes.
    std::size_t owner_offset = 0;
    bool globals_ready = false;
    /// Set while scripts only give values, for globals or as defaults, and must leave the world alone.
    bool sealed = false;
    /// Set while nobody may learn that scripts ran: Print is silent, and no random number is drawn.
    bool traceless = false;
    /// Set while a test runs.
    const std::function<void()>* run_frame = nullptr;

    /// Frees what is only kept until the scripts have stopped.
    void DropTemporaries() {
        loaded.clear();
        removed_items.clear();
        removed_entries.clear();
    }
};

}  // namespace tickwork::script
