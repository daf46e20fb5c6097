#pragma once

// The script API, one part a file.

#include <string>

#include "script/vm.h"

namespace tickwork::script {

/// All of the following, in this order.
void BindApi(Vm& vm);

void BindArray(Vm& vm);
void BindString(Vm& vm);
void BindDictionary(Vm& vm);
void BindMath(Vm& vm);
/// Lets vec3 and quat be added to strings.
void BindVectorText(Vm& vm);
/// Entity and Timer as types, which described types may use, without their members.
void DeclareHandles(Vm& vm);
/// The registry's enums, structs, components, services and systems.
void BindDescribed(Vm& vm);
void BindWorld(Vm& vm);
/// What the prelude is built on.
void BindOwner(Vm& vm);
/// Only for a project loaded with its tests.
void BindTesting(Vm& vm);

/// The source of Component, Service and EntityService; or just their declarations.
std::string BaseClasses(const Registry& types, bool with_bodies = true);
/// The source of `T::Of` and its kin for the script classes; or just their declarations.
std::string ClassFunctions(const Outline& outline, bool with_bodies = true);

/// The global function `void name()`, or null.
asIScriptFunction* FindTest(Vm& vm, const std::string& name);

void DescribeSpawnOptions(Registry& types);

}  // namespace tickwork::script
