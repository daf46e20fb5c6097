#include "script/state/saved_waits.h"

#include <algorithm>

#include "base/fail.h"
#include "script/check/declarations.h"
#include "script/state/outline_match.h"

namespace tickwork::script {
namespace {

std::vector<const ResumePoint*> WaitsIn(const Outline& outline, std::size_t statement, std::string_view callee) {
    std::vector<const ResumePoint*> points;
    for (const ResumePoint& point : outline.points) {
        if (point.statement == statement && point.callee->name == callee) points.push_back(&point);
    }
    return points;
}

/// The overload that is declared as it was, or else the only one that can wait; or null.
const Function* FindWaitingFunction(const SavedNames& names, const Value& saved) {
    const auto& name = saved["function"].As<std::string>();
    std::vector<const Function*> overloads;
    if (const Value* owner_name = saved.Find("owner")) {
        const DataType* owner = names.FindType(owner_name->As<std::string>());
        if (owner != nullptr && owner->kind == TypeKind::Class) overloads = SavedNames::FindMethods(*owner, name);
        std::erase_if(overloads, [&](const Function* each) { return each->owner != owner; });
    } else {
        overloads = names.FindFunctions(name);
    }
    const auto same = std::ranges::find(overloads, saved["declaration"].As<std::string>(),
                                        [](const Function* each) { return each->Declaration({}); });
    if (same != overloads.end()) return *same;
    return overloads.size() == 1 ? overloads.front() : nullptr;
}

}  // namespace

Value SaveWait(const Program& program, const ResumePoint& point) {
    const Function& function = *point.function;
    Value::Map saved{{"function", SavedName(function)}, {"declaration", function.Declaration({})}};
    if (function.has_receiver()) saved.emplace_back("owner", SavedName(*function.owner));
    if (point.callee == nullptr) return saved;

    const Outline& outline = program.outlines.at(function.id);
    Value::List statements;
    for (const auto [text, waits] : outline.statements) statements.emplace_back((std::uint64_t{waits} << 32U) | text);
    const std::vector<const ResumePoint*> alike = WaitsIn(outline, point.statement, point.callee->name);
    saved.insert(saved.end(), {{"outline", std::move(statements)},
                               {"statement", point.statement},
                               {"callee", point.callee->name},
                               {"nth", std::ranges::find(alike, &point) - alike.begin()}});
    return saved;
}

FoundWait FindWait(const Program& program, const SavedNames& names, const Value& saved) {
    FoundWait found{.function = saved["declaration"].As<std::string>()};
    const Function* function = FindWaitingFunction(names, saved);
    const auto outline =
        program.outlines.find(function != nullptr && function->resumable ? function->resumable->id : 0);
    if (outline == program.outlines.end()) {
        found.why_not = function == nullptr ? "the scripts no longer have that function" : "that no longer waits";
        return found;
    }
    if (function->is_built_in()) {
        found.point = &outline->second.points.front();
        return found;
    }

    std::vector<Outline::Statement> before;
    for (const Value& each : saved["outline"].As<Value::List>()) {
        const auto both = each.As<std::uint64_t>();
        before.push_back({static_cast<std::uint32_t>(both), static_cast<std::uint32_t>(both >> 32U)});
    }
    const auto index = static_cast<std::size_t>(saved["statement"].AsInteger());
    if (index >= before.size()) Fail("a task waits at statement {} of {}", index, before.size());
    if (const std::optional<std::size_t> statement = FindStatement(before, index, outline->second.statements)) {
        const std::vector<const ResumePoint*> alike =
            WaitsIn(outline->second, *statement, saved["callee"].As<std::string>());
        // Of several calls of one name, a patch may have made more or fewer wait.
        const bool is_clear = alike.size() == 1 || before[index].waits == outline->second.statements[*statement].waits;
        const auto nth = static_cast<std::size_t>(saved["nth"].AsInteger());
        if (is_clear && nth < alike.size()) found.point = alike[nth];
    }
    if (found.point == nullptr) found.why_not = "its wait there can no longer be identified";
    return found;
}

bool CanWaitFor(const ResumePoint& outer, const ResumePoint& inner) {
    if (outer.callee == nullptr) return false;
    const Function& called = *outer.callee;
    const Function& running = *inner.function;
    if (called.kind == FunctionKind::Signature && called.owner == nullptr) return check::Fits(running, called);
    return running.name == called.name && running.HasSignatureOf(called) &&
           running.returns_place() == called.returns_place();
}

}  // namespace tickwork::script
