#pragma once

// Rows of data, which the files under a project's data/ fill. They belong to the Project and never change.

#include <string>

#include "tickwork/reflect/describe.h"

namespace tickwork {

/// The base of a struct that is given to Registry::Data.
struct DataRow {
    std::string id;  ///< The row's key in its file.
};

/// A field that stands for a row of T. Files, saves and scripts have it as the row's id, so it outlasts a patch to the
/// row and a hot reload. Project::Row gives the row.
template <class T>
struct DataRef {
    std::string id;  ///< "" for none.

    explicit operator bool() const { return !id.empty(); }
    bool operator==(const DataRef&) const = default;
};

template <class T>
struct detail::Generic<DataRef<T>> {
    static_assert(std::is_standard_layout_v<DataRef<T>>, "the runtime takes it for the string that it holds");

    static Type Make(TypeTable& table) {
        static_assert(std::is_base_of_v<DataRow, T>, "a DataRef is to a struct that Registry::Data describes");
        const Type& text = table.Of<std::string>();
        Type type = CopyableType<DataRef<T>>(Kind::String, "DataRef<" + table.Of<T>().name + ">");
        type.data_class = table.Of<T>().name;
        type.native.read = text.native.read;
        type.native.write = text.native.write;
        return type;
    }
};

}  // namespace tickwork
