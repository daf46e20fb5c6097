#pragma once

// Which fields of a component travel, and how.

#include <optional>

#include "net/replication/access.h"
#include "net/replication/packets.h"

namespace tickwork::net {

struct TypeAndField {
    const ComponentType* type = nullptr;
    const Field* field = nullptr;
};

/// What an item of Replicated::fields names. Throws Error unless it can be shared.
TypeAndField ListedField(const detail::ProjectData& project, std::string_view listed);

/// How a field is shared without being marked or listed, if it is: what animation and prediction need.
std::optional<Sharing> BuiltInSharing(const detail::ProjectData& project, const ComponentType& type,
                                      const Field& field);

/// Throws Error unless an honest server could send this value for this field.
void VetPart(World& world, const ComponentType& type, const Description::Part& part);
/// Decodes it, and throws Error for what would do harm there.
Value DecodePart(World& world, const ComponentType& type, std::uint32_t field, std::string_view bytes);

}  // namespace tickwork::net
