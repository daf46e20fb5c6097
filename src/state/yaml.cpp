#include <algorithm>

#include "state/compare.h"

namespace tickwork::state {
namespace {

constexpr std::size_t kMostOnALine = 8;

bool IsLeaf(const Value& value) { return value.If<Value::List>() == nullptr && value.If<Value::Map>() == nullptr; }

/// Short lists stay on a line; a map gets a line a field, so that tools for lines can work on the result.
bool FitsOnALine(const Value& value) {
    if (const auto* list = value.If<Value::List>())
        return list->size() <= kMostOnALine && std::ranges::all_of(*list, IsLeaf);
    const auto* map = value.If<Value::Map>();
    return map == nullptr || map->empty();
}

/// The text so far ends where the value's first line is to begin, at column `indent`.
void Append(std::string& text, const Value& value, std::size_t indent) {
    if (FitsOnALine(value)) {
        text += value.ToString() + '\n';
        return;
    }
    std::size_t margin = 0;
    if (const auto* list = value.If<Value::List>()) {
        for (const Value& item : *list) {
            text.append(std::exchange(margin, indent), ' ') += "- ";
            Append(text, item, indent + 2);
        }
        return;
    }
    for (const auto& [key, item] : value.As<Value::Map>()) {
        text.append(std::exchange(margin, indent), ' ') += detail::KeyText(key) + ':';
        text += FitsOnALine(item) ? " " : '\n' + std::string(indent + 2, ' ');
        Append(text, item, indent + 2);
    }
}

}  // namespace

std::string ToYaml(const Value& document) {
    std::string text;
    Append(text, document, 0);
    return text;
}

}  // namespace tickwork::state
