#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "script/model/layout.h"
#include "script/model/resume_point.h"
#include "script/model/support.h"
#include "script/model/symbols.h"

namespace tickwork::script {

class DebugInfo;
class Executable;
namespace syntax {
struct Tree;
}

/// The types that the compiler itself needs.
struct CoreTypes {
    const DataType* void_type = nullptr;
    const DataType* error = nullptr;
    const DataType* null = nullptr;
    const DataType* any = nullptr;
    const DataType* boolean = nullptr;
    const DataType* int8 = nullptr;
    const DataType* int16 = nullptr;
    const DataType* int32 = nullptr;
    const DataType* int64 = nullptr;
    const DataType* uint8 = nullptr;
    const DataType* uint16 = nullptr;
    const DataType* uint32 = nullptr;
    const DataType* uint64 = nullptr;
    const DataType* float32 = nullptr;
    const DataType* float64 = nullptr;
    const DataType* string = nullptr;
    const DataType* variant = nullptr;
    const DataType* dictionary = nullptr;
    /// Of the object at kGlobals. A constant that the compiler has worked out is no member of it.
    const DataType* globals = nullptr;
    const DataType* frame = nullptr;  ///< What the frames of all waiting functions start with.
};

/// A project's compiled scripts. Once compiled it never changes, and all of the project's worlds share it.
struct Program {
    Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    Sources sources;
    std::shared_ptr<const syntax::Tree> tree;  ///< What default arguments point into.
    std::deque<DataType> types;                ///< By id.
    std::deque<Function> functions;            ///< By id.
    CoreTypes core;
    SupportFunctions support;
    /// The scripts' classes and interfaces, in the order of declaration.
    std::vector<const DataType*> classes;
    /// By the id of a resumable function. Never iterated.
    std::unordered_map<std::uint32_t, Outline> outlines;
    /// Every name that an expression uses.
    std::set<std::string, std::less<>> mentions;

    /// How every heap starts: the null bytes, the globals as zeros, and the constants. It is never collected.
    std::vector<std::byte> image;
    /// `void()`. It gives all globals their first values.
    const Function* initializer = nullptr;
    std::shared_ptr<const Executable> executable;
    /// Null unless it is compiled for a debugger. Only such a program can still grow, by the debugger's expressions.
    std::shared_ptr<DebugInfo> debug;

    // These are for compiling.

    /// With its handle types, if it is of a kind that has them. A Class and a Struct have no members yet.
    DataType& AddType(TypeKind kind, Symbol symbol);
    Function& AddFunction(Function function);
    /// A copy with `is_resumable`, and no code.
    Function& AddResumable(const Function& function);
    /// After the function's others. It has a class for its frames, and no locals yet.
    ResumePoint& AddResumePoint(const Function& resumable);
    void AddLocal(ResumePoint& point, std::string name, const DataType& type, ResumePoint::Local local);
    /// Puts a member after the others. A Struct must be whole before it becomes a member or an item itself.
    static Member& AddMember(DataType& owner, Member member);
    /// `array<element>`, made on first use.
    const DataType& ArrayOf(const DataType& element);
    /// Symbols are handed around as const, and whoever may change the program may change them.
    DataType& Edit(const DataType& type) { return types[type.id]; }
    Function& Edit(const Function& function) { return functions[function.id]; }

    /// Null unless something has named that type.
    [[nodiscard]] const DataType* FindArrayOf(const DataType& element) const;

private:
    std::unordered_map<const DataType*, const DataType*> arrays_;  ///< By element. Never iterated.
};

}  // namespace tickwork::script
