#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "reflect/migration.h"
#include "script/state/importer.h"
#include "script/state/saved_waits.h"
#include "tickwork/world/system.h"

namespace tickwork::script {

/// Takes back what a Saver gave, perhaps for older scripts. It makes all objects, fills them, and then links them.
/// Constructors run only for fields that the save lacks.
class Loader final : public Importer {
public:
    using Importer::Importer;

    /// `object` has had no constructor. `migration` is as for Backend::Load.
    void AddComponent(Offset object, Value fields, detail::Migration* migration);
    /// The rest of the state, after the last component. Throws Error if it is damaged.
    void Finish(const Value& state, const StateScope& scope);

private:
    /// Where a dropped value was: `Class.field`, or a global.
    struct Site {
        const DataType* owner = nullptr;
        const std::string* name = nullptr;
        /// Of the nearest object around it that gets OnMigrate, and that object's field.
        detail::Migration* migration = nullptr;
        const std::string* migrated_field = nullptr;
    };
    struct SavedComponent {
        Offset object = 0;
        Value fields;
        detail::Migration* migration = nullptr;
    };
    struct Incomplete {
        Offset object = 0;
        std::vector<const Member*> missing;
    };
    struct Outdated {
        Offset object = 0;
        int version = 0;
        Value fields;
        std::unique_ptr<detail::Migration> migration;
    };

    struct LoadedTask {
        std::string function;        ///< Its first, for a message.
        std::vector<Offset> frames;  ///< The outermost first.
        std::string why_lost;        ///< Empty if it can go on.
    };

    void Report(const std::string& reason) override;
    bool StoreObject(Offset object, const Value::Map& fields, bool blank) override;
    bool WhenLinked(std::function<bool()>&& action) override;
    [[nodiscard]] bool MakesBlanks() const override { return true; }

    // The steps of Finish, in order.
    void MakeObjects(const Value::List& entries);
    void LoadGlobals(const Value::Map& saved);
    void FillObjects(const Value::List& entries);
    void MakeTasks(const Value::List& tasks, const Value::List& waits);
    void FindPart(const Value::List& entries, std::size_t index);
    Referent MakeFunction(const Value& entry);
    void LoadHeld(const Value::List& held);
    void LoadKept(const Value::List& kept);
    void FillDefaults();
    void CallMigrations();

    void LoadFields(Offset object, const Value::Map& fields, bool blank, detail::Migration* migration);
    void AddFrame(LoadedTask& task, const ResumePoint& point, const Value::Map& locals);
    /// Once all is linked, gives an object to each local that needs one and has none.
    void CompleteTask(LoadedTask& task);
    // These give what the hook's owner is to hold; or null, after a report.
    Offset FunctionFor(const detail::HeldHook& hook, const Referent& function);
    Offset TakeTask(const detail::HeldHook& hook);
    Referent PartOf(Offset owner, const Value& key);
    Referent OwnedBy(Offset owner, const Member* member);
    void ReportOnce(const std::string& path, const std::string& reason);

    const StateScope* scope_ = nullptr;
    Site site_;
    std::set<std::string> reported_;
    std::vector<SavedComponent> components_;
    std::vector<std::pair<Site, std::function<bool()>>> when_linked_;
    std::vector<bool> parts_found_;
    std::vector<Incomplete> incomplete_;
    std::vector<Outdated> outdated_;
    std::map<std::uint64_t, LoadedTask> tasks_;  ///< By serial.
    std::set<std::string> local_paths_;          ///< For sites to point at.
};

}  // namespace tickwork::script
