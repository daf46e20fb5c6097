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
};

}  // namespace tickwork::script
