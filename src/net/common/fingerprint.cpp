#include "net/common/fingerprint.h"

#include <bit>
#include <set>

#include <fmt/core.h>

#include "base/hash.h"
#include "net/common/handshake.h"
#include "reflect/typed_values.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

void ListFileItems(const Project& project, ProjectItems& items) {
    // ReadText evens out the line ends, in which checkouts differ.
    const ProjectFiles& files = project.data().files;
    const auto add = [&](const std::vector<std::string>& paths, auto read) {
        for (const std::string& path : paths) {
            if (files.Has(path)) items["file " + path] = Hash((files.*read)(path));
        }
    };
    add({kSettingsFiles.begin(), kSettingsFiles.end()}, &ProjectFiles::ReadText);
    for (const std::string_view folder : {"scripts", "prefabs", "scenes"})
        add(files.List(folder, {".as", ".yaml", ".yml"}), &ProjectFiles::ReadText);
    add(files.List("data", {".yaml", ".yml"}), &ProjectFiles::ReadText);
    add(files.List("models", {".gltf", ".obj"}), &ProjectFiles::ReadText);
    add(files.List("models", {".glb", ".fbx", ".bin"}), &ProjectFiles::Read);
}

void ListSettingItems(const Project& project, ProjectItems& items) {
    for (const auto& [setting, value] : project.data().overrides) {
        const bool is_own_affair =
            setting == "scene" || setting == "seed" || setting == "net" || setting.starts_with("net.");
        if (is_own_affair) continue;
        std::uint64_t& hash = items["setting " + setting];
        hash = Hash(value, hash);
    }
}

/// All that decides how its values lie on the wire.
std::uint64_t HashOfType(const Type& type, std::uint64_t hash) {
    detail::FindWithin(type, [&hash](const Type& part) {
        hash = Hash(fmt::format("{} {} {}", part.name, static_cast<int>(part.kind), part.enumerators.size()), hash);
        for (const Field& field : part.fields)
            hash = Hash(fmt::format("{} {} {}", field.type->name, field.name, field.attributes.replicated), hash);
        return false;
    });
    return hash;
}

/// Returns a hash of their order.
std::uint64_t ListTypeItems(const Project& project, ProjectItems& items) {
    std::uint64_t order = 0;
    for (const auto& type : project.data().types.component_types()) {
        if (type->provided != nullptr) continue;
        order = Hash(type->name, order);
        std::uint64_t& hash = items["type " + type->name];  // A script class may share a C++ type's name.
        hash = HashOfType(*type, hash + static_cast<std::uint64_t>(type->role));
        for (const Method& method : type->methods) {
            hash = Hash(method.name, hash + static_cast<std::uint64_t>(method.attributes.rpc));
            for (const Parameter& parameter : method.parameters) hash = HashOfType(*parameter.type, hash);
        }
    }
    for (const auto& [name, table] : project.data().tables) {
        std::uint64_t& hash = items["type " + name];
        hash = HashOfType(*table.declared.type, hash);
    }
    return order;
}

// A record is a word that checks the rest, a word for the item's hash, and its name.
constexpr std::size_t kWordBytes = 8;
constexpr std::size_t kLongestItemName = Fingerprint::kLargestCell - (2 * kWordBytes);

std::string BytesOfWord(std::uint64_t word) {
    std::string bytes;
    for (std::size_t i = 0; i < kWordBytes; ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
    return bytes;
}

std::string RecordOfItem(const std::string& name, std::uint64_t hash) {
    constexpr std::size_t kHalf = (kLongestItemName - 3) / 2;
    const std::string shown =
        name.size() <= kLongestItemName ? name : name.substr(0, kHalf) + "..." + name.substr(name.size() - kHalf);
    const std::string checked = BytesOfWord(Hash(name, hash)) + shown;
    return BytesOfWord(Hash(checked)) + checked;
}

/// Nothing unless the cell holds exactly one record.
std::optional<std::string> NameInCell(const std::string& cell) {
    if (cell.size() <= 2 * kWordBytes || !cell.starts_with(BytesOfWord(Hash(cell.substr(kWordBytes)))))
        return std::nullopt;
    return cell.substr(2 * kWordBytes);
}

void XorIntoCell(std::string& cell, std::string_view bytes) {
    cell.resize(std::max(cell.size(), bytes.size()));
    for (std::size_t i = 0; i < bytes.size(); ++i) cell[i] = static_cast<char>(cell[i] ^ bytes[i]);
    cell.erase(cell.find_last_not_of('\0') + 1);
}

}  // namespace

Fingerprint FingerprintOf(const Project& project) {
    ProjectItems items;
    ListFileItems(project, items);
    ListSettingItems(project, items);
    const std::uint64_t order = ListTypeItems(project, items);
    return {FingerprintOfItems(items).cells, order};
}

Fingerprint FingerprintOfItems(const ProjectItems& items) {
    Fingerprint fingerprint;
    fingerprint.cells.resize(Fingerprint::kRounds * Fingerprint::kCellsInRound);
    for (const auto& [name, hash] : items) {
        const std::string record = RecordOfItem(name, hash);
        for (std::size_t round = 0; round < Fingerprint::kRounds; ++round) {
            const auto halvings = static_cast<std::size_t>(std::countr_zero(Hash(record, round + 1)));
            const std::size_t cell = std::min(halvings, Fingerprint::kCellsInRound - 1);
            XorIntoCell(fingerprint.cells[(round * Fingerprint::kCellsInRound) + cell], record);
        }
    }
    return fingerprint;
}

std::optional<std::string> Mismatch(const Fingerprint& server, const Fingerprint& client) {
    const std::string differs = "the project differs from the server's";
    if (server.cells == client.cells) {
        if (server.order == client.order) return std::nullopt;
        return differs + " in the order in which its C++ types are registered";
    }
    std::set<std::string> names;  // Files sort first, and a changed script is the cause of a changed type.
    for (std::size_t i = 0; i < std::min(server.cells.size(), client.cells.size()); ++i) {
        std::string difference = server.cells[i];
        XorIntoCell(difference, client.cells[i]);
        if (std::optional<std::string> name = NameInCell(difference)) names.insert(std::move(*name));
    }
    return names.empty() ? differs : differs + " in the " + Printable(*names.begin());
}

}  // namespace tickwork::net
