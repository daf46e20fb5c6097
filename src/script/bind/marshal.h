#pragma once

// Between objects of described C++ types and the values that they are in scripts. Both ways make a copy.

#include "reflect/native_object.h"
#include "script/bind/vm.h"

namespace tickwork::script {

using detail::NativeObject;

/// `type` is what `described` is in scripts, or a handle to that.
void ToScript(Vm& vm, const Type& described, const void* object, const DataType& type, Slot* value);
/// Assigns to an object that has been constructed.
void FromScript(Vm& vm, const DataType& type, const Slot* value, const Type& described, void* object);
/// Gives the script's object of a struct with containers the contents of the C++ one.
void FillObject(Vm& vm, const void* object, Offset target);

}  // namespace tickwork::script
