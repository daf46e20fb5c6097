#include "cli/shipping/runtime.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "base/fail.h"
#include "base/files.h"
#include "base/platform/process.h"
#include "base/text.h"
#include "cli/shipping/notices.h"

namespace tickwork::cli {
namespace {

/// The C library belongs to its loader, and OpenGL to the driver.
constexpr auto kNeverShipped =
    std::to_array<std::string_view>({"linux-vdso", "ld-linux", "libc.", "libm.", "libdl.", "libpthread.", "librt.",
                                     "libresolv.", "libGL", "libEGL", "libOpenGL"});
/// A graphics or sound driver may need a newer one of these than ours, so ours are only for a system that lacks some.
constexpr auto kSpares = std::to_array<std::string_view>({"libstdc++", "libgcc_s", "libdrm", "libgbm", "libX", "libxcb",
                                                          "libwayland", "libexpat", "libffi", "libz.", "libzstd",
                                                          "liblzma", "libasound", "libbsd", "libmd."});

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
    ShippedFiles files{{std::string(kRuntimeFile), platform::RelocatableProgram()},
                       {"notices/THIRD-PARTY.md", std::string(kThirdPartyNotices)},
                       {"notices/LICENSE", std::string(kOwnLicence)}};
    std::set<std::string> names;
    for (const std::filesystem::path& library : platform::LoadedLibraries()) {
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
    const std::filesystem::path program = platform::OwnProgram();
    const std::filesystem::path root = program.parent_path().parent_path();
    return program == root / kRuntimeFile ? root : std::filesystem::path();
}

}  // namespace tickwork::cli
