#include "physics/layers.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "content/problems.h"

namespace tickwork::physics {
namespace {

/// Reports a problem at one key of the `index`th layer. Only then is the file read again, for the line.
void ReportAt(const ProjectFiles& files, std::size_t index, std::string_view key, std::string message,
              std::vector<Diagnostic>& diagnostics) {
    std::vector<Diagnostic> known_already;
    content::Problems ignored(known_already);
    const char* name = files.Has("tickwork.yml") ? "tickwork.yml" : "tickwork.yaml";
    const auto file = content::YamlFile::Read(files, name, ignored);
    const content::Node* node = file->root();
    for (const char* step : {"physics", "layers"}) node = node != nullptr ? node->Find(step) : nullptr;
    if (node == nullptr || index >= node->items.size()) {
        diagnostics.push_back({std::move(message), {"<override>"}});
        return;
    }
    const content::Node* value = node->items[index]->Find(key);
    content::Problems(diagnostics).Report(value != nullptr ? *value : *node->items[index], std::move(message));
}

}  // namespace

Layers::Layers(const PhysicsSettings& settings, const ProjectFiles& files, std::vector<Diagnostic>& diagnostics) {
    const std::vector<PhysicsLayer>& layers = settings.layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::string& name = layers[i].name;
        const auto refuse = [&](std::string why) { ReportAt(files, i, "name", std::move(why), diagnostics); };
        if (name.empty()) {
            refuse("a layer needs a name");
        } else if (&*std::ranges::find(layers, name, &PhysicsLayer::name) != &layers[i]) {
            refuse(fmt::format("the layer '{}' is listed twice", name));
        } else if (name != names_.front() && names_.size() == kMost) {
            refuse(fmt::format("there can be at most {} layers, 'default' included", kMost));
        } else if (name != names_.front()) {
            names_.push_back(name);
        }
    }

    blocking_.assign(names_.size(), ~LayerMask{0});
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (std::ranges::count(names_, layers[i].name) == 0) continue;
        const std::uint8_t layer = IndexOf(layers[i].name);
        for (const std::string& name : layers[i].ignores) {
            try {
                const std::uint8_t other = IndexOf(name);
                blocking_[layer] &= ~(LayerMask{1} << other);
                blocking_[other] &= ~(LayerMask{1} << layer);
            } catch (const Error& error) {
                ReportAt(files, i, "ignores", error.what(), diagnostics);
            }
        }
    }
}

std::uint8_t Layers::IndexOf(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    if (found != names_.end()) return static_cast<std::uint8_t>(found - names_.begin());
    Fail("unknown layer '{}': physics.layers in tickwork.yaml does not list it{}", name,
         Suggest(name, std::vector<std::string_view>(names_.begin(), names_.end())));
}

LayerMask Layers::MaskOf(const std::vector<std::string>& names) const {
    LayerMask mask = names.empty() ? ~LayerMask{0} : 0;
    for (const std::string& name : names) mask |= LayerMask{1} << IndexOf(name);
    return mask;
}

}  // namespace tickwork::physics
