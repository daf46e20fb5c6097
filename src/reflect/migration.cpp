#include "reflect/migration.h"

#include <utility>

namespace tickwork::detail {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): OnMigrate is given a plain Value
thread_local Migration* running_migration = nullptr;

}  // namespace

void Migration::Defer(std::string field, std::string path, std::string reason) {
    losses_.push_back({std::move(field), std::move(path), std::move(reason)});
}

void Migration::Run(const Value& fields, const std::function<bool()>& on_migrate, const Dropped& dropped) {
    const std::vector<Loss> all = losses_;
    fields_ = &fields;
    Migration* outer = std::exchange(running_migration, this);
    const bool succeeded = on_migrate();  // Callbacks report their errors, and throw none.
    running_migration = outer;
    for (const Loss& loss : succeeded ? losses_ : all) dropped(loss.path, loss.reason);
}

void Migration::NoteLookup(const Value& map, std::string_view key) {
    if (running_migration == nullptr || running_migration->fields_ != &map) return;
    std::erase_if(running_migration->losses_, [key](const Loss& loss) { return loss.field == key; });
}

}  // namespace tickwork::detail
