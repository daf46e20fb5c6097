#pragma once

#include <map>
#include <unordered_map>

#include "reflect/migration.h"
#include "world/document/schema.h"

namespace tickwork::detail {

/// Puts a document's entities into a frozen world, fitting them to the project as it now is. First it makes all the
/// objects, then it fills them, so that any can refer to any. Each step throws Error for a damaged document.
class Rebuilder {
public:
    /// What an entity's handle was, to be given to one of the same id and name.
    struct OldHandle {
        std::uint32_t slot = 0;
        std::uint32_t generation = 0;
        std::shared_ptr<const Label> label;
    };
    using OldHandles = std::unordered_map<std::int64_t, OldHandle>;

    Rebuilder(Runtime& runtime, Value document)
        : runtime_(runtime), table_(runtime.entities), document_(std::move(document)) {}

    [[nodiscard]] const Value& document() const { return document_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

    /// Into an empty table, with ids that stay automatic where they can.
    void AddAllRows(const OldHandles& old_handles, std::int64_t next_id);
    /// After what the world has.
    void AppendRows();
    void AddWorldServices();
    void AddComponents();
    /// `shift` is how long the timers stood still.
    void AddHooks(Duration shift, bool whole_world);
    void Construct();
    void Fill(bool whole_world);
    void QueueDestruction();

    // With the world thawed again.
    void Wake(Waking waking, Row first);
    void Drop(const std::string& path, const std::string& reason);
    /// Warns of what was dropped since the last call, and has the next saves keep the files that they replace.
    void ReportDropped();

private:
    /// Throws Error if it is impossible.
    [[nodiscard]] Hook HookFrom(const Value& saved, Duration shift) const;
    void ReadWait(const Value& saved, Hook& task) const;
    /// Returns false, and reports it, if the owner's type can no longer have it.
    bool FindHookedMethod(const Value& saved, Address owner, Hook& hook);
    void AddSuspendedTasks();

    struct Object {
        Address address = 0;
        const Value* saved = nullptr;  ///< Null for a service that the save predates.
    };
    struct Wanted {
        const ComponentType* type = nullptr;
        const Value* saved = nullptr;
    };

    void AddRow(const Value& entity, std::int64_t explicit_id, std::uint32_t generation, std::uint32_t slot);
    void LinkRows();
    std::shared_ptr<const Label> LabelFrom(const Value& entity);
    void AddComponentsOf(Row row, const Value::List& saved, std::vector<const ComponentType*> services);
    void AddObject(Row row, const Wanted& wanted);
    [[nodiscard]] std::optional<Address> OwnerFrom(const Value& value) const;
    [[nodiscard]] bool WillMigrate(const Object& object) const;
    void FillObject(const Object& object);

    Runtime& runtime_;
    EntityTable& table_;
    Value document_;
    std::vector<Row> rows_;
    std::vector<Object> objects_;              ///< In entity order.
    std::map<Address, Migration> migrations_;  ///< Of those that are to get OnMigrate.
    bool whole_world_ = false;
    std::shared_ptr<const Label> latest_label_;
    std::map<std::pair<Row, std::string>, Address> rekeyed_;  ///< Services that were saved under another name.
    std::map<std::pair<std::string, std::string>, std::size_t> dropped_;
};

}  // namespace tickwork::detail
