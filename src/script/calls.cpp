#include "script/calls.h"

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "script/dictionary.h"
#include "script/transfer.h"
#include "script/vm_state.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

template <class... Args>
std::vector<detail::TypeKey> KeysOf(detail::Parameters<Args...> /*list*/) {
    return {detail::KeyOf<Args>()...};
}

template <std::size_t... I>
std::vector<detail::TypeKey> ParameterKeys(Callback callback, std::index_sequence<I...> /*indices*/) {
    const std::array lists{KeysOf(typename detail::CallbackTraits<static_cast<Callback>(I)>::List{})...};
    return lists.at(detail::Index(callback));
}

/// Null unless C++ can pass the type as it is.
const Type* DescribedAs(Vm& vm, int id, asDWORD flags) {
    const Shape& shape = vm.ShapeOf(id);
    const bool is_input = (flags & asTM_INOUTREF) == 0 || flags == (asTM_INREF | asTM_CONST);
    const bool is_value = (shape.form == Form::Native || shape.form == Form::Enum) && shape.described != nullptr;
    return is_input && is_value && IsDirect(*shape.described) ? shape.described : nullptr;
}

const Type* DescribedResult(Vm& vm, int id) {
    const Shape& shape = vm.ShapeOf(id);
    const Type* strings = vm.project().types.Find(detail::KeyOf<std::vector<std::string>>());
    if (shape.form == Form::Array && shape.element->described == strings->element) return strings;
    return DescribedAs(vm, id, asTM_NONE);
}

}  // namespace

bool IsDirect(const Type& type) {
    if (type.kind == Kind::Enum) return type.size == sizeof(int);
    return type.kind != Kind::Array && type.kind != Kind::Reference && type.kind != Kind::Any && !IsBoxed(type);
}

bool IsBoxed(const Type& type) {
    return std::ranges::any_of(type.fields, [](const Field& field) { return field.type->kind == Kind::Array; });
}

std::string DeclarationOf(Callback callback) {
    const detail::CallbackInfo& info = detail::kCallbacks.at(detail::Index(callback));
    return fmt::format("void {}({})", info.name, info.parameters);
}

std::string DeclarationOf(const detail::EditorHookInfo& hook) {
    return fmt::format("{} {}({})", hook.result, hook.name, hook.parameters);
}

asIScriptFunction* FindCallback(const Shape& shape, Callback callback) {
    return FindOverride(shape, detail::kCallbacks.at(detail::Index(callback)).name);
}

asIScriptFunction* FindOverride(const Shape& shape, std::string_view callback) {
    // Matched against the built-in base's, since the game's own types may hide the ones that a declaration names.
    const asITypeInfo* base = shape.info;
    while (base != nullptr && *base->GetNamespace() != '\0') base = base->GetBaseType();
    const std::string name(callback);
    const asIScriptFunction* model = base != nullptr ? base->GetMethodByName(name.c_str(), false) : nullptr;
    if (model == nullptr) return nullptr;
    const std::string signature = model->GetDeclaration(false, true);
    for (asUINT i = 0; i < shape.info->GetMethodCount(); ++i) {
        asIScriptFunction* method = shape.info->GetMethodByIndex(i, false);
        if (method == model || name != method->GetName()) continue;
        if (signature == method->GetDeclaration(false, true)) return method;
    }
    return nullptr;
}

std::optional<Method> DescribeMethod(Vm& vm, const asIScriptFunction& function) {
    Method method{.name = function.GetName(), .is_const = function.IsReadOnly()};
    asDWORD flags = 0;
    if (const int id = function.GetReturnTypeId(&flags); id != asTYPEID_VOID) {
        method.result = (flags & asTM_INOUTREF) == 0 ? DescribedResult(vm, id) : nullptr;
        if (method.result == nullptr) return std::nullopt;
    }
    for (asUINT i = 0; i < function.GetParamCount(); ++i) {
        int id = 0;
        const char* name = nullptr;
        function.GetParam(i, &id, &flags, &name);
        method.parameters.push_back({name != nullptr ? name : "", DescribedAs(vm, id, flags)});
        if (method.parameters.back().type == nullptr) return std::nullopt;
    }
    return method;
}

