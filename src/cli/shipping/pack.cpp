#include "cli/shipping/pack.h"

#include <fstream>

#include "base/files.h"
#include "base/hash.h"
#include "reflect/encoding.h"
#include "state/container.h"
#include "state/save_file.h"
#include "tickwork/view/view.h"

namespace tickwork::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackMagic = "TICKWORKPACK";
constexpr std::uintmax_t kLargestContent = std::uintmax_t{1000} << 20U;  // bytes

/// Hidden files and folders, where editors keep their locks and backups, are left out.
void ListShipped(const fs::path& root, const fs::path& relative, std::map<std::string, std::uintmax_t>& sizes) {
    constexpr std::ptrdiff_t kDeepest = 32;
    if (std::distance(relative.begin(), relative.end()) > kDeepest)
        Fail("'{}' is more than {} folders deep; does a link lead in a circle?", relative.string(), kDeepest);
    if (fs::is_regular_file(root / relative))
        sizes[relative.lexically_normal().generic_string()] = fs::file_size(root / relative);
    if (!fs::is_directory(root / relative)) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / relative)) {
        const fs::path name = entry.path().filename();
        if (!name.string().starts_with('.') && name.extension() != ".bak" && !name.string().ends_with('~'))
            ListShipped(root, relative / name, sizes);
    }
}

}  // namespace

Pack Pack::Of(const Project& project, bool is_server) {
    std::map<std::string, std::uintmax_t> sizes;
    for (const char* usual : {"tickwork.yaml", "tickwork.yml", "scenes", "prefabs", "scripts", "data", "models",
                              "sounds", "images", "fonts"})
        ListShipped(project.folder(), usual, sizes);
    if (const std::string& icon = project.Settings<WindowSettings>().icon; !icon.empty())
        ListShipped(project.folder(), icon, sizes);
    for (const std::string& extra : project.Settings<ExportSettings>().include) {
        if (!StaysInside(extra) || !fs::exists(project.folder() / extra))
            Fail("export.include has '{}', which is no file or folder inside the project", extra);
        ListShipped(project.folder(), extra, sizes);
    }
    std::uintmax_t total = 0;
    for (const auto& [path, size] : sizes) {
        // As in loading, only the folders of text follow a link out of the project.
        const bool is_asset = std::ranges::any_of(std::array{"models/", "sounds/", "images/", "fonts/"},
                                                  [&path](const char* folder) { return path.starts_with(folder); });
        if (is_asset && !StaysInside(RealPath(project.folder() / path).lexically_relative(RealPath(project.folder()))))
            Fail("cannot ship '{}': it is a link that leads out of the project", path);
        total += size;
    }
    if (total > kLargestContent)
        Fail("the content takes {} MiB, and the limit is {}", total >> 20U, kLargestContent >> 20U);

    const ProjectSettings& settings = project.settings();
    Pack pack{project.data().has_explicit_name ? "game" : settings.name, SaveIdOf(project), is_server};
    for (const auto& file : sizes) pack.files[file.first] = ReadFile(project.folder() / file.first);
    return pack;
}

std::string Pack::Encode() const {
    Value::Map contents;
    for (const auto& [path, bytes] : files) contents.emplace_back(path, detail::ToBytes(bytes));
    const std::string packed = state::Compress(detail::Encode(
        Fields{{"folder", folder_name}, {"save_id", save_id}, {"server", is_server}, {"files", std::move(contents)}}));
    return fmt::format("{}{:016x}{}", kPackMagic, Hash(packed), packed);
}

bool Pack::IsPack(const fs::path& file) {
    std::string magic(kPackMagic.size(), '\0');
    return std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic)) && magic == kPackMagic;
}

Pack Pack::Read(const fs::path& file) {
    const std::string bytes = ReadFile(file);
    return state::WithFile(file, "cannot read the game's content", [&] {
        const std::string_view packed = std::string_view(bytes).substr(std::min(bytes.size(), kPackMagic.size() + 16));
        if (!bytes.starts_with(fmt::format("{}{:016x}", kPackMagic, Hash(packed))))
            Fail("it is damaged; install the game again");
        const Value value = detail::Decode(state::Decompress(packed));
        Pack pack{value["folder"].As<std::string>(), value["save_id"].As<std::string>(), value["server"].As<bool>()};
        for (const auto& [path, content] : value["files"].As<Value::Map>())
            pack.files[path] = detail::ToText(content.As<Value::Bytes>());
        const auto leads_out = [](const auto& each) { return !StaysInside(each.first); };
        if (!StaysInside(pack.folder_name) || !StaysInside(pack.save_id) || std::ranges::any_of(pack.files, leads_out))
            Fail("a path in it leads out of its folder");
        return pack;
    });
}

fs::path Pack::Unpack(const fs::path& parent) const {
    fs::path root = parent / folder_name;
    for (const auto& [path, bytes] : files) {
        fs::create_directories((root / path).parent_path());
        // Not WriteFile, which waits for the disk: these need not outlast a power cut.
        if (!(std::ofstream(root / path, std::ios::binary) << bytes).flush())
            Fail("cannot unpack the game into '{}'; is the disk full?", root.string());
    }
    return root;
}

}  // namespace tickwork::cli
