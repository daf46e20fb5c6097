#include "cli/shipping/runtime.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <vector>

#include <link.h>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/shipping/notices.h"

namespace tickwork::cli {
namespace {

constexpr const char* kOwnProgram = "/proc/self/exe";

/// The C library belongs to its loader, and OpenGL to the driver.
constexpr auto kNeverShipped =
    std::to_array<std::string_view>({"linux-vdso", "ld-linux", "libc.", "libm.", "libdl.", "libpthread.", "librt.",
                                     "libresolv.", "libGL", "libEGL", "libOpenGL"});
/// A graphics or sound driver may need a newer one of these than ours, so ours are only for a system that lacks some.
constexpr auto kSpares = std::to_array<std::string_view>({"libstdc++", "libgcc_s", "libdrm", "libgbm", "libX", "libxcb",
                                                          "libwayland", "libexpat", "libffi", "libz.", "libzstd",
                                                          "liblzma", "libasound", "libbsd", "libmd."});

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

/// Where a build looks for libraries names folders of the machine that made it, and CMake pads that with empty entries,
/// which stand for whatever folder the player is in.
std::string ProgramWithoutSearchPath() {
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

/// The Debian packages that hold files of these names.
std::set<std::string> PackagesOf(const std::set<std::string>& file_names) {
    std::set<std::string> packages;
    for (const std::string& list : ListFiles("/var/lib/dpkg", "info", {".list"})) {
        std::ifstream paths("/var/lib/dpkg/" + list);
        for (std::string path; std::getline(paths, path);) {
            if (!file_names.contains(path.substr(path.rfind('/') + 1))) continue;
            const std::string package = std::filesystem::path(list).stem();
            packages.insert(package.substr(0, package.find(':')));
        }
    }
    return packages;
}

void AddIfThere(ShippedFiles& files, const std::string& path, const std::filesystem::path& source) {
    if (std::filesystem::is_regular_file(source)) files[path] = ReadFile(source);
}

}  // namespace

ShippedFiles RuntimeFiles(bool with_window) {
    ShippedFiles files{{std::string(kRuntimeFile), ProgramWithoutSearchPath()},
                       {"notices/THIRD-PARTY.md", std::string(kThirdPartyNotices)},
                       {"notices/LICENSE", std::string(kOwnLicence)}};
    std::set<std::string> names;
    for (const std::filesystem::path& library : LoadedLibraries()) {
        const std::string name = library.filename();
        const auto is_it = [&name](std::string_view prefix) { return name.starts_with(prefix); };
        if (std::ranges::any_of(kNeverShipped, is_it)) continue;
        files[(std::ranges::any_of(kSpares, is_it) ? "lib/spare/" : "lib/") + name] = ReadFile(library);
        names.insert(name);
    }
    for (const std::string font : {"Inter-Regular.otf", "Inter-SemiBold.otf"}) {
        if (with_window)
            AddIfThere(files, fmt::format("{}/{}", kFontsOfExport, font), std::filesystem::path(kFontFolder) / font);
    }

    std::set<std::string> packages = PackagesOf(names);
    for (const std::string_view package : Split(kPackagesCompiledIn, ';')) packages.emplace(package);
    for (const std::string& package : packages)
        AddIfThere(files, "notices/third-party/" + package + ".txt", "/usr/share/doc/" + package + "/copyright");
    // Debian's notices refer to these.
    for (const std::string licence : {"Apache-2.0", "GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3"})
        AddIfThere(files, "notices/common-licenses/" + licence, "/usr/share/common-licenses/" + licence);
    return files;
}

std::string LauncherScript() {
    return fmt::format(R"sh(#!/bin/sh
runtime="$(dirname "$(readlink -f "$0")")/{}"
export LD_LIBRARY_PATH='$ORIGIN'"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
# The spare libraries are only for a system that lacks some of its own.
case $(LD_TRACE_LOADED_OBJECTS=1 "$runtime" 2>&1) in *"not found"*) LD_LIBRARY_PATH="$LD_LIBRARY_PATH:"'$ORIGIN/spare' ;; esac
exec "$runtime" "$@"
)sh",
                       kRuntimeFile);
}

std::filesystem::path OwnExport() {
    std::error_code unknown;
    const std::filesystem::path program = std::filesystem::read_symlink(kOwnProgram, unknown);
    const std::filesystem::path root = program.parent_path().parent_path();
    return program == root / kRuntimeFile ? root : std::filesystem::path();
}

}  // namespace tickwork::cli
