#include "content/schema.h"

#include <nlohmann/json.hpp>

#include "content/settings.h"

namespace tickwork::content {
namespace {

using Json = nlohmann::json;

Json Typed(const char* type) { return {{"type", type}}; }
Json OrNull(const char* type) { return {{"type", Json::array({type, "null"})}}; }
Json Pointer(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }
Json AnyOf(Json first, Json second) { return {{"anyOf", Json::array({std::move(first), std::move(second)})}}; }
Json OneName(const std::vector<std::string>& names) { return names.empty() ? Typed("string") : Json{{"enum", names}}; }
/// YAML reads `name: 7` as a number, and the loader as text.
Json Text() { return {{"type", Json::array({"string", "number", "boolean", "null"})}}; }

Json ListOf(Json item) {
    Json schema = OrNull("array");
    schema["items"] = std::move(item);
    return schema;
}

Json Object(Json properties, Json others = false) {
    Json schema = OrNull("object");
    schema["properties"] = std::move(properties);
    schema["additionalProperties"] = std::move(others);
    return schema;
}

Json Names() { return AnyOf(ListOf(Text()), Text()); }

Json Number(const char* type, const std::optional<Range>& range) {
    Json schema = Typed(type);
    if (range) schema.update({{"minimum", range->low}, {"maximum", range->high}});
    return schema;
}

Json Vector(int most, const std::optional<Range>& range = {}) {
    return {{"type", "array"}, {"items", Number("number", range)}, {"minItems", 3}, {"maxItems", most}};
}

Json Described(Json schema, const std::string& description) {
    if (!description.empty()) schema["description"] = description;
    return schema;
}

class SchemaWriter {
public:
    explicit SchemaWriter(const Project& project) : project_(project) {}

    std::string Scene() {
        DefineEntity();
        return Finish(Object({{"entities", ListOf(Pointer("entity"))}}));
    }

    std::string Prefab() {
        DefineEntity();
        return Finish({{"allOf", Json::array({Pointer("entity")})}});
    }

    std::string Data(const Type& type) { return Finish(Object(Json::object(), Of(type, {}))); }

    std::string Settings() {
        TypeTable table;
        Json settings = FieldsOf(DescribeSettings(table));
        settings["scene"].update(OneName(project_.Scenes()));
        settings["input"] =
            Object(Json::object(), AnyOf(Names(), Object({{"positive", Names()}, {"negative", Names()}})));
        settings["split_keyboard"] = settings["input"];
        std::vector<std::string> types;
        for (const auto& [name, type] : project_.data().types_by_name) types.push_back(name);
        settings["bindings"] = Object(Json::object(), OneName(types));
        settings["bindings"]["propertyNames"] = OneName(types);
        for (const auto& section : project_.data().types.settings_types())
            settings[section.key] = Of(*section.type, {});
        return Finish(Object(std::move(settings)));
    }

private:
    std::string Finish(Json schema) {
        schema["$schema"] = "http://json-schema.org/draft-07/schema#";
        schema["definitions"] = std::move(definitions_);
        return schema.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    }

    /// False for what a file cannot set.
    Json Of(const Type& type, const std::optional<Range>& range) {
        if (!type.data_class.empty()) return AnyOf(OneName(project_.RowIds(type.data_class)), Typed("null"));
        switch (type.kind) {
            case Kind::Bool:
                return Typed("boolean");
            case Kind::Int:
            case Kind::UInt:
                return Number("integer", range);
            case Kind::Float:
                return Number("number", range);
            case Kind::String:
            case Kind::Entity:
                return Text();
            case Kind::Reference:
                return AnyOf(Text(), Object({{"entity", Text()}, {"key", Text()}}));
            case Kind::Vec3:
                return Vector(3, range);
            case Kind::Quat:
                return Vector(4);
            case Kind::Enum: {
                std::vector<std::string> names;
                names.reserve(type.enumerators.size());
                for (const Enumerator& enumerator : type.enumerators) names.push_back(enumerator.name);
                return OneName(names);
            }
            case Kind::Time:
                return AnyOf(Number("number", range), Object({{"units", Typed("integer")}}));
            case Kind::Array: {
                Json list = ListOf(Of(*type.element, range));
                if (type.fixed_length != 0)
                    list.update({{"type", "array"}, {"minItems", type.fixed_length}, {"maxItems", type.fixed_length}});
                return list;
            }
            case Kind::Optional:
                return AnyOf(Of(*type.element, range), Typed("null"));
            case Kind::Map:
                return Object(Json::object(), Of(*type.element, range));
            case Kind::Adapted:
                return Of(*type.element, range);
            case Kind::Struct: {
                const std::string name = "struct." + type.name;  // Defined apart, since it may hold an array of itself.
                if (definitions_.emplace(name, true).second) definitions_[name] = Object(FieldsOf(type));
                return Pointer(name);
            }
            case Kind::Any:
                return Json::object();
            default:
                return false;
        }
    }

