#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "script/outline.h"
#include "world/modules.h"

namespace tickwork::script {

/// A project's scripts, checked and described. Each world compiles its own copy, so worlds share no engine.
struct Program {
    Outline outline;
    /// For each of the outline's classes its description, or null if it is no component or service.
    std::vector<const detail::ComponentType*> types;
    std::deque<Type> field_types;  ///< The scripts' own enums, arrays and plain classes.
};

/// Null if the project has no scripts.
const Program* ProgramOf(const detail::ProjectData& project);

class Vm;

/// Adds the compiled components and services to the project's types.
void DescribeClasses(Vm& vm, const std::shared_ptr<Program>& program, detail::ProjectData& project);

/// Refuses what cannot work, such as a misnamed callback: first what shows in the outline, then in the compiled code.
void Lint(const Outline& outline, std::vector<Diagnostic>& diagnostics);
void Lint(Vm& vm, std::vector<Diagnostic>& diagnostics);

/// The declaration of the callback that a method of this name was probably meant to be, or "".
std::string MeantCallback(std::string_view method);

}  // namespace tickwork::script
