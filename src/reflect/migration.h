#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tickwork/reflect/type.h"

namespace tickwork::detail {

/// What a load could not fit into one object that is about to get OnMigrate. A field that OnMigrate looks up is not
/// lost, so the verdict waits for that call.
class Migration {
public:
    /// `field` is the object's own saved field, in or below which the value at `path` lies.
    void Defer(std::string field, std::string path, std::string reason);

    /// Runs `on_migrate`, and passes on what concerns the entries of `fields` that it did not look up by name. If it
    /// returns false it has failed, and has taken nothing.
    void Run(const Value& fields, const std::function<bool()>& on_migrate, const Dropped& dropped);

    /// For Value::Find.
    static void NoteLookup(const Value& map, std::string_view key);

private:
    struct Loss {
        std::string field;
        std::string path;
        std::string reason;
    };

    const Value* fields_ = nullptr;
    std::vector<Loss> losses_;
};

}  // namespace tickwork::detail
