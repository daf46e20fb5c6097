#pragma once

// What scripts get besides the language and its library, one part a file.

#include "script/bind/bindings.h"
#include "script/check/api.h"

namespace tickwork::script {

/// Describes the vectors and other values that all scripts have, even if no field uses them, unless the host has taken
/// their names. So it comes after the host's own descriptions.
void DescribeValueTypes(Registry& types);
/// Entity, Timer and Task without their methods, and the types of the library that C++ has too.
void DeclareHandleTypes(Api& api, Bindings& bindings, const Registry& types);
/// The registry's enums, structs, components, services and systems.
void DeclareDescribedTypes(Api& api, Bindings& bindings, const Registry& types);
/// The fields, properties and methods of one of those.
void DeclareMembers(Api& api, const Bindings& bindings, const DataType& type);
/// The methods of Entity and Timer, `world`, `input` and Print.
void DeclareWorld(Api& api, const Bindings& bindings);
/// For a type that is one number, as those three are.
void DeclareEquality(Api& api, const DataType& type);
/// The methods of Task, the functions that wait, and Tween. The registry must have had DescribeEase.
void DeclareWaits(Api& api, const Bindings& bindings);
void DescribeEase(Registry& types);
/// Component, Service and EntityService.
void DeclareBaseClasses(Api& api, Bindings& bindings, const Registry& types);
/// Data, and `T::Get` and its kin for the registry's data classes.
void DeclareData(Api& api, const Bindings& bindings, const Registry& types);
/// What only tests may call.
void DeclareTesting(Api& api);
/// All of the above, in this order.
void DeclareApi(Api& api, Bindings& bindings, const Registry& types, bool with_tests);

/// Lists the scripts' components and services, and gives them `T::Of` and its kin and their RPCs' forwarders.
void DeclareForClasses(Api& api, Bindings& bindings);
/// Lists the scripts' data classes, and gives them `T::Get` and its kin.
void DeclareDataClasses(Api& api, Bindings& bindings);
/// Whether it is the `T::Get` of a data class.
[[nodiscard]] bool GetsRow(const Function& function);
/// Whether it is that or a `T::All`.
[[nodiscard]] bool ReadsRows(const Function& function);
/// `T::Of` and its kin, for a C++ type or a script's.
void DeclareFinders(Api& api, const DataType& type, detail::Role role);
/// What C++ components have in common with a script's, apart from the members that the type itself has.
void DeclareComponentMembers(Api& api, const DataType& proxy);

/// Adds the compiled components, services and data classes to the project's types.
void DescribeClasses(const std::shared_ptr<Bindings>& bindings, detail::ProjectData& project);

}  // namespace tickwork::script
