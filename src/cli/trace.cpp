#include "cli/trace.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <nlohmann/json.hpp>

#include "base/fail.h"

namespace tickwork::cli {
namespace {

std::string Quoted(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string Describe(const Span& span) {
    if (span.type == nullptr) return fmt::format(R"("name":{},"cat":"phase")", Quoted(span.name));
    std::string owner;
    if (span.component != Component()) {
        if (const Entity entity = span.component.entity(); entity != Entity()) {
            owner = fmt::format(R"(,"key":{},"entity":{},"id":{})", Quoted(span.component.key()), Quoted(entity.path()),
                                entity.id());
        }
    }
    return fmt::format(R"("name":{},"cat":"callback","args":{{"component":{}{}}})",
                       Quoted(fmt::format("{}.{}", span.type->name, span.name)), Quoted(span.type->name), owner);
}

double Microseconds(std::chrono::nanoseconds time) { return std::chrono::duration<double, std::micro>(time).count(); }

}  // namespace

Trace::Trace(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {
    file_ << R"({"displayTimeUnit":"ns","traceEvents":[)" << '\n'
          << R"({"name":"process_name","ph":"M","pid":1,"tid":1,"ts":0,"args":{"name":"tickwork"}})";
    Check();
}

void Trace::Begin(const Span& span) {
    const Clock::time_point entered = Clock::now();
    open_.push_back({full() ? "" : Describe(span), span.type, entered});
    open_.back().start = Clock::now();
}

void Trace::End() {
    const Open& span = open_.back();
    const Clock::duration length = Clock::now() - span.start;
    if (span.type != nullptr) {
        TypeCost& cost = costs_[span.type];
        if (cost.calls++ == 0) cost.type = span.type->name;
        cost.time += length - span.in_children;
    }
    if (!span.event.empty()) {
        const std::string line = fmt::format(
            ",\n"
            R"({{{},"ph":"X","pid":1,"tid":1,"ts":{:.3f},"dur":{:.3f}}})",
            span.event, Microseconds(span.start - origin_), Microseconds(length));
        file_ << line;
        written_ += line.size();
    }
    const Clock::time_point entered = span.entered;
    open_.pop_back();
    if (!open_.empty()) open_.back().in_children += Clock::now() - entered;
}

void Trace::Close() {
    file_ << "\n]}\n";
    file_.close();
    Check();
}

std::vector<TypeCost> Trace::Costs() const {
    std::vector<TypeCost> costs;
    costs.reserve(costs_.size());
    for (const auto& [type, cost] : costs_) costs.push_back(cost);
    std::ranges::sort(costs, {}, [](const TypeCost& cost) { return std::pair(-cost.time.count(), cost.type); });
    return costs;
}

void Trace::Check() {
    if (!file_) Fail("cannot write the trace '{}': {}", path_, std::generic_category().message(errno));
}

}  // namespace tickwork::cli
