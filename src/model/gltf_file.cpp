#include "model/gltf_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <deque>
#include <limits>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "model/files.h"

namespace tickwork::model {
namespace {

using Json = nlohmann::json;
using Bytes = std::vector<unsigned char>;

constexpr int kDeepestJson = 256;
constexpr std::size_t kMostUnpackedBytes = std::size_t{2} << 30U;

/// Those that are read, and those that refine only what is not drawn anyway: lights, and how a surface reflects them.
constexpr auto kKnownExtensions = std::to_array<std::string_view>(
    {"KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_texture_transform",
     "KHR_materials_pbrSpecularGlossiness", "KHR_lights_punctual", "KHR_materials_anisotropy",
     "KHR_materials_clearcoat", "KHR_materials_dispersion", "KHR_materials_emissive_strength", "KHR_materials_ior",
     "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_transmission",
     "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume"});

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Chunks SplitIntoChunks(std::string_view file) {
    if (!file.starts_with("glTF")) return {.json = file};
    const auto take = [&file](std::size_t size) {
        if (size > file.size()) Fail("it is cut short");
        return std::exchange(file, file.substr(size)).substr(0, size);
    };
    const auto take_number = [&] {
        std::uint32_t number = 0;
        std::memcpy(&number, take(sizeof(number)).data(), sizeof(number));
        return number;
    };
    take_number();
    if (const std::uint32_t version = take_number(); version != 2) Fail("it is glTF {}, not glTF 2", version);
    constexpr std::size_t kHeaderSize = 12;
    file = take(std::max<std::size_t>(take_number(), kHeaderSize) - kHeaderSize);
    Chunks chunks;
    while (!file.empty() && chunks.binary.empty()) {
        const std::uint32_t size = take_number();
        const std::string_view type = take(4);
        const std::string_view contents = take(size);
        if (type == "JSON") chunks.json = contents;
        if (type == std::string_view("BIN\0", 4)) chunks.binary = contents;
    }
    return chunks;
}

Json ParseJson(std::string_view text) {
    // What comes after recurses. This pass keeps nothing: one that did would take quadratic time.
    const Json discarded = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > kDeepestJson) Fail("its JSON nests deeper than the limit of {}", kDeepestJson);
        return false;
    });
    return Json::parse(text);
}

void CheckVersionAndExtensions(const Json& gltf) {
    const auto version = gltf.at("asset").at("version").get<std::string>();
    if (!version.starts_with("2.") && version != "2") Fail("it is glTF {}, not glTF 2", version);
    for (const std::string& name : gltf.value("extensionsRequired", std::vector<std::string>())) {
        if (std::ranges::count(kKnownExtensions, name) == 0)
            Fail("it requires the extension {}, which is not supported; export it without that", name);
    }
}

/// tinygltf takes a property of an unexpected type for an absent one. So `1.0`, which is a legal way to write an
/// index, becomes `1`, and what is truly of the wrong type is refused.
void SettleTypes(Json& json, bool in_extension) {
    constexpr auto kIndices = std::to_array<std::string_view>({"bufferView", "byteOffset", "byteStride", "index",
                                                               "indices", "inverseBindMatrices", "material", "mesh",
                                                               "mode", "node", "scene", "skin", "source", "texCoord"});
    constexpr auto kLists = std::to_array<std::string_view>(
        {"baseColorFactor", "children", "joints", "matrix", "rotation", "translation", "weights"});
    constexpr auto kObjects = std::to_array<std::string_view>({"baseColorTexture", "pbrMetallicRoughness"});
    constexpr double kLargestIndex = std::numeric_limits<int>::max();
    if (const auto* number = json.get_ptr<const double*>()) {
        if (*number == std::trunc(*number) && std::abs(*number) <= kLargestIndex) json = static_cast<int>(*number);
    }
    if (json.is_array()) {
        for (Json& item : json) SettleTypes(item, in_extension);
    }
    if (!json.is_object()) return;
    json.erase("extras");
    for (const auto& [key, value] : json.items()) {
        SettleTypes(value, in_extension || key == "extensions");
        if (in_extension || value.is_null() || (key == "indices" && value.is_object())) continue;
        if (std::ranges::count(kIndices, key) > 0 &&
            !(value.is_number_integer() && std::abs(value.get<double>()) <= kLargestIndex))
            Fail("a '{}' in it is not a whole number", key);
        // A normal texture's scale is one number.
        const bool is_list = std::ranges::count(kLists, key) > 0 || (key == "scale" && !json.contains("index"));
        if (is_list && !(value.is_array() && std::ranges::all_of(value, &Json::is_number)))
            Fail("a '{}' in it is not a list of numbers", key);
        if (std::ranges::count(kObjects, key) > 0 && !value.is_object()) Fail("a '{}' in it is not an object", key);
    }
}

/// Null unless `object` has such a list.
Json& ListIn(Json& object, const char* name) {
    Json& list = object[name];
    if (!list.is_null() && !list.is_array()) Fail("a '{}' in it is not a list", name);
    return list;
}

/// Gives a data URI the one media type that tinygltf is sure to know. Returns whether it is one.
bool RelabelDataUri(std::string& uri) {
    const std::size_t encoding = uri.starts_with("data:") ? uri.find(";base64,") : std::string::npos;
    if (encoding != std::string::npos) uri.replace(0, encoding, "data:application/octet-stream");
    return encoding != std::string::npos;
}

