#include "script/check/scope.h"

namespace tickwork::script::check {

const Entry* Scope::Find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : &found->second;
}

Scope& Scope::Open(std::string_view path) {
    if (path.empty()) return *this;
    const std::size_t end = path.find("::");
    std::unique_ptr<Scope>& child = children_[std::string(path.substr(0, end))];
    if (child == nullptr) child = std::make_unique<Scope>(this);
    return end == std::string_view::npos ? *child : child->Open(path.substr(end + 2));
}

const Scope* Scope::Descend(const std::vector<std::string_view>& path) const {
    const Scope* scope = this;
    for (const std::string_view name : path) {
        const auto child = scope->children_.find(name);
        if (child == scope->children_.end()) return nullptr;
        scope = child->second.get();
    }
    return scope;
}

}  // namespace tickwork::script::check
