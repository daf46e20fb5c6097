#pragma once

// Reading a script's values without running any of its code.

#include <optional>
#include <string>
#include <vector>

#include "script/bind/vm.h"

namespace tickwork::debug {

/// A value of a script, with a slot for each of its type's parts.
struct Datum {
    const script::DataType* type = nullptr;
    std::vector<script::Slot> scalars;

    /// Of a class, an array, a dictionary or a function, or of a handle to one. 0 is null.
    [[nodiscard]] script::Offset object() const { return script::FromSlot<script::Offset>(scalars.front()); }
};

/// Null if the project has no scripts.
[[nodiscard]] script::Vm* VmOf(const World& world);

[[nodiscard]] Datum LoadDatum(script::Vm& vm, const script::DataType& type, script::Offset at);
[[nodiscard]] Datum DatumOf(script::Vm& vm, script::Variant variant);
/// What a `dictionaryValue` holds, or else the value itself.
[[nodiscard]] Datum Unwrapped(script::Vm& vm, Datum datum);
/// Of a struct.
[[nodiscard]] Datum MemberOf(const Datum& whole, const script::Member& member);
[[nodiscard]] bool IsNull(const Datum& datum);

/// On one short line, much as a script would write it.
[[nodiscard]] std::string Summary(script::Vm& vm, const Datum& datum);
/// Bytes that change when the value does, or anything that it holds without a handle.
[[nodiscard]] std::string Fingerprint(script::Vm& vm, const Datum& datum);

/// `Hero #3`, or why it has no name.
[[nodiscard]] std::string Summary(Entity entity);
/// `Health of Hero #3`
[[nodiscard]] std::string Summary(const Component& component);

}  // namespace tickwork::debug
