#pragma once

// What the files under data/ say. `content` reads them, and a scripting language makes its own objects of the rows.

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tickwork/world/registry.h"

namespace tickwork::detail {

struct TableRow {
    std::string id;
    std::size_t number = 0;              ///< Among all the project's rows, from 0.
    Value fields;                        ///< A map of those that the file sets, in the form that Write takes.
    std::shared_ptr<const void> object;  ///< Of a C++ struct.
};

/// The rows of one class.
struct DataTable {
    /// Null if there is none.
    [[nodiscard]] const TableRow* Find(std::string_view id) const;
    /// Throws Error if there is none.
    [[nodiscard]] const TableRow& Require(std::string_view id) const;
    /// What to say of an id that it lacks, with the nearest that it has.
    [[nodiscard]] std::string Missing(std::string_view id) const;

    DataClass declared;
    std::deque<TableRow> own;  ///< In the order of its file.
    // These two have the rows of derived classes too.
    std::vector<const TableRow*> all;  ///< Its own first, and then class by class in order of name.
    std::map<std::string_view, const TableRow*> by_id;
};

/// By the name of the class.
using DataTables = std::map<std::string, DataTable, std::less<>>;

/// `data/Foes/Stats.yaml` for `Foes::Stats`.
[[nodiscard]] std::string DataFileOf(std::string_view data_class);

/// Throws Error if the value, which is in the form that Write takes, names a row that is not there.
void RequireRows(const DataTables& tables, const Type& type, const Value& value);

}  // namespace tickwork::detail
