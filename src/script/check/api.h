#pragma once

#include <string_view>

#include "script/model/program.h"

namespace tickwork::script {

namespace check {
class Declarations;
}

/// How the library and the bindings declare what is built in. A game's own names hide these. Each call throws Error if
/// the declaration is not valid or its name is taken.
class Api {
public:
    explicit Api(check::Declarations& declarations) : declarations_(declarations) {}

    [[nodiscard]] Program& program() const;
    /// By its spelling, such as `array<vec3>@`, among built-in types.
    const DataType& TypeNamed(std::string_view spelling);

    /// The caller gives it its members or enumerators, and for a Proxy its `base` and `ancestors`. Scripts may derive
    /// from a Class unless it is final, and override those of its methods that are not.
    DataType& AddType(TypeKind kind, std::string_view name);
    /// `void Callback()`. With an `owner` it is written `T::Callback`.
    DataType& AddFuncdef(std::string_view declaration, const DataType* owner = nullptr);
    /// A global variable that is the one object of a Singleton type.
    void AddSingleton(const DataType& type, std::string_view name);
    /// A constant with these scalars, none of them a Ref. With an `owner` it is written `T::name`.
    void AddConstant(const DataType& type, std::string_view name, std::vector<Slot> scalars,
                     const DataType* owner = nullptr);

    // Each takes a declaration as a script would write it, and the caller sets its `native` or `intrinsic`. With an
    // owner, `This` names that type, and for an array `T` names its items'.
    Function& AddFunction(std::string_view declaration);
    Function& AddMethod(const DataType& owner, std::string_view declaration);
    /// It is called as `T::Name`. The owner may be a script's class.
    Function& AddStatic(const DataType& owner, std::string_view declaration);
    /// `(float x, float y)`, perhaps followed by `explicit`. It returns the value, and one without parameters becomes
    /// the type's `special.make`.
    Function& AddConstructor(const DataType& owner, std::string_view parameters);

    /// `declare` is called once for each array type, when a script first uses a method or constructor of it.
    void OnArray(std::function<void(Api& api, const DataType& array)> declare);

    /// `array<element>`, as if a script had used a method of it.
    const DataType& ArrayWithMethods(const DataType& element);

    /// All that has been declared so far, in order, for `as.predefined`.
    struct Listing {
        std::vector<const DataType*> types;
        std::vector<const Function*> functions;  ///< The global ones.
        struct Variable {
            const DataType* type;
            std::string name;
            const DataType* owner;
        };
        std::vector<Variable> variables;  ///< Singletons and constants.
    };
    [[nodiscard]] const Listing& listing() const;

private:
    check::Declarations& declarations_;
};

}  // namespace tickwork::script
