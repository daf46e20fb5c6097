#include "script/state_reader.h"

#include <algorithm>

#include "base/fail.h"
#include "script/array.h"
#include "script/calls.h"
#include "script/defaults.h"
#include "script/proxy.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

/// The member that a saved field belongs in, or null.
const Member* FindMember(const Shape& shape, const std::string& name) {
    auto member = std::ranges::find(shape.members, name, &Member::name);
    if (member == shape.members.end()) {
        member = std::ranges::find_if(
            shape.members, [&](const Member& each) { return std::ranges::count(each.renamed_from, name) > 0; });
    }
    return member == shape.members.end() ? nullptr : &*member;
}

bool WasNamed(const Declaration* declared, const std::string& name) {
    return declared != nullptr && std::ranges::count(declared->attributes.renamed_from, name) > 0;
}

std::vector<asIScriptFunction*> MethodsNamed(const Shape& owner, const std::string& name) {
    std::vector<asIScriptFunction*> methods;
    for (asUINT i = 0; i < owner.info->GetMethodCount(); ++i) {
        asIScriptFunction* method = owner.info->GetMethodByIndex(i);
        const Declaration* declared =
            owner.declaration ? owner.vm->program().outline.FindMember(*owner.declaration, method->GetName()) : nullptr;
        if (name == method->GetName() || WasNamed(declared, name)) methods.push_back(method);
    }
    return methods;
}

std::multimap<std::string, asIScriptFunction*> GlobalFunctions(Vm& vm) {
    std::multimap<std::string, asIScriptFunction*> functions;
    const auto add = [&](asIScriptFunction* function) {
        const std::string name = SavedName(*function);
        functions.emplace(name, function);
        const Declaration* declared = vm.program().outline.FindGlobal(Qualify("", name));
        if (declared == nullptr) return;
        for (const std::string& old_name : declared->attributes.renamed_from) {
            functions.emplace(fmt::format("{}::{}", kGameNamespace, old_name), function);
        }
    };
    for (asUINT i = 0; i < vm.module().GetFunctionCount(); ++i) add(vm.module().GetFunctionByIndex(i));
    for (asUINT i = 0; i < vm.engine().GetGlobalFunctionCount(); ++i) add(vm.engine().GetGlobalFunctionByIndex(i));
    return functions;
}

}  // namespace

void StateReader::AddComponent(const Shape& shape, void* object, Value fields, detail::Migration* migration) {
    components_.push_back({Variant::Sharing(shape, object), std::move(fields), migration});
}

void StateReader::Finish(const Value& state, const StateScope& scope) {
    scope_ = &scope;
    const Vm::NestedRun outside_any_callback(vm_);
    const Value empty = Value::Map{{"globals", Value::Map()}, {"held", Value::List()}, {"objects", Value::List()}};
    const Value& saved = state.is_null() ? empty : state;
    const auto& entries = saved["objects"].As<Value::List>();
    std::vector<Variant>& objects = vm_.state().loaded;

    MakeObjects(entries);
    if (scope.whole_world) LoadGlobals(saved["globals"].As<Value::Map>());
    for (const auto& [object, fields, migration] : components_) {
        if (!ComponentOf(*object.shape(), object.address()))
            continue;  // Left by a load that failed before it got here.
        StoreFields(*object.shape(), object.address(), fields.As<Value::Map>(), true, migration);
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (objects[i].shape() != nullptr) Store(*objects[i].shape(), objects[i].address(), entries[i]["value"], true);
    }
    parts_found_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) FindPart(entries, i);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].Find("function") != nullptr) objects[i] = MakeFunction(entries[i]);
    }
    for (const Reference& reference : references_) {
        site_ = reference.site;
        Resolve(*reference.target, *reference.pointer, *reference.value);
    }
    site_ = {};
    LoadHeld(saved["held"].As<Value::List>());
    FillDefaults();
    CallMigrations();
}

void StateReader::MakeObjects(const Value::List& entries) {
    std::vector<Variant>& objects = vm_.state().loaded;
    objects.clear();
    objects.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].Find("value") == nullptr) continue;
        if (entries[i].As<Value::Map>().size() != 2) Fail("script object {} has more than a type and a value", i);
        const Shape* shape = FindShape(vm_, entries[i]["type"].As<std::string>());
        if (shape == nullptr) continue;
        if (shape->counted && IsConcrete(*shape)) {
            objects[i] = Variant(*shape, shape->NewBlank());
        } else if (shape->counted && shape->form == Form::Other) {
            objects[i] = Variant(*shape, {.pointer = &vm_});
        } else {
            Drop(fmt::format("there can be no object of type {}", Tidy(shape->Name())));
        }
    }
}

