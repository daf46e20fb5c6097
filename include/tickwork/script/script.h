#pragma once

#include <string>

namespace tickwork {

class Project;
class Registry;

/// Makes the classes under a project's scripts/ into components and services, and lets them use
/// whatever the registry describes. StandardTypes() includes it.
void AddScripting(Registry& types);

/// The text of `as.predefined`: all that the project's scripts can use, for the AngelScript language server.
std::string ScriptDefinitions(const Project& project);

/// The chapter of the reference, in Markdown, for `world`, `input`, Entity and the library.
std::string ScriptReference(const Project& project);

/// The project's scripts in the compiler's intermediate form, as they are after optimising. It is for people to read,
/// and may look different in the next version.
std::string ScriptIntermediateForm(const Project& project);

}  // namespace tickwork
