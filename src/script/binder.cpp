#include "script/binder.h"

#include "script/api.h"

namespace tickwork::script {

void generic::FailOnUnmade() { throw Error("a value was used before it was initialised"); }

Binder& Binder::Declare(std::size_t size, asDWORD flags, const Type* described) {
    const int id = vm_.Registered(vm_.engine().RegisterObjectType(type_.c_str(), static_cast<int>(size), flags), type_);
    if (described != nullptr) vm_.engine().GetTypeInfoById(id)->SetUserData(const_cast<Type*>(described));
    return *this;
}

Binder& Binder::Field(const std::string& declaration, std::size_t offset) {
    vm_.Registered(vm_.engine().RegisterObjectProperty(type_.c_str(), declaration.c_str(), static_cast<int>(offset)),
                   declaration);
    return *this;
}

Binder& Binder::RawFunction(const std::string& declaration, const asSFuncPtr& function, void* auxiliary) {
    vm_.Registered(vm_.engine().RegisterGlobalFunction(declaration.c_str(), function, asCALL_GENERIC, auxiliary),
                   declaration);
    return *this;
}

Binder& Binder::RawMethod(const std::string& declaration, const asSFuncPtr& function, void* auxiliary) {
    vm_.Registered(
        vm_.engine().RegisterObjectMethod(type_.c_str(), declaration.c_str(), function, asCALL_GENERIC, auxiliary),
        declaration);
    return *this;
}

Binder& Binder::RawBehaviour(asEBehaviours kind, const std::string& declaration, const asSFuncPtr& function,
                             void* auxiliary) {
    vm_.Registered(vm_.engine().RegisterObjectBehaviour(type_.c_str(), kind, declaration.c_str(), function,
                                                        asCALL_GENERIC, auxiliary),
                   declaration);
    return *this;
}

void BindApi(Vm& vm) {
    BindArray(vm);
    BindString(vm);
    BindDictionary(vm);
    BindMath(vm);
    BindVectorText(vm);
    DeclareHandles(vm);
    BindDescribed(vm);
    BindWorld(vm);
    BindOwner(vm);
    if (vm.project().with_tests) BindTesting(vm);
}

}  // namespace tickwork::script
