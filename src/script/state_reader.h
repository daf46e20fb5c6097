#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "reflect/migration.h"
#include "script/saver.h"

namespace tickwork::script {

/// Takes back what a Saver gave, perhaps for older scripts. It makes all objects, fills them, and then links them.
/// Constructors run only for fields that the save lacks.
class StateReader final : public Importer {
public:
    explicit StateReader(Vm& vm) : vm_(vm) {}

    /// `object` has had no constructor. `migration` is as for Backend::Load.
    void AddComponent(const Shape& shape, void* object, Value fields, detail::Migration* migration);
    /// The rest of the state, after the last component. Throws Error if it is damaged.
    void Finish(const Value& state, const StateScope& scope);

private:
    /// Where a dropped value was: `Class.field`, or a global.
    struct Site {
        const Shape* owner = nullptr;
        const std::string* name = nullptr;
        /// Of the nearest object around it that gets OnMigrate, and that object's field.
        detail::Migration* migration = nullptr;
        const std::string* migrated_field = nullptr;
    };
    struct SavedComponent {
        Variant object;
        Value fields;
        detail::Migration* migration;
    };
    struct Reference {
        const Shape* target;
        void** pointer;
        const Value* value;
        Site site;
    };
    struct Incomplete {
        Variant object;
        std::vector<const Member*> missing;
    };
    struct Outdated {
        Variant object;
        int version;
        Value fields;
        std::unique_ptr<detail::Migration> migration;
    };

    void Report(const std::string& reason) override;
    bool StoreObject(const Shape& shape, void* object, const Value::Map& fields, bool blank) override;
    bool StoreReference(const Shape& target, void*& pointer, const Value& reference) override;
    [[nodiscard]] bool MakesBlanks() const override { return true; }

    void StoreFields(const Shape& shape, void* object, const Value::Map& fields, bool blank,
                     detail::Migration* migration);
    void LoadGlobals(const Value::Map& saved);
    void MakeObjects(const Value::List& entries);
    void FindPart(const Value::List& entries, std::size_t index);
    Variant PartOf(const Variant& owner, const Value& key);
    Variant MakeFunction(const Value& entry);
    void LoadHeld(const Value::List& held);
    void FillDefaults();
    void CallMigrations();
    void ReportOnce(const std::string& path, const std::string& reason);
    /// The global of that name, or else the one renamed from it; or null.
    const Global* FindGlobal(const std::string& name);

    Vm& vm_;
    const StateScope* scope_ = nullptr;
    Site site_;
    std::set<std::string> reported_;
    std::vector<Global> globals_;
    std::multimap<std::string, asIScriptFunction*> functions_;  ///< All global ones, once one is needed.
    std::vector<SavedComponent> components_;
    std::vector<Reference> references_;
    std::vector<bool> parts_found_;
    std::vector<Incomplete> incomplete_;
    std::vector<Outdated> outdated_;
};

}  // namespace tickwork::script
