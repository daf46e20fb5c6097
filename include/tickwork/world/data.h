#pragma once

// Data is a read-only table, such as a list of items, whose rows come from a file under a project's data/. The rows
// belong to the Project and never change. See docs/data.md.

#include <string>

#include "tickwork/reflect/describe.h"

namespace tickwork {

/// The base class of a struct that is registered with Registry::Data. The derived struct adds the table's columns.
struct DataRow {
    std::string id;  ///< The row's key in its file.
};

/// A field that refers to a row of T. Files, saves and scripts see it as the row's id, so it stays valid through a hot
/// reload and a patch that changes the row. Pass it to Project::Row to get the row itself.
template <class T>
struct DataRef {
    std::string id;  ///< The row's id, or "" for none.

    explicit operator bool() const { return !id.empty(); }
    bool operator==(const DataRef&) const = default;
};

template <class T>
struct detail::Generic<DataRef<T>> {
    static_assert(std::is_standard_layout_v<DataRef<T>>, "the runtime takes it for the string that it holds");

    static Type Make(TypeTable& table) {
        static_assert(std::is_base_of_v<DataRow, T>, "a DataRef is to a struct that Registry::Data describes");
        const Type& text = table.Of<std::string>();
        Type type = NativeType<DataRef<T>>(Kind::String, "DataRef<" + table.Of<T>().name + ">");
        type.data_class = table.Of<T>().name;
        type.native.read = text.native.read;
        type.native.write = text.native.write;
        return type;
    }
};

}  // namespace tickwork
