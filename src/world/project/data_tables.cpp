#include "world/project/data_tables.h"

#include "base/fail.h"
#include "base/text.h"
#include "reflect/typed_values.h"
#include "world/project/project_data.h"

namespace tickwork {
namespace detail {
namespace {

const DataTable& NativeTable(const ProjectData& project, TypeKey key) {
    const Type* type = project.types.Find(key);
    const auto table = type != nullptr ? project.tables.find(type->name) : project.tables.end();
    if (table == project.tables.end() || table->second.declared.key != key)
        Fail("this struct was not given to Registry::Data before the project was loaded");
    return table->second;
}

}  // namespace

const TableRow* DataTable::Find(std::string_view id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? nullptr : found->second;
}

const TableRow& DataTable::Require(std::string_view id) const {
    const TableRow* row = Find(id);
    if (row == nullptr) throw Error(Missing(id));
    return *row;
}

std::string DataTable::Missing(std::string_view id) const {
    return fmt::format("there is no {} '{}'{}", declared.type->name, id, SuggestKey(id, by_id));
}

std::string DataFileOf(std::string_view data_class) {
    std::string path = "data";
    for (const std::string_view part : Split(data_class, ':')) {
        if (!part.empty()) path.append("/").append(part);
    }
    return path + ".yaml";
}

void RequireRows(const DataTables& tables, const Type& type, const Value& value) {
    ForEachTypedLeaf(type, value, [&](const Type& leaf_type, const Value& leaf) {
        if (!leaf_type.data_class.empty() && !leaf.As<std::string>().empty())
            static_cast<void>(tables.at(leaf_type.data_class).Require(leaf.As<std::string>()));
    });
}

}  // namespace detail

const void* Project::NativeRow(detail::TypeKey type, std::string_view id, bool required) const {
    const detail::DataTable& table = detail::NativeTable(*data_, type);
    const detail::TableRow* row = required ? &table.Require(id) : table.Find(id);
    return row != nullptr ? row->object.get() : nullptr;
}

std::vector<const void*> Project::NativeRows(detail::TypeKey type) const {
    std::vector<const void*> rows;
    for (const detail::TableRow* row : detail::NativeTable(*data_, type).all) rows.push_back(row->object.get());
    return rows;
}

std::vector<std::string> Project::RowIds(std::string_view data_class) const {
    const auto table = data_->tables.find(data_class);
    if (table == data_->tables.end())
        Fail("there is no data class '{}'{}", data_class, SuggestKey(data_class, data_->tables));
    std::vector<std::string> ids;
    for (const detail::TableRow* row : table->second.all) ids.push_back(row->id);
    return ids;
}

}  // namespace tickwork
