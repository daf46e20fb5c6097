#pragma once

// The saved form of script state. A component's fields are a map by name. The system's own value is
//
//   globals: {name: value}
//   held:    [[serial, link]], the functions of timers and subscriptions
//   objects: what ObjectLinks stand for, in order of discovery, each one of
//              {type, value}                          an object, array or dictionary
//              {type, function, object, object_type}  a function, or with an object a delegate
//              {inside, at}                           a field or item of something else; a global if inside nothing
//
// Whatever a field holds without a handle is written in place, so that differences and migrations go by field names.

#include <unordered_map>
#include <vector>

#include "script/transfer.h"
#include "tickwork/world/system.h"

namespace tickwork::script {

/// Among an object's fields, its class's [Version].
inline constexpr std::string_view kVersionKey = "$version";

struct Global {
    std::string name;
    const Shape* shape = nullptr;
    void* address = nullptr;
    bool is_constant = false;  ///< Then it is not saved, but a handle to it or to a part of it is.
};

/// The scripts' global variables, and the constants that handles can point at.
std::vector<Global> GlobalsOf(Vm& vm);

/// The name by which a save knows a function.
std::string SavedName(const asIScriptFunction& function);

/// Gathers one save. No script may run while it exists.
class Saver final : public Exporter {
public:
    explicit Saver(Vm& vm) : vm_(vm) {}

    Value SaveComponent(const Shape& shape, void* object) { return ReadFields(shape, object, true); }
    /// The rest of the state, after the last component.
    Value Finish(const StateScope& scope);

private:
    /// Something that handles can point at, but that another holds without one.
    struct Part {
        void* object;
        const Shape* owner_shape;  ///< Null for a global.
        void* owner;
        const std::string* name;  ///< Null for an array's item.
        std::size_t index;
    };

    Value Follow(const Shape& actual, void* object) override;
    Value ReadObject(const Shape& shape, void* object) override { return ReadFields(shape, object, false); }
    Value ReadItem(const Shape& array, void* object, std::size_t index) override;
    Value ReadVariant(const Variant& variant) override;
    Value ReadFields(const Shape& shape, void* object, bool is_component);
    Value ReadFunction(const Shape& shape, asIScriptFunction& function);
    Value ReadHeld(const StateScope& scope);
    Value ReadObjects();
    const std::string& NameOf(const Shape& shape);

    Vm& vm_;
    std::vector<Variant> linked_;
    std::unordered_map<const void*, std::size_t> links_;  ///< Indices into linked_; only ever looked up.
    std::vector<Part> parts_;
    std::unordered_map<const Shape*, std::string> names_;
};

}  // namespace tickwork::script
