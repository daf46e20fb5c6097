// Data, `T::Get`, `T::Has` and `T::All`.

#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/marshal.h"
#include "script/bind/scalars.h"

namespace tickwork::script {
namespace {

/// Each of these functions has the name of its class as its data.
const detail::DataTable& TableFor(const Vm& vm, const Function& function) {
    return vm.world().project().data().tables.at(std::any_cast<const std::string&>(function.data));
}

/// A handle to a script's row, or a copy of a C++ one.
void WriteRow(Vm& vm, const DataType& type, const detail::TableRow& row, Slot* result) {
    if (type.is_data) {
        *result = vm.rows.ObjectOf(row);
    } else {
        ToScript(vm, *type.described, row.object.get(), type, result);
    }
}

void GetRow(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    WriteRow(vm, *function.owner, TableFor(vm, function).Require(Codec<std::string_view>::Read(machine, slots)), slots);
}

void HasRow(Machine& machine, const Function& function, Slot* slots) {
    *slots = ToSlot(TableFor(Vm::Of(machine), function).Find(Codec<std::string_view>::Read(machine, slots)) != nullptr);
}

void ListAllRows(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const std::vector<const detail::TableRow*>& rows = TableFor(vm, function).all;
    Array array(machine, NewBlank(machine, *function.result->element));
    array.InsertBlank(0, rows.size());
    Scalars item(array.element());
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        WriteRow(vm, *function.owner, *rows[i], item.data());
        machine.heap().StoreValue(array.element(), array.At(i), item.data());
    }
    *slots = array.object();
}

void DeclareRowFinders(Api& api, const DataType& type) {
    const auto add = [&](const std::string& declaration, NativeFunction native) {
        Function& finder = api.AddStatic(type, declaration);
        finder.native = native;
        finder.data = type.QualifiedName();
        finder.is_leaf = true;
    };
    const std::string row = type.is_data ? "const This@" : "This";
    add(row + " Get(const string &in id)", GetRow);
    add("bool Has(const string &in id)", HasRow);
    add("array<" + row + ">@ All()", ListAllRows);
}

}  // namespace

bool GetsRow(const Function& function) { return function.native == GetRow; }

bool ReadsRows(const Function& function) { return GetsRow(function) || function.native == ListAllRows; }

void DeclareData(Api& api, const Bindings& bindings, const Registry& types) {
    DataType& base = api.AddType(TypeKind::Class, "Data");
    base.is_abstract = base.is_data = true;
    Program::AddMember(base, {{"id"}, api.program().core.string, &base, 0, Visibility::Public, true});
    assert(base.members[0].offset == kRowId);
    for (const detail::DataClass& data : types.data_classes()) {
        if (data.key != nullptr) DeclareRowFinders(api, *bindings.script_types.at(data.type));
    }
}

void DeclareDataClasses(Api& api, Bindings& bindings) {
    for (const DataType* type : bindings.program.classes) {
        if (type->is_data) DeclareRowFinders(api, *bindings.data_classes.emplace_back(type));
    }
}

}  // namespace tickwork::script
