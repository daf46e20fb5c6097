#pragma once

// Running scripts for nothing but the values they give.

#include <span>
#include <vector>

#include "script/saver.h"

namespace tickwork::script {

/// While it exists scripts cannot print or reach the world, and afterwards the globals are put back.
/// An object that a global only has a handle to is not.
class Traceless {
public:
    explicit Traceless(Vm& vm);
    Traceless(const Traceless&) = delete;
    Traceless& operator=(const Traceless&) = delete;
    ~Traceless();

private:
    struct Backup {
        Global global;
        Value contents;
        Variant copy;
    };

    Vm& vm_;
    std::vector<Backup> backups_;
};

/// Sets the members to what the class's constructor makes of them. Without one that works, they stay as they are.
void CopyDefaults(const Shape& shape, void* object, std::span<const Member* const> members);

/// Runs the initialisers of the globals. Throws Error if one fails.
void InitializeGlobals(Vm& vm, bool traceless);

/// The factory that takes no arguments, or null.
asIScriptFunction* DefaultFactory(const Shape& shape);

}  // namespace tickwork::script
