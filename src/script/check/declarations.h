#pragma once

// The first half of checking: it gives the program its types and signatures, and knows what each global name means.

#include <functional>
#include <set>
#include <unordered_map>

#include "script/check/api.h"
#include "script/check/scope.h"
#include "script/syntax/reporter.h"

namespace tickwork::script::check {

/// What a type was written as.
struct Typed {
    const DataType* type = nullptr;
    bool is_const = false;
};

/// A function whose body is still to be checked.
struct Definition {
    const Function* function = nullptr;
    const syntax::Routine* syntax = nullptr;  ///< Null for the constructor of a class that declares none.
};

/// What only the checker needs to know of a script's class.
struct ClassInfo {
    enum class State : std::uint8_t { Named, Declaring, Declared };

    const syntax::Class* syntax = nullptr;
    State state = State::Named;
    int depth = 0;             ///< How many classes it derives from.
    bool has_mistake = false;  ///< In itself or a base, so that it may have members that are not known.
    /// Its own and its mixins', which are the last of its members.
    std::vector<const syntax::Variable*> fields;
};

class Declarations {
public:
    using MeantOverride = std::function<std::string(std::string_view method)>;

    Declarations(Program& into, syntax::Tree& parsed, Tree& checked, Reporter& errors);

    /// All that the syntax tree declares.
    void DeclareScripts(MeantOverride meant_override);

    // lookup.cpp

    /// The scopes that may hold the name, nearest first.
    std::vector<const Scope*> ScopesFor(const syntax::Name& name, Context context);
    /// The nearest entry that is a type or a mixin; or null.
    const Entry* FindType(const syntax::Name& name, Context context);
    /// A mistake is reported, and gives the Error type.
    Typed Resolve(const syntax::TypeName& type, Context context);
    /// The same for what is held or copied, as a variable is.
    Typed ResolveStored(const syntax::TypeName& type, Context context);
    /// The type, if there can be a variable of it.
    const DataType& RequireStorable(const DataType& type, Position position);
    Scope& ScopeOf(const DataType& type);
    [[nodiscard]] Context ContextOf(const Symbol& symbol, const DataType* owner);
    /// `; did you mean 'X'?` or nothing, among `names` and those that a name could mean there.
    std::string Suggestion(const syntax::Name& name, Context context, std::vector<std::string_view> names = {});
    [[nodiscard]] std::string Suggestion(std::string_view word, std::vector<std::string_view> names) const;
    /// Whether an unknown name may have been declared in what had a mistake.
    [[nodiscard]] bool MayBeSkipped(std::string_view name, const DataType* owner) const;

    // declarations.cpp

    DataType& AddType(TypeKind kind, const Symbol& symbol, Scope& scope);
    DataType& AddFuncdef(const syntax::Routine& routine, Context context);
    /// It is in no scope and no class yet.
    Function& AddFunction(const syntax::Routine& routine, FunctionKind kind, Context context);
    Param ResolveParameter(const syntax::Parameter& parameter, Context context);
    void AddOverload(std::vector<const Function*>& functions, const Function& function);
    void AddToScope(const Function& function, Scope& scope);
    /// The entry for a new type or variable. If the name is taken, that is reported and the entry is in no scope.
    Entry& Claim(const Symbol& symbol, Scope& scope);
    /// Gives an array type its methods, unless it has them.
    void Complete(const DataType& type);
    /// One that the function fits, which is made up if none is declared.
    const DataType& FuncdefFor(const Function& function);

    Program& program;
    syntax::Tree& syntax;
    Tree& tree;
    Reporter& reporter;

    Scope built_in;
    Scope game{&built_in};
    std::deque<Global> globals;  ///< In the order of declaration.
    std::vector<Definition> definitions;
    std::unordered_map<const DataType*, ClassInfo> classes;  ///< Never iterated.
    std::set<std::uint32_t> bases;                           ///< The ids of the classes that others derive from.
    std::unordered_map<std::string, int> lambda_names;       ///< How often each was given. Never iterated.
    std::function<void(Api& api, const DataType& array)> declare_array;
    Api::Listing listing;

private:
    // declarations.cpp
    void CompleteBuiltInEnums();
    void DeclareEnum(const syntax::Enum& declared);
    void DeclareGlobal(const syntax::Variable& declared);
    void SetSignature(DataType& funcdef, const syntax::Routine& routine, Context context);
    void CheckAccessor(const Function& function);
    void ReportConflict(const Symbol& symbol, Position earlier);

    // lookup.cpp
    const DataType& ResolveName(const syntax::TypeName& type, Context context);
    const DataType& ArrayOf(const DataType& element, Position position);

    // classes.cpp
    void FindDataClasses();
    void DeclareClass(DataType& type, int depth);
    std::vector<const syntax::Class*> DeclareBases(DataType& type, int depth);
    void AddBase(DataType& type, const DataType& base, Position position, int depth);
    void DeclareField(DataType& type, const syntax::Variable& field, bool is_from_mixin);
    void DeclareMethod(DataType& type, const syntax::Routine& method, bool is_from_mixin);
    void CheckOverride(const Function& method, const syntax::Routine& declared);
    void CheckRpc(const Function& method);
    void CheckInterfaces(const DataType& type);
    void RefuseEndlessClasses();
    bool HasRoomForMember(std::size_t count, Position position);

    MeantOverride meant_override_;
    std::unordered_map<const DataType*, Scope> array_scopes_;  ///< Never iterated.
    std::set<std::uint32_t> completed_;                        ///< The ids of types.
    std::vector<const DataType*> funcdefs_;
    std::deque<Entry> unnamed_entries_;
    std::size_t members_ = 0;  ///< Of all classes.
};

/// Whether a value of `signature`'s funcdef can be that function.
[[nodiscard]] bool Fits(const Function& function, const Function& signature);
/// Whether it is a script's component, as opposed to a service or a plain class.
[[nodiscard]] bool IsComponent(const DataType& type);

}  // namespace tickwork::script::check
