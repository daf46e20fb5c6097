#include "editor/variables.h"

#include <algorithm>
#include <set>

#include "reflect/encoding.h"
#include "script/bind/handles.h"
#include "script/bind/script_system.h"
#include "script/state/exporter.h"
#include "script/state/globals.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

/// Reads one variable of a script, however its objects are linked.
class VariableReader final : public script::Exporter {
public:
    explicit VariableReader(script::Vm& scripts) : Exporter(scripts), access_(scripts) {}

    Value Global(const script::Member& global) {
        return Attempt([&] { return ReadAt(*global.type, script::kGlobals + global.offset); });
    }

    Value Object(script::Offset object) {
        return Attempt([&] { return ReadObject(object); });
    }

private:
    static constexpr int kDeepest = 16;

    /// A vast dictionary can exhaust the step budget.
    static Value Attempt(const std::function<Value()>& read) {
        try {
            return read();
        } catch (const Error& error) {
            return Remark(error.what());
        }
    }

    Value Deeper(const std::function<Value()>& read) {
        const detail::Scoped deeper(depth_, depth_ + 1);
        return depth_ > kDeepest ? Remark("too deep to show") : read();
    }

    Value Follow(const script::Referent& referent) override {
        const script::DataType& type = *referent.type;
        if (type.kind == script::TypeKind::Funcdef) {
            const auto id = heap().Load<std::uint32_t>(referent.object() + script::kFunctionId);
            const script::Function& function = vm().program().functions[id];
            return Remark(function.is_anonymous() ? "an anonymous function" : "function " + function.QualifiedName());
        }
        if (type.is_object() && !type.is_managed && !seen_.insert(referent.object()).second)
            return Remark("the same " + type.Spelling() + " as above");
        return Deeper([&] { return Exporter::Follow(referent); });
    }

    Value ReadObject(script::Offset object) override {
        seen_.insert(object);
        return Deeper([&] {
            Value::Map fields;
            for (const script::Member& member : heap().TypeOf(object).members) {
                if (member.visibility != script::Visibility::Hidden)
                    fields.emplace_back(member.name, ReadAt(*member.type, object + member.offset));
            }
            return fields;
        });
    }

    Value ReadItem(const script::Array& array, std::uint32_t index) override {
        return index < kMostItemsRead ? ReadAt(array.element(), array.At(index)) : Value();
    }

    script::HostAccess access_;
    std::set<script::Offset> seen_;
    int depth_ = 0;
};

script::Vm& ScriptsOf(const World& world) { return script::ScriptSystem::Of(world.runtime()).vm(); }

Variable ReadService(Self service) {
    const detail::ComponentType& type = detail::TypeOf(service);
    if (type.backend) {
        const script::Offset object = script::ObjectIn(detail::ReadObject(service));
        return {type.name, "script", object != 0 ? VariableReader(ScriptsOf(service.world())).Object(object) : Value()};
    }
    Value::Map fields;
    for (std::size_t i = 0; i < type.fields.size(); ++i)
        fields.emplace_back(type.fields[i].name, detail::GetField(service, i));
    return {type.name, "C++", std::move(fields)};
}

}  // namespace

Value Remark(std::string_view words) { return detail::ToBytes(words); }

std::vector<Variable> ServicesOf(const World& world) {
    std::vector<Variable> services;
    for (const detail::ComponentType* type : world.project().data().world_services) {
        if (const std::optional<Self> service = detail::FindService(world.runtime(), *type))
            services.push_back(ReadService(*service));
    }
    return services;
}

std::vector<Variable> ServicesOf(Entity entity) {
    std::vector<Variable> services;
    for (std::size_t position = 0; position < detail::ComponentCount(entity); ++position) {
        const Self self = detail::ComponentAt(entity, position);
        if (detail::TypeOf(self).role == detail::Role::EntityService) services.push_back(ReadService(self));
    }
    return services;
}

std::vector<Variable> GlobalsOf(const World& world) {
    std::vector<Variable> globals;
    if (detail::LanguageOf(world.runtime()) == nullptr) return globals;
    script::Vm& scripts = ScriptsOf(world);
    for (auto& [name, global] : script::GlobalsByName(scripts.program())) {
        if (global->visibility == script::Visibility::Hidden || script::IsConstant(scripts, *global)) continue;
        globals.push_back({std::move(name), global->type->Spelling(), VariableReader(scripts).Global(*global)});
    }
    return globals;
}

}  // namespace tickwork::editor
