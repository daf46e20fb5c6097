#include "base/platform/process.h"

#include <link.h>
#include <unistd.h>

#include "base/files.h"

namespace tickwork::platform {
namespace {

constexpr const char* kOwnProgram = "/proc/self/exe";

}  // namespace

int ProcessId() { return getpid(); }

std::filesystem::path OwnProgram() {
    std::error_code unknown;
    return std::filesystem::read_symlink(kOwnProgram, unknown);
}

std::vector<std::filesystem::path> LoadedLibraries() {
    std::vector<std::filesystem::path> found;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
            if (*library->dlpi_name != '\0')
                static_cast<std::vector<std::filesystem::path>*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &found);
    return found;
}

// Where a build looks for libraries names folders of the machine that made it, and CMake pads that with empty entries,
// which stand for whatever folder the player is in.
std::string RelocatableProgram() {
    std::string program = ReadFile(kOwnProgram);
    const auto read = [&]<class T>(std::size_t offset, T plain) {
        program.copy(reinterpret_cast<char*>(&plain), sizeof(plain), offset);
        return plain;
    };
    const auto header = read(0, ElfW(Ehdr){});
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const auto section = read(header.e_shoff + (i * header.e_shentsize), ElfW(Shdr){});
        if (section.sh_type != SHT_DYNAMIC) continue;
        const auto strings = read(header.e_shoff + (std::size_t{section.sh_link} * header.e_shentsize), ElfW(Shdr){});
        for (std::size_t at = 0; at < section.sh_size; at += sizeof(ElfW(Dyn))) {
            const auto entry = read(section.sh_offset + at, ElfW(Dyn){});
            if (entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH) continue;
            const std::size_t start = strings.sh_offset + entry.d_un.d_val;
            std::string own = "$ORIGIN";
            const std::size_t length = program.find('\0', start) - start;
            if (length < own.size()) continue;
            own.resize(length, '\0');
            program.replace(start, length, own);
        }
    }
    return program;
}

}  // namespace tickwork::platform
