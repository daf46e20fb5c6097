#include "base/fail.h"
#include "script/library/binder.h"
#include "script/library/library.h"
#include "script/library/variant.h"
#include "script/model/power.h"

namespace tickwork::script {
namespace {

const DataType& TypeWithId(Machine& machine, std::uint32_t id) { return machine.program().types[id]; }

class SupportDeclarer {
public:
    explicit SupportDeclarer(Program& program) : program_(program) {}

    template <class Lambda>
    const Function* operator()(const char* name, bool is_leaf, const DataType* result,
                               std::initializer_list<const DataType*> parameters, Lambda /*lambda*/) {
        Function& function = program_.AddFunction({{name}});
        function.result = result;
        for (const DataType* type : parameters) function.parameters.push_back({"", type});
        function.is_generated = true;
        function.is_leaf = is_leaf;
        return &binding::Attach<false>(function, &Lambda::operator());
    }

private:
    Program& program_;
};

constexpr bool kIsLeaf = true;

void DeclareObjectSupport(Program& program) {
    SupportDeclarer declare(program);
    SupportFunctions& support = program.support;
    const CoreTypes& core = program.core;
    const DataType* ref = core.null;
    const DataType* id = core.uint32;
    support.new_object = declare("<new>", kIsLeaf, ref, {id}, [](Machine& machine, std::uint32_t type) {
        return NewBlank(machine, TypeWithId(machine, type));
    });
    support.new_box = declare("<new box>", kIsLeaf, ref, {id}, [](Machine& machine, std::uint32_t type) {
        return NewBox(machine, TypeWithId(machine, type));
    });
    support.new_array = declare("<new array>", kIsLeaf, ref, {id, core.uint32},
                                [](Machine& machine, std::uint32_t type, std::uint32_t length) {
                                    Array array(machine, NewBlank(machine, TypeWithId(machine, type)));
                                    array.InsertBlank(0, length);
                                    return array;
                                });
    support.reserve =
        declare("<reserve>", !kIsLeaf, core.void_type, {ref}, [](Array array) { array.Reserve(array.size() + 1); });
    support.remove_last = declare("<remove last>", !kIsLeaf, core.void_type, {ref}, [](Array array) {
        if (array.size() == 0) Fail("the array is empty");
        array.Remove(array.size() - 1, 1);
    });
    support.copy = declare("<copy>", !kIsLeaf, ref, {ref}, [](Machine& machine, Offset object) {
        Slot copy = object;
        CopyValue(machine, machine.heap().TypeOf(object), &copy);
        return FromSlot<Offset>(copy);
    });
    support.assign =
        declare("<assign>", !kIsLeaf, core.void_type, {ref, ref}, [](Machine& machine, Offset to, Offset from) {
            const DataType& type = machine.heap().TypeOf(to);
            const DataType& given = machine.heap().TypeOf(from);
            if (!given.IsA(type))
                Fail("an object of type '{}' cannot be assigned to one of type '{}'", given.Spelling(),
                     type.Spelling());
            AssignObject(machine, type, to, from);
        });
    support.proxy_is_a = declare("<is a>", kIsLeaf, core.boolean, {core.int64, core.int32, id},
                                 [](Machine& machine, Slot entity, std::uint32_t key, std::uint32_t type) {
                                     const std::array<Slot, 2> proxy{entity, key};
                                     return (entity != 0 || key != 0) &&
                                            HostOf(machine).ProxyIsA(proxy.data(), TypeWithId(machine, type));
                                 });
}

void DeclareVariantSupport(Program& program) {
    SupportDeclarer declare(program);
    SupportFunctions& support = program.support;
    const CoreTypes& core = program.core;
    const DataType* variant = core.variant;
    const auto read = [](Machine& machine, Variant value, std::uint32_t type) {
        return Read(machine, value, TypeWithId(machine, type));
    };
    support.read_variant = declare("<read>", !kIsLeaf, variant, {variant, core.uint32}, read);
    support.read_leaf_variant = declare("<read leaf>", kIsLeaf, variant, {variant, core.uint32}, read);
    support.cast_variant = declare("<cast>", !kIsLeaf, variant, {variant, core.uint32},
                                   [](Machine& machine, Variant value, std::uint32_t type) {
                                       const DataType& handle = TypeWithId(machine, type);
                                       const std::optional<Variant> cast = TryRead(machine, value, handle);
                                       return cast ? *cast : DefaultOf(machine, handle);
                                   });
    support.copy_variant = declare("<copy variant>", !kIsLeaf, variant, {variant},
                                   [](Machine& machine, Variant value) { return Clone(machine, value); });
    support.is_null_variant = declare("<is null>", kIsLeaf, core.boolean, {variant},
                                      [](Machine& machine, Variant value) { return IsNull(machine, value); });
    support.calculate =
        declare("<calculate>", kIsLeaf, variant, {variant, core.uint8, variant},
                [](Machine& machine, Variant a, char symbol, Variant b) { return Calculate(machine, a, symbol, b); });
}

}  // namespace

void DeclareSupport(Program& program) {
    DeclareObjectSupport(program);
    DeclareVariantSupport(program);
    SupportDeclarer declare(program);
    const CoreTypes& core = program.core;
    program.support.fraction_power = declare("<pow>", kIsLeaf, core.float64, {core.float64, core.float64},
                                             [](double base, double exponent) { return Pow(base, exponent); });
    program.support.power = declare("<power>", kIsLeaf, core.int64, {core.int64, core.int64, core.uint32},
                                    [](Machine& machine, Slot base, Slot exponent, std::uint32_t type) {
                                        const std::optional<Slot> power =
                                            Power(TypeWithId(machine, type), base, exponent);
                                        if (!power) Fail("overflow in `**`");
                                        return *power;
                                    });
}

}  // namespace tickwork::script
