#include "script/bind/callbacks.h"

#include <algorithm>

#include <fmt/core.h>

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

/// Null unless it is a value that C++ has too.
const Type* DescribedValue(const DataType& type) { return type.kind <= TypeKind::Struct ? type.described : nullptr; }

}  // namespace

std::string DeclarationOf(Callback callback) {
    const detail::CallbackInfo& info = detail::kCallbacks.at(detail::Index(callback));
    return fmt::format("void {}({})", info.name, info.parameters);
}

std::string DeclarationOf(const detail::EditorHookInfo& hook) {
    return fmt::format("{} {}({})", hook.result, hook.name, hook.parameters);
}

const Function* FindOverridden(const Function& method) {
    const DataType* base = method.owner;
    while (base != nullptr && !base->is_built_in()) base = base->base;
    if (base == nullptr) return nullptr;
    const auto found = std::ranges::find_if(base->methods, [&](const Function* model) {
        return model->name == method.name && model->is_const == method.is_const && model->HasSignatureOf(method);
    });
    return found == base->methods.end() ? nullptr : *found;
}

std::vector<const Function*> ScriptMethods(const DataType& type) {
    std::vector<const Function*> methods;
    for (const DataType* owner = &type; owner != nullptr && !owner->is_built_in(); owner = owner->base) {
        for (const Function* method : owner->methods) {
            if (!method->is_generated && (owner == &type || type.Implementation(*method) == method))
                methods.push_back(method);
        }
    }
    return methods;
}

std::optional<Method> DescribeMethod(const Registry& types, const Function& function) {
    Method method{.name = function.name, .is_const = function.is_const, .attributes = function.attributes};
    if (const DataType& result = *function.result; result.kind != TypeKind::Void) {
        const bool is_strings = result.kind == TypeKind::Array && result.element->kind == TypeKind::String;
        method.result = is_strings ? types.Find(detail::KeyOf<std::vector<std::string>>()) : DescribedValue(result);
        if (method.result == nullptr || function.returns_reference) return std::nullopt;
    }
    for (const Param& parameter : function.parameters) {
        const bool is_input =
            parameter.passing == Passing::Value || (parameter.passing == Passing::In && parameter.is_const);
        const Type* type = DescribedValue(*parameter.type);
        if (!is_input || type == nullptr) return std::nullopt;
        method.parameters.push_back({parameter.name, type});
    }
    return method;
}

std::vector<const Type*> ParametersOf(const Registry& types, Callback callback) {
    std::vector<const Type*> parameters;
    for (const detail::TypeKey key : ParameterKeys(callback, std::make_index_sequence<detail::kCallbackCount>()))
        parameters.push_back(types.Find(key));
    return parameters;
}

}  // namespace tickwork::script