void Hold(Vm& vm, std::uint64_t serial, asIScriptFunction& function) {
    if (serial == 0) return;
    function.AddRef();
    if (asIScriptFunction* old = std::exchange(vm.state().held[serial], &function)) old->Release();
}

Callable::Callable(Vm& vm, asIScriptFunction& function, Callback callback) : vm_(&vm), function_(&function) {
    for (const detail::TypeKey key : ParameterKeys(callback, std::make_index_sequence<detail::kCallbackCount>())) {
        AddParameter(vm.project().types.Find(key));
    }
}

Callable::Callable(Vm& vm, asIScriptFunction& function, const Method& described)
    : vm_(&vm), function_(&function), result_(described.result) {
    for (const Parameter& parameter : described.parameters) AddParameter(parameter.type);
}

void Callable::AddParameter(const Type* type) {
    int id = 0;
    asDWORD flags = 0;
    function_->GetParam(static_cast<asUINT>(parameters_.size()), &id, &flags);
    parameters_.push_back({type, &vm_->ShapeOf(id), (flags & asTM_INOUTREF) != 0});
    direct_ = direct_ && IsDirect(*type);
}

bool Callable::Call(void* object, detail::Arguments arguments, void* result) const {
    if (direct_) return CallWith(object, arguments, result);
    Value::List values;
    for (std::size_t i = 0; i < parameters_.size(); ++i) values.push_back(Read(*parameters_[i].type, arguments[i]));
    return Call(object, values, result);
}

std::optional<std::vector<Variant>> Callable::Import(const Value::List& arguments) const {
    std::vector<Variant> converted(parameters_.size());
    try {
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const Shape& shape = *parameters_[i].shape;
            converted[i] = Variant(shape, shape.New());
            TryImport(shape, converted[i].address(), arguments[i]);
        }
    } catch (const Error& error) {
        vm_->SetFailure(error.diagnostics().front());
        return std::nullopt;
    }
    return converted;
}

bool Callable::Call(void* object, const Value::List& arguments, void* result) const {
    const std::optional<std::vector<Variant>> converted = Import(arguments);
    if (!converted) return false;
    std::vector<const void*> addresses;
    for (const Variant& argument : *converted) addresses.push_back(argument.address());
    return CallWith(object, addresses.data(), result);
}

bool Callable::Migrate(void* object, int version, const Value& old) const {
    const std::optional<std::vector<Variant>> converted = Import({version, old});
    if (!converted) return false;
    auto& dictionary = *static_cast<Dictionary*>(converted->back().address());
    const std::array<const void*, 2> addresses{&version, &dictionary};
    dictionary.set_source(&old);
    const bool succeeded = CallWith(object, addresses.data(), nullptr);
    dictionary.set_source(nullptr);
    return succeeded;
}

bool Callable::CallWith(void* object, detail::Arguments addresses, void* result) const {
    asIScriptContext* done = vm_->Run(*function_, object, [&](asIScriptContext& context) {
        for (asUINT i = 0; i < parameters_.size(); ++i) {
            const Passing& parameter = parameters_[i];
            void* address = const_cast<void*>(addresses[i]);
            if (parameter.by_reference) {
                context.SetArgAddress(i, address);
            } else if (parameter.shape->form == Form::Handle) {
                context.SetArgObject(i, *static_cast<void**>(address));
            } else if (parameter.shape->in_place) {
                std::memcpy(context.GetAddressOfArg(i), address, parameter.shape->size);
            } else {
                context.SetArgObject(i, address);
            }
        }
    });
    if (done == nullptr || result_ == nullptr) return done != nullptr;
    const void* returned = done->GetAddressOfReturnValue();
    if (IsDirect(*result_)) {
        result_->native.assign(result, returned);
    } else {
        Write(*result_, result, Export(vm_->ShapeOf(function_->GetReturnTypeId()), returned));
    }
    return true;
}

}  // namespace tickwork::script
