#include "state/compare.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <fmt/core.h>

#include "world/modules.h"

namespace tickwork::state {
namespace {

std::string Brief(const Value* value) {
    constexpr std::size_t kLongest = 200;
    if (value == nullptr) return "(absent)";
    std::string text = value->ToString();
    if (text.size() > kLongest) text = text.substr(0, std::min(text.find_last_of(" ,", kLongest), kLongest)) + " ...";
    return text;
}

/// One side of a comparison.
struct Side {
    explicit Side(const Value& whole) : document(&whole) {
        for (const Value& entity : detail::Optional<Value::List>(whole, "entities"))
            by_id.emplace(entity["id"].AsInteger(), &entity);
        for (const auto& system : detail::Optional<Value::Map>(whole, "systems")) {
            if (const Value* table = system.second.Find("objects")) objects = table;
        }
    }

    [[nodiscard]] std::string Describe(const Value& entity) const {
        std::string path = entity["name"].As<std::string>();
        auto above = by_id.find(detail::Optional<std::int64_t>(entity, "parent"));
        for (std::size_t depth = 0; above != by_id.end() && depth < by_id.size(); ++depth) {
            path.insert(0, (*above->second)["name"].As<std::string>() + '/');
            above = by_id.find(detail::Optional<std::int64_t>(*above->second, "parent"));
        }
        return fmt::format("{} (id {})", path, entity["id"].AsInteger());
    }

    /// The script object that a link stands for, or null.
    [[nodiscard]] const Value* Behind(const Value& value) const {
        const auto* link = value.If<detail::ObjectLink>();
        if (link == nullptr || objects == nullptr) return nullptr;
        const auto& all = objects->As<Value::List>();
        return link->index >= 0 && std::cmp_less(link->index, all.size()) ? &all[static_cast<std::size_t>(link->index)]
                                                                          : nullptr;
    }

    const Value* document;
    std::map<std::int64_t, const Value*> by_id;
    const Value* objects = nullptr;
};

class Comparer {
public:
    Comparer(const Value& first, const Value& second, std::size_t most) : first_(first), second_(second), most_(most) {}

    std::vector<Difference> Run() {
        Entities();
        Components("service ", detail::Optional<Value::List>(*first_.document, "services"),
                   detail::Optional<Value::List>(*second_.document, "services"));
        Entries("", *first_.document, *second_.document, {"entities", "services"});
        FollowLinks();
        // Equal values can still be shared differently, or come in another order.
        if (found_.empty() && *first_.document != *second_.document)
            Note("the order or sharing of objects", "one way", "another");
        return std::move(found_);
    }

private:
    void Note(std::string where, std::string first, std::string second) {
        if (found_.size() < most_) found_.push_back({std::move(where), std::move(first), std::move(second)});
    }

    void Entities() {
        for (const Value& entity : detail::Optional<Value::List>(*first_.document, "entities")) {
            const auto other = second_.by_id.find(entity["id"].AsInteger());
            if (found_.size() >= most_) return;
            if (other == second_.by_id.end()) {
                Note(first_.Describe(entity), "exists", "(absent)");
            } else if (entity != *other->second || first_.objects != nullptr) {
                const std::string where = first_.Describe(entity) + ' ';
                Components(where, detail::Optional<Value::List>(entity, "components"),
                           detail::Optional<Value::List>(*other->second, "components"));
                Entries(where, entity, *other->second, {"components"});
                FollowLinks();
            }
        }
        for (const Value& entity : detail::Optional<Value::List>(*second_.document, "entities")) {
            if (!first_.by_id.contains(entity["id"].AsInteger())) Note(second_.Describe(entity), "(absent)", "exists");
        }
    }

    static std::string NameOf(const Value& component) {
        const auto& type = component["type"].As<std::string>();
        const Value* key = component.Find("key");
        return key == nullptr ? type : fmt::format("{}:{}", key->As<std::string>(), type);
    }

    void Components(const std::string& owner, const Value::List& first, const Value::List& second) {
        for (const Value& component : first) {
            const std::string name = NameOf(component);
            const auto other = std::ranges::find(second, name, NameOf);
            if (other == second.end()) {
                Note(owner + name, "exists", "(absent)");
                continue;
            }
            Values(owner + name, &component["fields"], &(*other)["fields"]);
            Entries(owner + name + ' ', component, *other, {"fields"});
        }
        for (const Value& component : second) {
            if (std::ranges::count(first, NameOf(component), NameOf) == 0)
                Note(owner + NameOf(component), "(absent)", "exists");
        }
    }

    void Entries(const std::string& prefix, const Value& first, const Value& second,
                 std::initializer_list<std::string_view> skipped = {}) {
        std::map<std::string_view, const Value*> others;
        for (const auto& [key, value] : second.As<Value::Map>()) others.emplace(key, &value);
        for (const auto& [key, value] : first.As<Value::Map>()) {
            const auto other = others.extract(key);
            if (std::ranges::count(skipped, key) == 0) Values(prefix + key, &value, other ? other.mapped() : nullptr);
        }
        for (const auto& [key, value] : others) {
            if (std::ranges::count(skipped, key) == 0) Values(prefix + std::string(key), nullptr, value);
        }
    }

    void Values(const std::string& where, const Value* first, const Value* second) {
        if (found_.size() >= most_ || (first != nullptr && first == first_.objects)) return;
        if (first == nullptr || second == nullptr) return Note(where, Brief(first), Brief(second));
        if (first->If<Value::Map>() != nullptr && second->If<Value::Map>() != nullptr)
            return Entries(where + '.', *first, *second);

        const auto* first_items = first->If<Value::List>();
        const auto* second_items = second->If<Value::List>();
        if (first_items != nullptr && second_items != nullptr) {
            const auto item = [](const Value::List& list, std::size_t i) {
                return i < list.size() ? &list[i] : nullptr;
            };
            for (std::size_t i = 0; i < std::max(first_items->size(), second_items->size()); ++i) {
                Values(fmt::format("{}[{}]", where, i), item(*first_items, i), item(*second_items, i));
            }
        } else if (first_.Behind(*first) != nullptr && second_.Behind(*second) != nullptr) {
            if (followed_.insert(first_.Behind(*first)).second)
                links_.push_back({where, first_.Behind(*first), second_.Behind(*second)});
        } else if (*first != *second) {
            Note(where, Brief(first), Brief(second));
        }
    }

    /// From a queue, since handles can make a chain of any length.
    void FollowLinks() {
        constexpr std::size_t kLongestPath = 300;
        for (; !links_.empty(); links_.pop_front()) {
            auto [where, first, second] = links_.front();
            if (where.size() > kLongestPath)
                where.replace(kLongestPath / 3, where.size() - (2 * kLongestPath / 3), "...");
            const bool same_type = first->Find("value") != nullptr && second->Find("value") != nullptr &&
                                   (*first)["type"] == (*second)["type"];
            Values(where, same_type ? first->Find("value") : first, same_type ? second->Find("value") : second);
        }
    }

    struct Link {
        std::string where;
        const Value* first;
        const Value* second;
    };

    Side first_;
    Side second_;
    std::size_t most_;
    std::vector<Difference> found_;
    std::set<const Value*> followed_;
    std::deque<Link> links_;
};

}  // namespace

std::vector<Difference> Compare(const Value& first, const Value& second, std::size_t most) {
    return Comparer(first, second, most).Run();
}

}  // namespace tickwork::state
