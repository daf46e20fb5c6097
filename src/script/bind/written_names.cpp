#include "script/bind/written_names.h"

#include <algorithm>
#include <array>
#include <map>

#include "script/bind/declare.h"
#include "script/check/walk.h"

namespace tickwork::script {
namespace {

/// A parameter of built-in methods that takes a name.
struct NameParameter {
    std::string_view owner;
    std::string_view method;  ///< "" for all that have such a parameter.
    std::string_view parameter;
    WrittenName::Of of;
};

constexpr auto kNameParameters = std::to_array<NameParameter>({
    {"World", "Spawn", "prefab", WrittenName::Of::Prefab},
    {"World", "LoadScene", "name", WrittenName::Of::Scene},
    {"World", "", "scene", WrittenName::Of::Scene},
    {"Input", "", "action", WrittenName::Of::Action},
    {"InputOfPlayer", "", "action", WrittenName::Of::Action},
    {"Net", "", "action", WrittenName::Of::Action},
    {"Audio", "Play", "name", WrittenName::Of::Sound},
    {"Audio", "Play2D", "name", WrittenName::Of::SoundFile},
    {"Audio", "PlayMusic", "name", WrittenName::Of::SoundFile},
    {"Draw", "Image", "name", WrittenName::Of::Image},
    {"Draw", "", "font", WrittenName::Of::Font},
});

std::optional<WrittenName::Of> WhatItNames(const Function& function, const Param& parameter) {
    if (GetsRow(function)) return WrittenName::Of::Row;
    const auto* found = std::ranges::find_if(kNameParameters, [&](const NameParameter& each) {
        return each.parameter == parameter.name && each.owner == function.owner->name &&
               (each.method.empty() || each.method == function.name);
    });
    return found != kNameParameters.end() ? std::optional(found->of) : std::nullopt;
}

class NameFinder {
public:
    explicit NameFinder(const Program& program) : program_(program) {}

    void Visit(const check::Node& call) {
        const Function* function = call.function;
        if (call.kind != check::Node::Kind::Call || function->native == nullptr || function->owner == nullptr) return;
        auto argument = call.operands.begin();
        for (const Param& parameter : function->parameters) {
            if (parameter.passing == Passing::Out) return;  // No name comes after one.
            if (const auto of = WhatItNames(*function, parameter)) Add(**argument, *of, *function);
            ++argument;
        }
    }

    [[nodiscard]] std::vector<WrittenName> Take() {
        std::vector<WrittenName> names;
        for (auto& [position, name] : found_) names.push_back(std::move(name));
        return names;
    }

private:
    void Add(const check::Node& argument, WrittenName::Of of, const Function& function) {
        if (argument.kind == check::Node::Kind::Select) {
            for (const check::Node* branch : std::span(argument.operands).subspan(1)) Add(*branch, of, function);
        }
        if (argument.kind != check::Node::Kind::Text || argument.position.is_built_in()) return;
        found_[argument.position] = {of, std::string(argument.text),
                                     of == WrittenName::Of::Row ? function.owner->QualifiedName() : "",
                                     program_.sources.At(argument.position, "")};
    }

    const Program& program_;
    std::map<Position, WrittenName> found_;  ///< A mixin's code is checked once for each class that has it.
};

}  // namespace

std::vector<WrittenName> FindWrittenNames(const Program& program, const check::Tree& tree) {
    NameFinder finder(program);
    for (const check::Body& body : tree.bodies) {
        check::Walk(body.code, [&](const check::Node& node) { finder.Visit(node); });
    }
    return finder.Take();
}

std::vector<WrittenName> WrittenNamesOf(const Project& project) {
    const Bindings* bindings = Bindings::Of(project.data());
    return bindings != nullptr ? bindings->written_names : std::vector<WrittenName>();
}

}  // namespace tickwork::script
