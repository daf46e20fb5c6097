#pragma once

#include <map>
#include <string>

#include "script/container.h"
#include "script/variant.h"

namespace tickwork::script {

/// `dictionary`, with its keys in byte order.
class Dictionary final : public Container {
public:
    using Entries = std::map<std::string, Variant>;

    static Held<Dictionary> Make(Vm& vm);

    [[nodiscard]] const Entries& entries() const { return entries_; }
    /// The entry that a script reads, or null.
    [[nodiscard]] const Variant* Find(const std::string& key) const;
    /// The saved fields that it stands for while OnMigrate runs; not owned.
    void set_source(const Value* fields) { source_ = fields; }
    /// Adds an empty entry if there is none.
    Variant& operator[](const std::string& key);
    void Erase(const std::string& key);
    void EraseAll();
    void Assign(const Dictionary& other);

private:
    using Container::Container;
    void Retire(Entries removed) const;
    void Enumerate() const override;
    void Clear() override { Entries().swap(entries_); }

    Entries entries_;
    const Value* source_ = nullptr;
};

}  // namespace tickwork::script
