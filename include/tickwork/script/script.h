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

}  // namespace tickwork
