#include "net/common/fingerprint.h"

#include <array>

#include <fmt/core.h>

#include "base/files.h"
#include "base/hash.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

constexpr auto kFingerprinted =
    std::to_array<std::string_view>({"settings", "scripts", "prefabs", "scenes", "models", "component types"});

/// Line ends do not count, since checkouts differ in them.
std::uint64_t HashOfTexts(const Project& project, const std::vector<std::string>& files) {
    std::uint64_t hash = 0;
    for (const std::string& file : files) {
        if (std::filesystem::exists(project.folder() / file))
            hash = Hash(ReadText(project.folder() / file), Hash(file, hash));
    }
    return hash;
}

std::uint64_t HashOfSettings(const Project& project) {
    std::uint64_t hash = HashOfTexts(project, {"tickwork.yaml", "tickwork.yml"});
    for (const auto& [setting, value] : project.data().overrides) {
        const bool is_own_affair =
            setting == "scene" || setting == "seed" || setting == "net" || setting.starts_with("net.");
        if (!is_own_affair) hash = Hash(value, Hash(setting, hash));
    }
    return hash;
}

std::uint64_t HashOfModels(const Project& project) {
    std::uint64_t hash = HashOfTexts(project, ListFiles(project.folder(), "models", {".gltf", ".obj"}));
    for (const std::string& file : ListFiles(project.folder(), "models", {".glb", ".fbx", ".bin"}))
        hash = Hash(ReadFile(project.folder() / file), Hash(file, hash));
    return hash;
}

/// All that decides how its values lie on the wire.
std::uint64_t HashOfType(const Type& type, std::uint64_t hash) {
    hash = Hash(fmt::format("{} {} {}", type.name, static_cast<int>(type.kind), type.enumerators.size()), hash);
    if (type.kind == Kind::Array) return HashOfType(*type.element, hash);
    for (const Field& field : type.fields)
        hash = HashOfType(*field.type, Hash(field.name, hash + (field.attributes.replicated ? 1 : 0)));
    return hash;
}

std::uint64_t HashOfTypes(const Project& project) {
    std::uint64_t hash = 0;
    for (const auto& type : project.data().types.component_types()) {
        hash = HashOfType(*type, hash);
        for (const Method& method : type->methods) {
            hash = Hash(method.name, hash + static_cast<std::uint64_t>(method.attributes.rpc));
            for (const Parameter& parameter : method.parameters) hash = HashOfType(*parameter.type, hash);
        }
    }
    return hash;
}

}  // namespace

Fingerprint FingerprintOf(const Project& project) {
    const auto content = [&](std::string_view folder) {
        return HashOfTexts(project, ListFiles(project.folder(), folder, {".as", ".yaml", ".yml"}));
    };
    return {HashOfSettings(project), content("scripts"),    content("prefabs"),
            content("scenes"),       HashOfModels(project), HashOfTypes(project)};
}

std::optional<std::string> Mismatch(const Fingerprint& server, const Fingerprint& client) {
    for (std::size_t i = 0; i < server.size(); ++i) {
        if (i >= client.size() || server[i] != client[i])
            return fmt::format("the project differs from the server's in its {}", kFingerprinted.at(i));
    }
    return std::nullopt;
}

}  // namespace tickwork::net
