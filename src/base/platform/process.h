#pragma once

// The running program, and the files that it was made from.

#include <filesystem>
#include <string>
#include <vector>

namespace tickwork::platform {

int ProcessId();

/// The program's own file. Empty if the system does not tell.
std::filesystem::path OwnProgram();

/// The shared libraries that it has loaded.
std::vector<std::filesystem::path> LoadedLibraries();

/// The bytes of the program's file, changed so that it looks for libraries beside itself and not where it was built.
std::string RelocatableProgram();

}  // namespace tickwork::platform
