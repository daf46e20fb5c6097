// Debian compiles asmjit for executables only, and its code for `stderr` expects that variable in the same file as
// itself. So the linker's `--wrap=stderr` gives the Python module a copy of the pointer.

#include <cstdio>

// NOLINTBEGIN(readability-identifier-naming, cppcoreguidelines-avoid-non-const-global-variables)
extern "C" {
extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = __real_stderr;
}
// NOLINTEND(readability-identifier-naming, cppcoreguidelines-avoid-non-const-global-variables)
