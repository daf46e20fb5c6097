#include "content/data_files.h"

#include <set>

#include "base/files.h"
#include "base/text.h"
#include "content/values.h"
#include "reflect/typed_values.h"

namespace tickwork::content {
namespace {

using detail::DataTable;

/// Whether it stands for something in a world, as nothing in a row can.
bool IsWorldly(const Type& type) {
    return type.kind == Kind::Entity || type.kind == Kind::Timer || type.kind == Kind::Reference ||
           type.kind == Kind::Opaque;
}

class DataReader {
public:
    DataReader(detail::ProjectData& project, Problems& problems) : project_(project), problems_(problems) {}

    void AddTable(const detail::DataClass& declared) {
        const Type& type = *declared.type;
        if (!project_.tables.try_emplace(type.name, DataTable{declared}).second)
            problems_.Add({fmt::format("the program has a data class named {} already", type.name), declared.place});
        for (const Field& field : type.fields) {
            const Type* worldly = detail::FindWithin(*field.type, IsWorldly);
            if (worldly == nullptr || (declared.base != nullptr && declared.base->FindField(field.name) != nullptr))
                continue;
            problems_.Add(
                {.message = fmt::format("{}.{} cannot be of type '{}', since data is read-only and no part of a world",
                                        type.name, field.name, worldly->name),
                 .place = declared.place,
                 .notes = {"data can have numbers, bools, strings, enums, vec3, quat, dictionaries, handles "
                           "to other data, and plain classes and arrays of those"}});
        }
    }

    void Parse(const std::string& name, bool types_missing) {
        const std::size_t start = name.find('/') + 1;
        std::string data_class;
        for (const std::string_view part : Split(std::string_view(name).substr(start, name.rfind('.') - start), '/'))
            data_class.append(data_class.empty() ? "" : "::").append(part);

        std::unique_ptr<YamlFile> file = YamlFile::Read(project_.files, name, problems_);
        const auto refuse = [&](std::string message) { problems_.Add({std::move(message), {name}}); };
        const auto table = project_.tables.find(data_class);
        if (table == project_.tables.end()) {
            if (types_missing) return;
            const std::string nearest = SuggestKey(data_class, project_.tables);
            refuse(fmt::format("there is no data class '{}' for this file to fill{}", data_class,
                               nearest.empty() ? "; declare one that derives from Data" : nearest));
        } else if (table->second.declared.abstract) {
            refuse(fmt::format("{} is abstract, so only the classes that derive from it have rows", data_class));
        } else if (const auto other = files_.find(data_class); other != files_.end()) {
            refuse(fmt::format("{} fills the same class; keep one of them", other->second->name()));
        } else if (file->root() != nullptr && problems_.Expect(*file->root(), Shape::Map, "this file")) {
            files_[data_class] = std::move(file);
        }
    }

    /// All ids are known before any field is read, since a row can refer to any other.
    void ReadRows() {
        std::vector<std::tuple<const DataTable*, detail::TableRow*, const Node*>> unread;
        for (const auto& [data_class, file] : files_) {
            DataTable& table = project_.tables.at(data_class);
            for (const auto& [key, body] : file->root()->entries) {
                if (!IsFree(table, *key)) continue;
                detail::TableRow& row = table.own.emplace_back(detail::TableRow{std::string(key->text), unread.size()});
                for (DataTable* each = &table; each != nullptr; each = BaseOf(*each)) each->by_id[row.id] = &row;
                unread.emplace_back(&table, &row, body);
            }
        }
        ListRows();
        for (const auto& [table, row, body] : unread) Fill(table->declared, *row, *body);
    }

private:
    DataTable* BaseOf(const DataTable& table) {
        return table.declared.base != nullptr ? &project_.tables.at(table.declared.base->name) : nullptr;
    }

    /// An id names one row among all classes with a common base, since a handle to the base is written as the id alone.
    bool IsFree(DataTable& table, const Node& key) {
        if (key.shape == Shape::Null || key.text.empty()) {
            problems_.Error(key, "a row needs an id, not {}", key.Describe());
            return false;
        }
        DataTable* root = &table;
        while (DataTable* base = BaseOf(*root)) root = base;
        if (root->Find(key.text) == nullptr) return true;
        const auto has_it = [&](const auto& file) {
            return project_.tables.at(file.first).Find(key.text) == root->Find(key.text) &&
                   file.second->root()->Find(key.text) != nullptr;
        };
        const auto other = std::ranges::find_if(files_, has_it);
        assert(other != files_.end());
        problems_.Error(key, "{} has a row '{}' too, and ids must differ among all kinds of {}", other->second->name(),
                        key.text, root->declared.type->name);
        return false;
    }

    void ListRows() {
        const auto append = [](DataTable& to, const DataTable& from) {
            for (const detail::TableRow& row : from.own) to.all.push_back(&row);
        };
        for (auto& [name, table] : project_.tables) append(table, table);
        for (const auto& [name, table] : project_.tables) {
            for (DataTable* base = BaseOf(table); base != nullptr; base = BaseOf(*base)) append(*base, table);
        }
    }

    void Fill(const detail::DataClass& declared, detail::TableRow& row, const Node& body) {
        row.fields = values_.Read(body, {.name = row.id, .type = declared.type}).value_or(Fields());
        if (declared.make == nullptr) return;
        const std::shared_ptr<void> object = declared.make();
        Write(*declared.type, object.get(), Fields{{"id", row.id}});
        Write(*declared.type, object.get(), row.fields);
        row.object = object;
    }

    detail::ProjectData& project_;
    Problems& problems_;
    ValueReader values_{problems_, nullptr, &project_.tables};
    std::map<std::string, std::unique_ptr<YamlFile>> files_;  ///< By class.
};

}  // namespace

void ReadDataFiles(detail::ProjectData& project, Problems& problems, bool types_missing) {
    DataReader reader(project, problems);
    for (const detail::DataClass& declared : project.types.data_classes()) reader.AddTable(declared);
    for (const std::string& name : project.files.List("data", {".yaml", ".yml"})) reader.Parse(name, types_missing);
    reader.ReadRows();
}

}  // namespace tickwork::content