void StateReader::LoadGlobals(const Value::Map& saved) {
    const auto is_saved = [&](const Global& global) {
        return global.is_constant || std::ranges::count(saved, global.name, &Value::Map::value_type::first) > 0;
    };
    const bool reset = !vm_.state().globals_ready || !std::ranges::all_of(GlobalsOf(vm_), is_saved);
    if (reset) InitializeGlobals(vm_, true);
    globals_ = GlobalsOf(vm_);
    std::set<const Global*> stored;
    for (const auto& [name, value] : saved) {
        site_ = {nullptr, &name};
        const Global* global = FindGlobal(name);
        if (global == nullptr || global->is_constant || !stored.insert(global).second) {
            Drop("the scripts no longer have this global");
        } else {
            Store(*global->shape, global->address, value, !reset);
        }
    }
    site_ = {};
}

const Global* StateReader::FindGlobal(const std::string& name) {
    auto global = std::ranges::find(globals_, name, &Global::name);
    if (global == globals_.end()) {
        global = std::ranges::find_if(
            globals_, [&](const Global& each) { return WasNamed(vm_.program().outline.FindGlobal(each.name), name); });
    }
    return global == globals_.end() ? nullptr : &*global;
}

bool StateReader::StoreObject(const Shape& shape, void* object, const Value::Map& fields, bool blank) {
    const auto saved_version = std::ranges::find(fields, kVersionKey, &Value::Map::value_type::first);
    const std::int64_t version = saved_version == fields.end() ? 0 : saved_version->second.AsInteger();
    const bool is_outdated =
        !shape.IsManaged() && shape.declaration != nullptr && version < shape.declaration->attributes.version;
    // Objects inside it join the queue first, so that they have migrated by the time that it does.
    auto pending = is_outdated ? std::make_unique<detail::Migration>() : nullptr;
    StoreFields(shape, object, fields, blank, pending.get());
    if (pending)
        outdated_.push_back({Variant::Sharing(shape, object), static_cast<int>(version), fields, std::move(pending)});
    return true;
}

void StateReader::StoreFields(const Shape& shape, void* object, const Value::Map& fields, bool blank,
                              detail::Migration* migration) {
    const Site outer = site_;
    enum class Outcome : std::uint8_t { Absent, Dropped, Stored };
    std::vector<Outcome> outcomes(shape.members.size());
    for (const auto& [name, value] : fields) {
        if (name == kVersionKey) continue;
        site_ = migration != nullptr ? Site{&shape, &name, migration, &name}
                                     : Site{&shape, &name, outer.migration, outer.migrated_field};
        const Member* member = FindMember(shape, name);
        Outcome* outcome =
            member != nullptr ? &outcomes[static_cast<std::size_t>(member - shape.members.data())] : nullptr;
        if (outcome == nullptr || *outcome != Outcome::Absent) {
            Drop(fmt::format("{} no longer has this field", shape.info->GetName()));
        } else {
            *outcome = Store(*member->shape, member->In(object), value, blank) ? Outcome::Stored : Outcome::Dropped;
        }
    }
    site_ = outer;

    std::vector<const Member*> missing;
    for (std::size_t i = 0; blank && i < outcomes.size(); ++i) {
        if (outcomes[i] != Outcome::Stored && !shape.members[i].injected) missing.push_back(&shape.members[i]);
    }
    if (!missing.empty()) incomplete_.push_back({Variant::Sharing(shape, object), std::move(missing)});
}

bool StateReader::StoreReference(const Shape& target, void*& pointer, const Value& reference) {
    references_.push_back({&target, &pointer, &reference, site_});
    return true;
}

void StateReader::FindPart(const Value::List& entries, std::size_t index) {
    const Value* inside = entries[index].Find("inside");
    if (inside == nullptr || parts_found_[index]) return;
    parts_found_[index] = true;
    const Vm::Nesting nesting(vm_);
    std::vector<Variant>& objects = vm_.state().loaded;
    const Value& key = entries[index]["at"];
    if (inside->is_null()) {
        const Global* global = FindGlobal(key.As<std::string>());
        if (global != nullptr && global->shape->counted)
            objects[index] = Variant::Sharing(*global->shape, global->address);
    } else if (const auto* link = inside->If<detail::ObjectLink>()) {
        const auto owner = static_cast<std::size_t>(link->index);
        if (owner >= entries.size()) Fail("there is no script object {}", link->index);
        FindPart(entries, owner);
        objects[index] = PartOf(objects[owner], key);
    } else {
        const Shape& any = *vm_.ShapeNamed(std::string(kCommonBase) + "@").element;
        Variant handle(vm_.ShapeOf(any.id | asTYPEID_OBJHANDLE), {});
        void*& owner = handle.slot().pointer;
        if (Resolve(any, owner, *inside) && owner != nullptr)
            objects[index] = PartOf(Variant::Sharing(any.Actual(owner), owner), key);
    }
}

