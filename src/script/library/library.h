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

}  // namespace tickwork::script
