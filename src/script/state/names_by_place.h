#pragma once

#include <string>

#include "script/model/symbols.h"

namespace tickwork::script {

/// What format version 1 calls an anonymous function: `Game::$void Door::OnStart()$1` is the second in that method. A
/// recording may hold only the hash of a state, so this has to be the same letter for letter.
std::string NameByPlace(const Function& anonymous);

}  // namespace tickwork::script
