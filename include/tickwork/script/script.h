#pragma once

#include <string>

namespace tickwork {

class Project;
class Registry;

/// Registers scripting, so that loading a project compiles its scripts/ and makes their classes into components and
/// services. The scripts can use whatever the registry describes. StandardTypes() has this already.
void AddScripting(Registry& types);

/// Returns the text of `as.predefined`, which tells the AngelScript language server all that the scripts can use.
std::string ScriptDefinitions(const Project& project);

/// Returns the chapter of the reference, in Markdown, that covers `world`, `input`, Entity and the library.
std::string ScriptReference(const Project& project);

/// Returns the project's scripts in the compiler's intermediate form, after optimising, or "" if it has none. It
/// compiles them again to get that. The text is for people to read, and may look different in the next version.
std::string ScriptIntermediateForm(const Project& project);

}  // namespace tickwork