Bytes ReadBuffer(const ProjectFiles& files, const std::filesystem::path& beside, std::string uri,
                 std::string_view binary_chunk) {
    if (uri.empty()) return {binary_chunk.begin(), binary_chunk.end()};
    if (RelabelDataUri(uri)) {
        Bytes bytes;
        std::string media_type;
        if (!tinygltf::DecodeDataURI(&bytes, media_type, uri, 0, false)) Fail("a buffer's data is not base64");
        return bytes;
    }
    const std::string path = FindInside(files, beside / uri);
    if (path.empty()) Fail("its buffer '{:.200}' is not in the project", uri);
    const std::string bytes = files.Read(path);
    return {bytes.begin(), bytes.end()};
}

/// Lets tinygltf open no file. It is handed the buffers in the order that it asks for them, and finds no image.
tinygltf::FsCallbacks Serving(std::deque<Bytes>& buffers) {
    using Queue = std::deque<Bytes>;
    return {.FileExists = [](const std::string&, void* queue) { return !static_cast<Queue*>(queue)->empty(); },
            .ExpandFilePath = [](const std::string& path, void*) { return path; },
            .ReadWholeFile =
                [](Bytes* bytes, std::string*, const std::string&, void* queue) {
                    *bytes = std::move(static_cast<Queue*>(queue)->front());
                    static_cast<Queue*>(queue)->pop_front();
                    return true;
                },
            .user_data = &buffers};
}

/// Images are decoded only when they are drawn. tinygltf has not checked the range of one in a buffer view.
bool KeepEncoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
                 int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

/// tinygltf also complains of what it passes over and goes on. Of that, a channel without a node and a skin without
/// bind matrices are legal, and a material can do without a texture.
void CheckComplaints(bool loaded, std::string_view complaints) {
    for (const std::string_view line : Split(complaints, '\n')) {
        const auto is_about = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
        const bool harmless = is_about("'node' property") || is_about("`node` field") ||
                              is_about("'inverseBindMatrices'") || is_about("TextureInfo");
        if (!line.empty() && !harmless)
            Fail("it is not valid glTF 2: {}", line.substr(0, line.find_last_not_of(". ") + 1));
    }
    if (!loaded) Fail("it is not valid glTF 2");
}

}  // namespace

GltfFile::GltfFile(const ProjectFiles& files, const std::filesystem::path& file) try {
    const std::string contents = HasExtension(file, ".gltf") ? files.ReadText(file) : files.Read(file);
    const Chunks chunks = SplitIntoChunks(contents);
    Json gltf = ParseJson(chunks.json);
    CheckVersionAndExtensions(gltf);
    gltf.erase("cameras");  // Neither these nor the lights are used, so no fault in them need matter.
    gltf.erase("extensions");
    SettleTypes(gltf, false);

    std::deque<Bytes> buffers;
    for (Json& buffer : ListIn(gltf, "buffers")) {
        const auto size = buffer.at("byteLength").get<std::size_t>();
        Charge(size, 1);
        Bytes bytes = ReadBuffer(files, file.parent_path(), buffer.value("uri", ""), chunks.binary);
        if (bytes.size() < size) Fail("buffer {} has {} of its {} bytes", buffers.size(), bytes.size(), size);
        bytes.resize(std::max<std::size_t>(size, 1));  // tinygltf refuses an empty one.
        buffer = {{"uri", "served"}, {"byteLength", bytes.size()}};
        buffers.push_back(std::move(bytes));
    }
    for (Json& image : ListIn(gltf, "images")) {
        if (image.contains("uri")) RelabelDataUri(image["uri"].get_ref<std::string&>());
    }
    for (Json& mesh : ListIn(gltf, "meshes")) {
        for (Json& primitive : ListIn(mesh, "primitives")) {
            if (primitive.contains("indices")) primitive["attributes"][kIndicesAttribute] = Json(primitive["indices"]);
            primitive.erase("indices");
        }
    }

    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(Serving(buffers));
    parser.SetImageLoader(KeepEncoded, nullptr);
    const std::string text = gltf.dump();
    Charge(text.size(), 1);
    std::string complaints;
    std::string missing_images;
    const bool loaded = parser.LoadASCIIFromString(&model, &complaints, &missing_images, text.data(),
                                                   static_cast<unsigned>(text.size()), "");
    CheckComplaints(loaded, complaints);
} catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    Fail("it is not valid glTF 2: {:.300}", cause.substr(cause.find(' ') + 1));  // Without the exception's number.
}

std::span<const unsigned char> GltfFile::View(int index) const {
    const tinygltf::BufferView& view = ItemAt(model.bufferViews, index, "buffer view");
    const Bytes& bytes = ItemAt(model.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
        Fail("buffer view {} reaches past the end of its buffer", index);
    return std::span(bytes).subspan(view.byteOffset, view.byteLength);
}

void GltfFile::Charge(std::size_t count, std::size_t size) {
    if (size > 0 && count > (kMostUnpackedBytes - charged_) / size)
        Fail("it unpacks to more than the limit of {} GiB", kMostUnpackedBytes >> 30U);
    charged_ += count * size;
}

const tinygltf::Value& MemberOf(const tinygltf::Value& object, const std::string& name) {
    static const tinygltf::Value absent;
    return object.Has(name) ? object.Get(name) : absent;
}

const tinygltf::Value& ExtensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent : found->second;
}

}  // namespace tickwork::model