    Json FieldsOf(const Type& type) {
        Json fields = Json::object();
        for (const Field& field : type.fields) {
            if (field.access != Access::Public) continue;
            const Json schema = Of(*field.type, field.attributes.range);
            if (!schema.is_object()) continue;
            fields[field.name] = Described(schema, field.attributes.description);
            for (const std::string& former : field.attributes.renamed_from) {
                fields[former] = Described(schema, "Renamed to " + field.name);
            }
        }
        return fields;
    }

    /// A component is checked as the type that it names, or else as its key. Any other key overrides an inherited
    /// component, whose type a schema cannot know.
    void DefineEntity() {
        std::vector<std::string> names;
        Json by_key = Json::object();
        Json by_type = Json::array();
        for (const auto& [name, type] : project_.data().types_by_name) {
            if (type->role != detail::Role::Component) continue;
            Json fields = FieldsOf(*project_.data().links[type->id].built_as);
            fields.update({{"type", Pointer("type")}, {"enabled", Typed("boolean")}});
            const Json body = Pointer("component." + name);
            definitions_["component." + name] = Described(Object(std::move(fields)), type->attributes.description);
            std::vector<std::string> spellings = type->attributes.renamed_from;
            spellings.push_back(name);
            for (const std::string& spelling : spellings) {
                names.push_back(spelling);
                by_key[spelling] =
                    Described({{"if", Pointer("has_type")}, {"then", Pointer("component")}, {"else", body}},
                              type->attributes.description);
            }
            Json named = Object({{"type", OneName(spellings)}}, true);
            named.update({{"type", "object"}, {"required", Json::array({"type"})}});
            by_type.push_back({{"if", std::move(named)}, {"then", body}});
        }
        definitions_["type"] = OneName(names);
        definitions_["has_type"] = {{"type", "object"}, {"required", Json::array({"type"})}};
        definitions_["component"] = Object({{"type", Pointer("type")}, {"enabled", Typed("boolean")}}, true);
        if (!by_type.empty()) definitions_["component"]["allOf"] = std::move(by_type);
        definitions_["entity"] = Object({
            {"name", Described(Text(), "By default the last part of the prefab's id")},
            {"prefab", Described(OneName(project_.Prefabs()), "The prefab to build on")},
            {"position", Described(Vector(3), "Metres from the parent")},
            {"rotation", Described(Vector(4), "Degrees about X, Y and Z, or a quaternion")},
            {"scale", AnyOf(Vector(3), Typed("number"))},
            {"active", Typed("boolean")},
            {"id", {{"type", "integer"}, {"minimum", 0}}},
            {"tags", Names()},
            {"class",
             Described(AnyOf(Pointer("component"), Pointer("type")), "The component that stands for the entity")},
            {"components", Object(std::move(by_key), Pointer("component"))},
            {"remove", Described(Names(), "The keys of inherited components to drop")},
            {"children", ListOf(Pointer("entity"))},
        });
    }

    const Project& project_;
    Json definitions_ = Json::object();
};

}  // namespace

Schemas MakeSchemas(const Project& project) {
    Schemas schemas{SchemaWriter(project).Scene(), SchemaWriter(project).Prefab(), SchemaWriter(project).Settings()};
    for (const auto& [name, table] : project.data().tables) {
        if (!table.declared.abstract) schemas.data[name] = SchemaWriter(project).Data(*table.declared.type);
    }
    return schemas;
}

}  // namespace tickwork::content