Variant StateReader::PartOf(const Variant& owner, const Value& key) {
    const Shape* shape = owner.shape();
    if (shape == nullptr) return {};
    if (shape->form == Form::Array && shape->element->counted && key.If<std::string>() == nullptr) {
        const auto index = static_cast<std::size_t>(key.AsInteger());
        return Variant::Sharing(*shape->element, static_cast<Array*>(owner.address())->At(index));
    }
    const Member* member = key.If<std::string>() != nullptr ? FindMember(*shape, key.As<std::string>()) : nullptr;
    if (member == nullptr || !member->shape->counted) return {};
    return Variant::Sharing(*member->shape, member->In(owner.address()));
}

Variant StateReader::MakeFunction(const Value& entry) {
    const auto& name = entry["function"].As<std::string>();
    const Shape* shape = FindShape(vm_, entry["type"].As<std::string>() + "@");
    if (shape == nullptr || shape->form != Form::Handle || shape->element->form != Form::Function) return {};
    shape = shape->element;
    if (const Value* object = entry.Find("object")) {
        const Shape* handle = FindShape(vm_, entry["object_type"].As<std::string>() + "@");
        if (handle == nullptr || handle->form != Form::Handle || handle->element->form == Form::Function) return {};
        Variant owner(*handle, {});
        if (!Resolve(*handle->element, owner.slot().pointer, *object) || owner.slot().pointer == nullptr) return {};
        for (asIScriptFunction* method : MethodsNamed(*handle->element, name)) {
            Variant delegate(*shape, {.pointer = vm_.engine().CreateDelegate(method, owner.slot().pointer)});
            if (delegate.address() != nullptr && shape->Accepts(*shape, delegate.address())) return delegate;
        }
    } else {
        if (functions_.empty()) functions_ = GlobalFunctions(vm_);
        for (auto [each, end] = functions_.equal_range(name); each != end; ++each) {
            if (shape->Accepts(*shape, each->second)) return Variant::Sharing(*shape, each->second);
        }
    }
    Drop(fmt::format("the scripts no longer have the function {}", Tidy(name)));
    return {};
}

void StateReader::LoadHeld(const Value::List& held) {
    auto& functions = vm_.state().held;
    if (scope_->whole_world) {
        for (const auto& [serial, function] : std::exchange(functions, {})) function->Release();
    }
    for (const Value& entry : held) {
        const auto& pair = entry.As<Value::List>();
        if (pair.size() != 2) Fail("expected a serial and a function, not {}", entry.ToString());
        const auto index = static_cast<std::size_t>(pair[1].As<detail::ObjectLink>().index);
        if (index >= vm_.state().loaded.size()) Fail("there is no script object {}", index);
        const Variant& function = vm_.state().loaded[index];
        if (function.shape() == nullptr) continue;
        const std::string type = function.shape()->Name();
        if (type != "Callback" && type != "Listener") Fail("a timer or subscription cannot call a {}", Tidy(type));
        Hold(vm_, pair[0].As<std::uint64_t>(), *static_cast<asIScriptFunction*>(function.address()));
    }
}

void StateReader::FillDefaults() {
    if (incomplete_.empty()) return;
    const Traceless traceless(vm_);
    for (const auto& [object, missing] : incomplete_) {
        CopyDefaults(*object.shape(), object.address(), missing);
        if (DefaultFactory(*object.shape()) != nullptr) continue;
        for (const Member* member : missing) {
            site_ = {object.shape(), &member->name};
            Report("it is left empty, since its default takes a constructor without parameters");
        }
    }
}

void StateReader::CallMigrations() {
    const std::string declaration = DeclarationOf(Callback::Migrate);
    for (const Outdated& outdated : outdated_) {
        asIScriptFunction* method = outdated.object.shape()->info->GetMethodByDecl(declaration.c_str());
        const auto on_migrate = [&] {
            if (method == nullptr) return false;
            if (Callable(vm_, *method, Callback::Migrate)
                    .Migrate(outdated.object.address(), outdated.version, outdated.fields))
                return true;
            detail::ReportError(vm_.world().runtime(), vm_.TakeFailure());
            return false;
        };
        outdated.migration->Run(
            outdated.fields, on_migrate,
            [this](const std::string& path, const std::string& reason) { ReportOnce(path, reason); });
    }
}

void StateReader::Report(const std::string& reason) {
    std::string path = site_.name != nullptr ? *site_.name : "scripts";
    if (site_.owner != nullptr) path = fmt::format("{}.{}", Tidy(site_.owner->Name()), path);
    if (site_.migration == nullptr) return ReportOnce(path, reason);
    site_.migration->Defer(*site_.migrated_field, std::move(path), reason);
}

void StateReader::ReportOnce(const std::string& path, const std::string& reason) {
    if (scope_->dropped && reported_.insert(path + reason).second) scope_->dropped(path, reason);
}

}  // namespace tickwork::script
