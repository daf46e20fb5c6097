// Compiling the scripts, and putting the compiler's messages in the project's terms.

#include <algorithm>

#include "base/fail.h"
#include "script/advice.h"
#include "script/api.h"
#include "script/vm_state.h"

namespace tickwork::script {
namespace {

constexpr std::size_t kLongestTypeName = 1000;

}  // namespace

void Vm::Hear(const asSMessageInfo* message, void* vm) {
    Vm& self = *static_cast<Vm*>(vm);
    std::string text = Tidy(message->message);
    if (message->type == asMSGTYPE_INFORMATION) {
        if (!self.messages_.empty() && !text.starts_with("Compiling ")) self.messages_.back().notes.push_back(text);
        return;
    }
    const Outline& outline = self.program_.outline;
    Diagnostic diagnostic =
        outline.At(outline.Unshift({message->section, message->row, message->col}), std::move(text));
    if (message->type == asMSGTYPE_WARNING) diagnostic.severity = Severity::Warning;
    Advise(diagnostic, outline, *self.engine_);
    self.messages_.push_back(std::move(diagnostic));
}

bool Vm::Compile(std::vector<Diagnostic>& diagnostics) {
    module_ = engine_->GetModule("game", asGM_ALWAYS_CREATE);
    const auto add = [&](std::string_view file, const std::string& code, int line_offset) {
        module_->AddScriptSection(std::string(file).c_str(), code.data(), code.size(), line_offset);
    };
    add(kPreludeFile, BaseClasses(project_.types) + ClassFunctions(program_.outline), 0);
    for (const auto& [file, source] : program_.outline.sources) {
        add(file, fmt::format("namespace {} {{\n{}\n}}", kGameNamespace, source.Code()), -1);
    }
    const bool built = module_->Build() >= 0;

    // A mistake in a class shows again in what is generated for it.
    const auto is_error = [](const Diagnostic& message) { return message.severity == Severity::Error; };
    const auto is_generated = [](const Diagnostic& message) { return message.place.file == kPreludeFile; };
    if (std::ranges::any_of(messages_,
                            [&](const auto& message) { return is_error(message) && !is_generated(message); })) {
        std::erase_if(messages_, is_generated);
    }
    const bool clean = std::ranges::none_of(messages_, is_error);
    diagnostics.insert(diagnostics.end(), messages_.begin(), messages_.end());
    messages_.clear();
    if (!built) return false;

    int offset = 0;
    module_->GetTypeInfoByName(kCommonBase)->GetProperty(0, nullptr, nullptr, nullptr, nullptr, &offset);
    state_->owner_offset = static_cast<std::size_t>(offset);
    return clean;
}

int Vm::Registered(int result, std::string_view what) {
    if (result >= 0) return result;
    Fail("scripts cannot be given '{}': {}", what, messages_.empty() ? "it is not valid" : messages_.front().message);
}

const Shape& Vm::ShapeNamed(const std::string& declaration) {
    if (const auto known = shapes_by_name_.find(declaration); known != shapes_by_name_.end()) return *known->second;
    const int id = declaration.size() > kLongestTypeName ? -1 : module_->GetTypeIdByDecl(declaration.c_str());
    messages_.clear();
    if (id <= 0) Fail("there is no type {}", Tidy(declaration.substr(0, kLongestTypeName)));
    return *(shapes_by_name_[declaration] = &ShapeOf(id));
}

const Shape& Vm::ShapeOf(const ClassDeclaration& declared) {
    return *ShapeNamed(fmt::format("{}::{}@", kGameNamespace, declared.name)).element;
}

std::string Tidy(std::string text) {
    const std::string prefix = fmt::format("{}::", kGameNamespace);
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
        if (at == 0 || std::string_view(" '<($,").find(text[at - 1]) != std::string_view::npos) {
            text.erase(at, prefix.size());
        } else {
            at += prefix.size();
        }
    }
    return text;
}

}  // namespace tickwork::script
