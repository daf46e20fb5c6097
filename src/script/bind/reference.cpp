// The chapter of the reference for what scripts have built in.

#include <algorithm>

#include <fmt/format.h>

#include "script/bind/built_ins.h"
#include "tickwork/script/script.h"

namespace tickwork {
namespace script {
namespace {

/// The members of one type, a row for each name.
class MemberTable {
public:
    explicit MemberTable(std::string_view type) : type_(type) {}

    void AddVariable(const std::string& name, const std::string& declaration, bool is_writable) {
        Row& row = RowOf(name);
        if (row.forms.empty()) row.forms.push_back(declaration);
        row.is_variable = true;
        row.is_writable = row.is_writable || is_writable;
    }

    void AddFunction(const Function& function, const std::string& prefix = "") {
        const std::string name = function.name.substr(function.is_property ? std::string_view("get_").size() : 0);
        // The article's own sentence covers operators, and the lifecycle covers callbacks.
        if (name.starts_with("op") || (name.starts_with("On") && function.owner != nullptr)) return;
        if (function.is_property) {
            const bool sets = function.name.starts_with("set_");
            return AddVariable(name, (sets ? function.parameters[0].type : function.result)->Spelling() + " " + name,
                               sets);
        }
        std::string form = function.Declaration({.with_owner = false, .with_names = true});
        form.insert(form.find(name + "("), prefix);
        RowOf(name).forms.push_back(std::move(form));
    }

    [[nodiscard]] std::string Markdown() const {
        // Only the mixes of whole and real arguments come to more, and the last of those takes any number.
        constexpr std::size_t kMostForms = 3;
        std::string text = "\n| Member | Meaning |\n|---|---|\n";
        for (const Row& row : rows_) {
            const auto first = row.forms.size() > kMostForms ? row.forms.end() - 1 : row.forms.begin();
            text += fmt::format("| `{}` | {}{} |\n", fmt::join(first, row.forms.end(), "`<br>`"),
                                ExplanationOf(type_, row.name),
                                row.is_variable && !row.is_writable ? " It is read only." : "");
        }
        return text;
    }

private:
    struct Row {
        std::string name;
        std::vector<std::string> forms;
        bool is_variable = false;
        bool is_writable = false;
    };

    Row& RowOf(const std::string& name) {
        const auto found = std::ranges::find(rows_, name, &Row::name);
        return found != rows_.end() ? *found : rows_.emplace_back(Row{name});
    }

    std::string_view type_;
    std::vector<Row> rows_;
};

/// Of the globals if `type` is null.
void AddConstants(MemberTable& table, const BuiltIns& built_ins, const DataType* type) {
    for (const auto& [constant, name, owner] : built_ins.listing.variables) {
        if (owner != type || constant->kind == TypeKind::Singleton) continue;
        table.AddVariable(
            name, fmt::format("const {} {}{}", constant->Spelling(), type != nullptr ? type->name + "::" : "", name),
            true);
    }
}

std::string ArticleOn(const DataType& type, const BuiltIns& built_ins) {
    const std::string name = type.kind == TypeKind::Array ? "array" : type.name;
    if (ExplanationOf(name, "").empty()) return "";
    MemberTable table(name);
    for (const Member& member : type.members) {
        if (member.visibility != Visibility::Hidden)
            table.AddVariable(member.name, member.type->Spelling() + " " + member.name, !member.is_const);
    }
    for (const Function* method : type.methods) table.AddFunction(*method);
    for (const Function* function : type.statics) table.AddFunction(*function, name + "::");
    AddConstants(table, built_ins, &type);
    const auto global = std::ranges::find(built_ins.listing.variables, &type, &Api::Listing::Variable::type);
    return fmt::format("\n### {}\n\n{}\n{}", type.kind == TypeKind::Singleton ? global->name : name,
                       ExplanationOf(name, ""), table.Markdown());
}

}  // namespace
}  // namespace script

std::string ScriptReference(const Project& project) {
    const script::BuiltIns built_ins(project.data().types);
    std::string text =
        "\n## The world and the library\n\nEvery script has these. All of it gives the same bits on every machine.\n";
    for (auto type = built_ins.types.rbegin(); type != built_ins.types.rend(); ++type)
        text += script::ArticleOn(**type, built_ins);
    script::MemberTable globals("");
    AddConstants(globals, built_ins, nullptr);
    for (const script::Function* function : built_ins.listing.functions) globals.AddFunction(*function);
    return text + "\n### Functions\n" + globals.Markdown();
}

}  // namespace tickwork
