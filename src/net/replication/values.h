#pragma once

// Fields and arguments as bytes. Both ends know the type, so none travels, and whatever is read fits its type.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/reflect/type.h"
#include "tickwork/world/entity.h"

namespace tickwork::net {

/// The part of a type that cannot travel, such as a timer or a dictionary; or null.
const Type* Untravelled(const Type& type);
bool MentionsEntities(const Type& type);

// These throw Error for a number that is not finite and for too many bytes or items. An entity that the reader does not
// have becomes none.
std::string EncodeField(const Type& type, const Value& value);
Value DecodeField(World& world, const Type& type, std::string_view bytes);

// Unlike a field, an argument must also be one of its enum's own values.
std::string EncodeArguments(const Method& method, const Value::List& arguments);
Value::List DecodeArguments(World& world, const Method& method, std::string_view bytes);

}  // namespace tickwork::net
