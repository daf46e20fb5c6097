#include "content/reference.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>

#include "content/settings.h"
#include "reflect/native_object.h"
#include "world/modules.h"

namespace tickwork::content {
namespace {

/// Text that stays inside one cell of a table.
std::string TableCell(std::string_view text) {
    std::string cell;
    for (const char letter : text) cell += letter == '|' ? "\\|" : std::string(1, letter == '\n' ? ' ' : letter);
    return cell;
}

std::string TableRow(const std::string& member, std::string_view initially, const Attributes& attributes,
                     bool read_only) {
    std::vector<std::string> meaning;
    if (!attributes.description.empty()) meaning.push_back(attributes.description);
    constexpr double kVast = 1e6;  // A bound beyond this only keeps numbers finite.
    if (const std::optional<Range>& range = attributes.range; range && range->low > -kVast) {
        meaning.push_back(range->high < kVast ? fmt::format("From {} to {}", range->low, range->high)
                                              : fmt::format("At least {}", range->low));
    }
    if (read_only) meaning.emplace_back("Read only");
    for (std::string& sentence : meaning) sentence.resize(sentence.find_last_not_of('.') + 1);
    return fmt::format("| `{}` | {} | {} |\n", TableCell(member), TableCell(initially),
                       TableCell(fmt::format("{}", fmt::join(meaning, ". "))));
}

/// The fields of a new object. Null for a script's class, whose constructor needs a world.
Value DefaultsOf(const Type& type) {
    if (type.native.construct == nullptr) return {};
    detail::NativeObject fresh;
    return Read(type, fresh.Make(type));
}

std::string DefaultText(const Field& field, const Value* value) {
    const Type& type = field.type->StandIn();
    const bool is_short = type.kind <= Kind::Time || type.kind == Kind::Enum || type.is_tuple;
    if (value == nullptr || field.access != Access::Public || !is_short) return "";
    if (const auto* text = value->If<std::string>()) return text->empty() ? "" : fmt::format("`{}`", *text);
    return fmt::format("`{}`", value->ToString());
}

std::string Signature(const Method& method) {
    std::vector<std::string> parameters;
    parameters.reserve(method.parameters.size());
    for (const auto& [name, type] : method.parameters)
        parameters.push_back(type->name + (name.empty() ? "" : " " + name));
    return fmt::format("{} {}({})", method.result != nullptr ? method.result->name : "void", method.name,
                       fmt::join(parameters, ", "));
}

std::string MemberRows(const Type& type) {
    const Value defaults = DefaultsOf(type);
    std::string rows;
    for (const Field& field : type.fields) {
        if (field.access == Access::Private) continue;
        rows += TableRow(field.type->name + " " + field.name, DefaultText(field, defaults.Find(field.name)),
                         field.attributes, field.access == Access::ReadOnly);
    }
    for (const Property& property : type.properties) {
        const Field* hidden = type.FindField(property.name);
        if (hidden != nullptr && hidden->access != Access::Private) continue;
        rows += TableRow(property.getter.result->name + " " + property.name, "", property.attributes, !property.setter);
    }
    for (const Method& method : type.methods) rows += TableRow(Signature(method), "", method.attributes, false);
    return rows;
}

std::string Article(const Type& type) {
    std::string text = type.attributes.description.empty() ? "" : "\n" + type.attributes.description + "\n";
    const std::string rows = MemberRows(type);
    return rows.empty() ? text : text + "\n| Member | Default | Meaning |\n|---|---|---|\n" + rows;
}

using Articles = std::map<std::string, std::string>;

std::string Chapter(std::string_view title, std::string_view introduction, const Articles& articles) {
    std::string text;
    for (const auto& [name, article] : articles) text += fmt::format("\n### {}\n{}", name, article);
    return text.empty() ? "" : fmt::format("\n## {}\n\n{}\n{}", title, introduction, text);
}

Articles ClassArticles(const detail::ProjectData& project, bool services) {
    Articles articles;
    for (const auto& [name, type] : project.types_by_name) {
        if ((type->role != detail::Role::Component) == services) articles[name] = Article(*type);
    }
    return articles;
}

Articles GlobalArticles(const Registry& types) {
    Articles articles;
    for (const auto& system : types.system_types()) {
        if (!MemberRows(*system).empty()) articles[system->global] = Article(*system);
    }
    return articles;
}

Articles DataArticles(const Registry& types) {
    Articles articles;
    for (const detail::DataClass& data : types.data_classes()) articles[data.type->name] = Article(*data.type);
    return articles;
}

Articles SettingArticles(const Registry& types) {
    TypeTable table;
    Articles articles{{"At the top level", Article(DescribeSettings(table))}};
    for (const auto& section : types.settings_types()) articles[section.key + ":"] = Article(*section.type);
    return articles;
}

/// The types that only private fields hold. They are described so that they are saved.
std::set<const Type*> InnerTypes(const Registry& types) {
    std::set<const Type*> inner;
    std::set<const Type*> outer;
    const auto note = [](std::set<const Type*>& set, const Type* type) {
        if (type != nullptr) set.insert(&type->Innermost());
    };
    const auto visit = [&](const auto& owners) {
        for (const auto& owner : owners) {
            for (const Field& field : owner->fields) note(field.access == Access::Private ? inner : outer, field.type);
            for (const Property& property : owner->properties) note(outer, property.getter.result);
            for (const Method& method : owner->methods) {
                note(outer, method.result);
                for (const Parameter& parameter : method.parameters) note(outer, parameter.type);
            }
        }
    };
    visit(types.component_types());
    visit(types.system_types());
    visit(types.value_types());
    std::erase_if(inner, [&](const Type* type) { return outer.contains(type); });
    return inner;
}

Articles ValueArticles(const Registry& types) {
    const std::set<const Type*> inner = InnerTypes(types);
    Articles articles;
    for (const auto& type : types.value_types()) {
        if (inner.contains(type.get()) ||
            std::ranges::count(types.data_classes(), type.get(), &detail::DataClass::type) > 0)
            continue;
        const bool is_section = std::ranges::count(types.settings_types(), type.get(), &detail::SettingsType::type) > 0;
        if (type->kind == Kind::Struct && !is_section && !MemberRows(*type).empty())
            articles[type->name] = Article(*type);
        if (type->kind == Kind::Adapted)
            articles[type->name] = fmt::format("\nWritten as `{}`.\n", type->element->name);
        if (type->kind != Kind::Enum) continue;
        std::vector<std::string_view> names;
        names.reserve(type->enumerators.size());
        for (const Enumerator& enumerator : type->enumerators) names.emplace_back(enumerator.name);
        articles[type->name] = fmt::format("\nOne of `{}`.\n", fmt::join(names, "`, `"));
    }
    return articles;
}

}  // namespace

std::string MakeReference(const Project& project) {
    const detail::ProjectData& data = project.data();
    return "# Reference\n\n`tickwork check --reference` writes this page from the descriptions of the types.\n" +
           Chapter("Components",
                   "Files set their fields. Scripts get one with `T::Of(entity)`, and C++ with `Of<T>(entity)`.",
                   ClassArticles(data, false)) +
           Chapter("Services", "Scripts get one with `[Inject]`, and C++ with `.Inject(&T::member)`.",
                   ClassArticles(data, true)) +
           Chapter("Globals", "Scripts have these by name. C++ has the same members on a `world.System<T>()`.",
                   GlobalArticles(data.types)) +
           Chapter("Data", "The files under `data/` give their rows. Scripts get one with `T::Get(id)`.",
                   DataArticles(data.types)) +
           Chapter("Settings", "These go in `tickwork.yaml`.", SettingArticles(data.types)) +
           Chapter("Values", "The types of fields, parameters and results.", ValueArticles(data.types));
}

}  // namespace tickwork::content
