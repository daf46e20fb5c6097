#include "model/gltf.h"

#include <cstring>
#include <optional>

#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "tickwork/base/math.h"

namespace tickwork::model {
namespace {

using Json = nlohmann::json;

constexpr int kDeepest = 256;

struct GlbHeader {
    std::uint32_t magic;
    std::uint32_t version;
    std::uint32_t file_size;
    std::uint32_t json_size;
    std::uint32_t json_magic;
};

/// Copying, writing and Assimp's parser all recurse. This pass keeps nothing: one that did would take quadratic time.
void CheckDepth(std::string_view text) {
    const Json discarded = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > kDeepest) Fail("its JSON nests deeper than the limit of {}", kDeepest);
        return false;
    });
}

void CheckTree(const Json& nodes) {
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const std::size_t child : nodes.at(node).value("children", std::vector<std::size_t>())) {
            if (child >= nodes.size()) Fail("node {} has a child {}, and there is no such node", node, child);
            if (std::exchange(parents[child], node)) Fail("node {} has two parents", child);
        }
    }
    for (std::optional<std::size_t> above : parents) {
        for (int depth = 0; above; above = parents[*above]) {
            if (++depth > kDeepest) Fail("its nodes form a loop, or nest deeper than the limit of {}", kDeepest);
        }
    }
}

std::string AddIdentities(Json& gltf) {
    constexpr int kFloat = 5126;
    const glm::mat4 identity(1);
    const auto add = [&gltf](const char* list, Json item) {
        gltf[list].push_back(std::move(item));
        return gltf[list].size() - 1;
    };
    std::string bytes;
    if (!gltf.contains("skins")) return bytes;
    for (Json& skin : gltf["skins"]) {
        if (skin.contains("inverseBindMatrices")) continue;
        const std::size_t count = skin.at("joints").size();
        for (std::size_t i = 0; i < count; ++i)
            bytes.append(reinterpret_cast<const char*>(&identity), sizeof(identity));
        const std::size_t view =
            add("bufferViews", {{"buffer", gltf["buffers"].size()}, {"byteLength", count * sizeof(identity)}});
        skin["inverseBindMatrices"] =
            add("accessors", {{"bufferView", view}, {"componentType", kFloat}, {"type", "MAT4"}, {"count", count}});
    }
    if (!bytes.empty()) add("buffers", {{"uri", kIdentitiesFile}, {"byteLength", bytes.size()}});
    return bytes;
}

}  // namespace

std::string MendGltf(std::string& file) try {
    GlbHeader header{};
    const bool binary = file.starts_with("glTF") && file.size() >= sizeof(header);
    if (binary) std::memcpy(&header, file.data(), sizeof(header));
    const std::string_view text = binary ? std::string_view(file).substr(sizeof(header), header.json_size) : file;
    CheckDepth(text);
    Json gltf = Json::parse(text);
    CheckTree(gltf.value("nodes", Json::array()));
    std::string identities = AddIdentities(gltf);
    if (identities.empty()) return identities;

    std::string mended = gltf.dump();
    mended.resize((mended.size() + 3) / 4 * 4, ' ');
    file.replace(binary ? sizeof(header) : 0, text.size(), mended);
    header.json_size = static_cast<std::uint32_t>(mended.size());
    header.file_size = static_cast<std::uint32_t>(file.size());
    if (binary) std::memcpy(file.data(), &header, sizeof(header));
    return identities;
} catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    Fail("it is not valid glTF 2: {}", cause.substr(cause.find(' ') + 1));  // Without the exception's number.
}

}  // namespace tickwork::model
