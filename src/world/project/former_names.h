#pragma once

#include <map>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace tickwork::detail {

template <class T>
std::vector<const T*> Pointers(const std::vector<T>& items) {
    std::vector<const T*> pointers;
    for (const T& item : items) pointers.push_back(&item);
    return pointers;
}

/// Calls `refuse(item, message)` for each item that is renamed from a name which another has or was renamed from too.
/// Nothing in a save or a file tells which of the two such a name means.
template <class T, class Refuse>
void CheckFormerNames(const std::vector<const T*>& items, Refuse refuse) {
    std::map<std::string_view, std::string_view> meanings;
    for (const T* item : items) meanings.emplace(item->name, item->name);
    for (const T* item : items) {
        for (const std::string& former : item->attributes.renamed_from) {
            const std::string_view meant = meanings.emplace(former, item->name).first->second;
            if (meant == item->name) continue;
            refuse(*item,
                   meant == former
                       ? fmt::format("'{0}' is renamed from '{1}', but there is a new '{1}' too, and a saved '{1}' "
                                     "could be either; give the new one another name",
                                     item->name, former)
                       : fmt::format("'{}' and '{}' are both renamed from '{}'", meant, item->name, former));
        }
    }
}

}  // namespace tickwork::detail
