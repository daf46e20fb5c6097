#include "script/state/loader.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "script/bind/calls.h"
#include "script/bind/handles.h"
#include "script/bind/held.h"
#include "script/bind/scalars.h"
#include "script/check/declarations.h"
#include "script/state/defaults.h"
#include "script/state/globals.h"
#include "script/state/saver.h"

namespace tickwork::script {
namespace {

const Value::List& PairIn(const Value& entry, std::string_view expected) {
    const auto& pair = entry.As<Value::List>();
    if (pair.size() != 2) Fail("expected {}, not {}", expected, entry.ToString());
    return pair;
}

/// The overload that the compiler takes for a value of that signature; or null.
const Function* BestFit(std::vector<const Function*> overloads, const Function& signature) {
    std::erase_if(overloads, [&](const Function* each) {
        return each->kind == FunctionKind::Signature || !check::Fits(*each, signature);
    });
    const auto rank = [&](const Function* each) { return std::pair(each->HasSignatureOf(signature), !each->is_const); };
    return overloads.empty() ? nullptr : std::ranges::max(overloads, {}, rank);
}

/// `void OnMigrate(int version, const dictionary &in old)`, which a plain class may have too; or null.
const Function* FindOnMigrate(const WorldTypes& types, const DataType& type) {
    const Function& model = *types.bases.front()->FindMethods("OnMigrate").front();
    const std::vector<const Function*> methods = type.FindMethods(model.name);
    const auto found = std::ranges::find_if(methods, [&](const Function* each) { return each->HasSignatureOf(model); });
    return found == methods.end() ? nullptr : *found;
}

}  // namespace

void Loader::AddComponent(Offset object, Value fields, detail::Migration* migration) {
    components_.push_back({object, std::move(fields), migration});
}

void Loader::Finish(const Value& state, const StateScope& scope) {
    scope_ = &scope;
    const HostAccess access(vm());
    const Value empty = Value::Map{{"globals", Value::Map()}, {"held", Value::List()}, {"objects", Value::List()}};
    const Value& saved = state.is_null() ? empty : state;
    const auto& entries = saved["objects"].As<Value::List>();

    MakeObjects(entries);
    if (scope.whole_world) LoadGlobals(saved["globals"].As<Value::Map>());
    FillObjects(entries);
    MakeTasks(detail::Optional<Value::List>(saved, "tasks"), detail::Optional<Value::List>(saved, "waits"));
    parts_found_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) FindPart(entries, i);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].Find("function") != nullptr) vm().loaded[i] = MakeFunction(entries[i]);
    }
    for (const auto& [site, action] : when_linked_) {
        site_ = site;
        action();
    }
    site_ = {};
    LoadHeld(saved["held"].As<Value::List>());
    if (scope.whole_world) LoadKept(detail::Optional<Value::List>(saved, "kept"));
    FillDefaults();
    CallMigrations();
}

void Loader::MakeObjects(const Value::List& entries) {
    const std::vector<Referent> kept =
        scope_->whole_world ? std::vector<Referent>() : TakeKept(vm(), PartId(scope_->entities));
    std::vector<Referent>& objects = vm().loaded;
    objects.assign(entries.size(), {});
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Value* number = entries[i].Find("kept");
        if (number == nullptr && entries[i].Find("value") == nullptr) continue;
        if (entries[i].As<Value::Map>().size() != (number != nullptr ? 1 : 2))
            Fail("script object {} has more than a type and a value", i);
        if (number != nullptr) {
            if (const auto index = static_cast<std::size_t>(number->AsInteger()); index < kept.size())
                objects[i] = kept[index];
            continue;
        }
        const DataType* type = FindType(entries[i]["type"].As<std::string>());
        if (type == nullptr) continue;
        if (type->kind == TypeKind::Singleton) {
            objects[i] = {type, {1}};
        } else if (type->is_object() && IsConcrete(*type)) {
            MakeBlank(vm(), *type, objects[i].scalars.data());
            objects[i].type = type;
        } else {
            Drop(fmt::format("there can be no object of type {}", type->Spelling()));
        }
    }
}

void Loader::LoadGlobals(const Value::Map& saved) {
    std::set<std::string_view> names;
    for (const auto& entry : saved) names.insert(entry.first);
    const auto is_saved = [&](const Member& global) {
        return names.contains(global.QualifiedName()) || IsConstant(vm(), global);
    };
    const bool resets = !std::ranges::all_of(vm().program().core.globals->members, is_saved);
    if (resets) InitializeGlobals(vm(), true);

    std::set<const Member*> stored;
    for (const auto& [name, value] : saved) {
        site_ = {nullptr, &name};
        const Member* global = vm().bindings().saved_names().FindGlobal(name);
        if (global == nullptr || IsConstant(vm(), *global) || !stored.insert(global).second) {
            Drop("the scripts no longer have this global");
        } else {
            StoreMember(*global, kGlobals, value, !resets);
        }
    }
    site_ = {};
}

