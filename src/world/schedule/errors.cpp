// Errors in callbacks: each ends its callback alone, is printed once, and is counted from then on.

#include <fmt/core.h>

#include "world/backend.h"
#include "world/entities/hierarchy.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

constexpr std::size_t kMostDistinctErrors = 1000;

Diagnostic CurrentException() {
    try {
        throw;
    } catch (const Error& error) {
        return error.diagnostics().size() == 1 ? error.diagnostics().front() : Diagnostic{error.what()};
    } catch (const std::exception& error) {
        return {error.what()};
    } catch (...) {
        return {"an exception that is no std::exception was thrown"};
    }
}

std::string Whereabouts(Self culprit) {
    const Runtime& runtime = culprit.runtime();
    const Header& header = runtime.pools[culprit.address()];
    const ComponentType& type = TypeOf(culprit);
    if (header.row == kWorldRow) return fmt::format("in service {}", type.name);
    const std::string key = runtime.keys.Text(header.key);
    const bool keyed = type.role == Role::Component && key != type.name;
    return fmt::format("in entity {} (id {}), {} {}{}", PathOf(runtime, header.row), runtime.entities.IdOf(header.row),
                       type.role == Role::Component ? "component" : "service", type.name,
                       keyed ? " (" + key + ")" : "");
}

void Record(Runtime& runtime, std::optional<Self> culprit, Diagnostic diagnostic) {
    if (runtime.predicting) return;
    const Place& place = diagnostic.place;
    std::string identity = fmt::format("{} {}:{}:{} {}", culprit ? TypeOf(*culprit).name : "", place.file, place.line,
                                       place.column, place.line == 0 ? diagnostic.message : "");
    if (runtime.errors.size() >= kMostDistinctErrors && !runtime.error_index.contains(identity)) {
        identity.clear();
        culprit.reset();
        diagnostic = {fmt::format("after {} different errors, further ones are only counted", kMostDistinctErrors)};
    }
    const auto [entry, is_new] = runtime.error_index.try_emplace(std::move(identity), runtime.errors.size());
    if (!is_new) {
        ++runtime.errors[entry->second].count;
        return;
    }
    if (culprit) diagnostic.notes.push_back(Whereabouts(*culprit));
    diagnostic.notes.push_back(fmt::format("in frame {}", runtime.clock.frame));
    runtime.errors.push_back({diagnostic, 1});
    runtime.options.report(diagnostic);
}

}  // namespace

void ReportError(Self culprit, Diagnostic diagnostic) {
    Runtime& runtime = culprit.runtime();
    if (runtime.freeze == Freeze::Batched) {
        const std::scoped_lock lock(runtime.deferred_mutex);
        runtime.deferred_errors.emplace_back(culprit.address(), std::move(diagnostic));
    } else {
        Record(runtime, culprit, std::move(diagnostic));
    }
}

void ReportError(Runtime& runtime, Diagnostic diagnostic) { Record(runtime, std::nullopt, std::move(diagnostic)); }

void ReportException(Self self) noexcept { ReportError(self, CurrentException()); }

void ReportException(Runtime& runtime) noexcept { ReportError(runtime, CurrentException()); }

}  // namespace tickwork::detail
