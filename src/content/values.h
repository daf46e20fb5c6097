#pragma once

// From YAML nodes to the values of described fields.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "content/problems.h"
#include "tickwork/reflect/type.h"
#include "world/modules.h"

namespace tickwork::content {

/// A path to an entity, as a field gave it. It is followed once the entities around it are known.
struct PathReference {
    const Node* node = nullptr;
    const Type* component = nullptr;  ///< What the entity must have, if the field is a handle to a component.
    std::string_view key;             ///< Of that component, or "" for the first.
};

/// Reads scalars by the type of the field that they are for. What is wrong is reported and left out.
class ValueReader {
public:
    /// Each path is added to `references` and becomes an EntityLink with its index. Without them paths are refused.
    /// The ids of rows are checked if there are `tables`.
    explicit ValueReader(Problems& problems, std::vector<PathReference>* references = nullptr,
                         const detail::DataTables* tables = nullptr)
        : problems_(&problems), references_(references), tables_(tables) {}

    /// In the form that Write takes.
    std::optional<Value> Read(const Node& node, const Field& field);

    /// The field of `owner` that `key` names, now or before a renaming; or null. `seen` holds the fields that the
    /// same map has set so far, and `also_known` the keys that the caller reads itself.
    const Field* FindField(const Node& key, const Type& owner, std::vector<const Field*>& seen,
                           std::vector<std::string_view> also_known = {});

    /// The text of a scalar. `what` names it in messages.
    std::optional<std::string_view> ReadText(const Node& node, std::string_view what);
    std::optional<bool> ReadBool(const Node& node, std::string_view what);
    /// The scalars of a list. One alone counts as a list of one.
    std::vector<const Node*> ReadNames(const Node& node, std::string_view what);

private:
    std::optional<Value> ReadLeaf(const Node& node, const Field& field);
    std::optional<Value> ReadRowId(const Node& node, const Field& field);
    std::optional<Value> ReadNumber(const Node& node, std::string_view what);
    std::optional<Value> ReadVector(const Node& node, const Field& field);
    std::optional<Value> ReadStruct(const Node& node, const Field& field);
    std::optional<Value> ReadArray(const Node& node, const Field& field);
    std::optional<Value> ReadMap(const Node& node, const Field& field);
    /// Convert, with its complaint reported at the node.
    std::optional<Value> Converted(const Node& node, const Field& field, const std::optional<Value>& value);
    std::optional<Value> ReadEntity(const Node& node, const Field& field, std::string_view key = {});
    std::optional<Value> ReadReference(const Node& node, const Field& field);

    Problems* problems_;
    std::vector<PathReference>* references_;
    const detail::DataTables* tables_;
};

}  // namespace tickwork::content