void Loader::FillObjects(const Value::List& entries) {
    for (const auto& [object, fields, migration] : components_)
        LoadFields(object, fields.As<Value::Map>(), true, migration);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Referent made = vm().loaded[i];
        const Value* value = entries[i].Find("value");
        if (made.object() != 0 && value != nullptr) StoreContents(*made.type, made.object(), *value, true);
    }
}

bool Loader::StoreObject(Offset object, const Value::Map& fields, bool blank) {
    const DataType& type = heap().TypeOf(object);
    const auto saved_version = std::ranges::find(fields, kVersionKey, &Value::Map::value_type::first);
    const std::int64_t version = saved_version == fields.end() ? 0 : saved_version->second.AsInteger();
    const bool is_outdated = !type.is_managed && version < type.attributes.version;
    // Objects inside it join the queue first, so that they have migrated by the time that it does.
    auto pending = is_outdated ? std::make_unique<detail::Migration>() : nullptr;
    LoadFields(object, fields, blank, pending.get());
    if (pending) outdated_.push_back({object, static_cast<int>(version), fields, std::move(pending)});
    return true;
}

void Loader::LoadFields(Offset object, const Value::Map& fields, bool blank, detail::Migration* migration) {
    const DataType& type = heap().TypeOf(object);
    const Site outer = site_;
    enum class Outcome : std::uint8_t { Absent, Dropped, Stored };
    std::vector<Outcome> outcomes(type.members.size());
    for (const auto& [name, value] : fields) {
        if (name == kVersionKey) continue;
        site_ = migration != nullptr ? Site{&type, &name, migration, &name}
                                     : Site{&type, &name, outer.migration, outer.migrated_field};
        const Member* member = FindSavedMember(type, name);
        Outcome* outcome =
            member != nullptr ? &outcomes[static_cast<std::size_t>(member - type.members.data())] : nullptr;
        if (outcome == nullptr || *outcome != Outcome::Absent) {
            Drop(fmt::format("{} no longer has this field", type.name));
        } else {
            *outcome = StoreMember(*member, object, value, blank) ? Outcome::Stored : Outcome::Dropped;
        }
    }
    site_ = outer;

    std::vector<const Member*> missing;
    for (std::size_t i = 0; blank && i < outcomes.size(); ++i) {
        const Member& member = type.members[i];
        if (outcomes[i] != Outcome::Stored && !member.is_injected && member.visibility != Visibility::Hidden)
            missing.push_back(&member);
    }
    if (!missing.empty()) incomplete_.push_back({object, std::move(missing)});
}

bool Loader::WhenLinked(std::function<bool()>&& action) {
    when_linked_.emplace_back(site_, std::move(action));
    return true;
}

void Loader::FindPart(const Value::List& entries, std::size_t index) {
    const Value* inside = entries[index].Find("inside");
    if (inside == nullptr || parts_found_[index]) return;
    parts_found_[index] = true;
    const Machine::Nesting nesting(vm().machine());
    const Value& key = entries[index]["at"];
    Referent part;
    if (inside->is_null()) {
        part = OwnedBy(kGlobals, vm().bindings().saved_names().FindGlobal(key.As<std::string>()));
    } else if (const auto* link = inside->If<detail::ObjectLink>()) {
        static_cast<void>(Linked(*link));  // It must be one of them.
        FindPart(entries, static_cast<std::size_t>(link->index));
        part = PartOf(Linked(*link).object(), key);
    } else if (const std::optional<Self> owner = FindComponent(*inside); owner && detail::TypeOf(*owner).backend) {
        part = PartOf(ObjectIn(detail::ReadObject(*owner)), key);
    }
    vm().loaded[index] = part;
}

Referent Loader::PartOf(Offset owner, const Value& key) {
    if (owner == 0) return {};
    const DataType& type = heap().TypeOf(owner);
    const auto* name = key.If<std::string>();
    if (name != nullptr)
        return type.kind == TypeKind::Class ? OwnedBy(owner, FindSavedMember(type, *name)) : Referent();
    if (type.kind != TypeKind::Array || !type.element->is_object()) return {};
    const Array array(vm().machine(), owner);
    const std::int64_t index = key.AsInteger();
    if (index < 0 || index >= array.size()) Fail("index {} is out of bounds for an array of {}", index, array.size());
    const auto item = heap().Load<Offset>(array.At(static_cast<std::uint32_t>(index)));
    return {item != 0 ? type.element : nullptr, {item}};
}

Referent Loader::OwnedBy(Offset owner, const Member* member) {
    if (member == nullptr || !member->type->is_object()) return {};
    const auto object = heap().Load<Offset>(owner + member->offset);
    return {object != 0 ? member->type : nullptr, {object}};
}

