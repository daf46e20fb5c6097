#pragma once

// What every script has, whatever it runs in. It gives the same bits on every machine and in every locale.

#include "script/check/api.h"

namespace tickwork::script {

/// All of it, and the program's SupportFunctions.
void DeclareLibrary(Api& api);

// Its parts.
void DeclareSupport(Program& program);
void DeclareMath(Api& api);
void DeclareVectors(Api& api);
void DeclareString(Api& api);
void DeclareNumberText(Api& api);
void DeclareArray(Api& api, const DataType& array);
void DeclareDictionary(Api& api);

/// One of vec2, vec4, ivec2 and their kin, or with vec4 as its `part` mat4. They are declared only on demand, since a
/// host may have given their names to types of its own.
DataType& DeclareTuple(Api& api, std::string_view name, const DataType& part, std::size_t length);

}  // namespace tickwork::script