Referent Loader::MakeFunction(const Value& entry) {
    const auto& name = entry["function"].As<std::string>();
    const SavedNames& names = vm().bindings().saved_names();
    const DataType* funcdef = FindType(entry["type"].As<std::string>());
    if (funcdef == nullptr || funcdef->kind != TypeKind::Funcdef) return {};

    const Value* object = entry.Find("object");
    const DataType* owner = object != nullptr ? names.FindType(entry["object_type"].As<std::string>()) : nullptr;
    std::vector<const Function*> candidates = object == nullptr ? names.FindFunctions(name) : decltype(candidates)();
    std::array<Slot, 2> receiver{};
    if (owner != nullptr && owner->is_reference() && owner->kind != TypeKind::Funcdef) {
        if (!Resolve(*owner, *object, receiver.data()) || receiver[0] == 0) return {};
        candidates = SavedNames::FindMethods(*ReferentOf(vm(), *owner, receiver.data()).type, name);
    }
    if (const Function* function = BestFit(candidates, *funcdef->signature))
        return {funcdef, {NewFunction(vm().machine(), *funcdef, *function, owner ? receiver.data() : nullptr)}};
    Drop(fmt::format("the scripts no longer have the function {}", WithoutGamePrefix(name)));
    return {};
}

void Loader::LoadHeld(const Value::List& held) {
    std::map<std::uint64_t, Referent> functions;
    for (const Value& entry : held) {
        const Value::List& pair = PairIn(entry, "a serial and a function");
        functions[pair[0].As<std::uint64_t>()] = Linked(pair[1].As<detail::ObjectLink>());
    }
    std::set<Offset> loaded;
    for (const SavedComponent& component : components_) {
        loaded.insert(component.object);
        heap().Store(component.object + kHeld, Offset{0});
    }

    for (const detail::HeldHook& hook : detail::HeldHooks(vm().runtime())) {
        const Offset owner = ObjectIn(detail::ReadObject(hook.owner));
        if (!loaded.contains(owner)) continue;
        const bool is_task = hook.kind == detail::HookKind::Task;
        const Offset object = is_task ? TakeTask(hook) : FunctionFor(hook, functions[hook.serial]);
        if (object == 0) {
            detail::CancelHeld(vm().runtime(), hook.serial);
        } else {
            vm().machine().Charge(vm().types().held->object_size);
            Hold(vm(), owner, hook.serial, object);
        }
    }
}

Offset Loader::FunctionFor(const detail::HeldHook& hook, const Referent& function) {
    if (function.type == nullptr) {
        ReportOnce(fmt::format("a {} of {}", hook.kind == detail::HookKind::Timer ? "timer" : "subscription",
                               detail::TypeOf(hook.owner).name),
                   "its function was dropped");
    } else if (!Accepts(vm(), vm().types().FunctionOf(hook.kind), function)) {
        Fail("a timer or subscription cannot call a {}", function.type->Spelling());
    }
    return function.object();
}

void Loader::LoadKept(const Value::List& kept) {
    vm().kept = 0;
    for (const Value& entry : kept) {
        const Value::List& pair = PairIn(entry, "a part and an object");
        const Referent object = pair[1].is_null() ? Referent() : Linked(pair[1].As<detail::ObjectLink>());
        const Variant handle = object.object() == 0 ? Variant() : Variant{object.type->handle->id, object.object()};
        Keep(vm(), pair[0].AsInteger(), {&handle, 1});
    }
}

void Loader::FillDefaults() {
    if (incomplete_.empty()) return;
    std::vector<const DataType*> classes;
    for (const Incomplete& each : incomplete_) classes.push_back(&heap().TypeOf(each.object));
    const std::vector<Offset> defaults = MakeDefaults(vm(), classes);
    for (std::size_t i = 0; i < incomplete_.size(); ++i) {
        for (const Member* member : incomplete_[i].missing) {
            if (defaults[i] != 0) {
                heap().StoreValue(*member->type, incomplete_[i].object + member->offset,
                                  Scalars(heap(), *member->type, defaults[i] + member->offset).data());
            } else if (classes[i]->special.make == nullptr) {
                site_ = {classes[i], &member->name};
                Report("it is left empty, since its default takes a constructor without parameters");
            }
        }
    }
}

void Loader::CallMigrations() {
    for (const Outdated& outdated : outdated_) {
        const auto on_migrate = [&] {
            const Function* method = FindOnMigrate(vm().types(), heap().TypeOf(outdated.object));
            if (method == nullptr) return false;
            if (CallMigrate(vm(), *method, outdated.object, outdated.version, outdated.fields)) return true;
            detail::ReportError(vm().runtime(), vm().machine().TakeFailure());
            return false;
        };
        outdated.migration->Run(
            outdated.fields, on_migrate,
            [this](const std::string& path, const std::string& reason) { ReportOnce(path, reason); });
    }
}

void Loader::Report(const std::string& reason) {
    std::string path = site_.name != nullptr ? *site_.name : "scripts";
    if (site_.owner != nullptr) path = fmt::format("{}.{}", site_.owner->Spelling(), path);
    if (site_.migration == nullptr) return ReportOnce(path, reason);
    site_.migration->Defer(*site_.migrated_field, std::move(path), reason);
}

void Loader::ReportOnce(const std::string& path, const std::string& reason) {
    if (scope_->dropped && reported_.insert(path + reason).second) scope_->dropped(path, reason);
}

}  // namespace tickwork::script
