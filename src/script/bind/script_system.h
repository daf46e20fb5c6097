#pragma once

#include <memory>
#include <optional>

#include "script/bind/vm.h"
#include "script/state/checksum.h"
#include "script/state/loader.h"
#include "script/state/saver.h"
#include "tickwork/world/system.h"

namespace tickwork::script {

/// One world's scripts: their heap, their globals, and the objects that no component holds in place. In a project
/// without scripts it does nothing.
class ScriptSystem final : public System, private detail::Language {
public:
    explicit ScriptSystem(World& world);

    /// Only for a project that has scripts, as are the next three.
    static ScriptSystem& Of(const detail::Runtime& runtime) {
        return static_cast<ScriptSystem&>(*detail::LanguageOf(runtime));
    }
    [[nodiscard]] Vm& vm() { return *vm_; }
    /// The save or load under way, which Save or Load ends.
    Saver& saver();
    Loader& loader();

    void Start() override;
    void Run(Stage stage) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    void Snapshot(std::unique_ptr<SystemSnapshot>& into) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;
    std::optional<std::uint64_t> Checksum() override;

private:
    void UpdateChecksums(std::span<const Self> written, bool entities_changed) override;
    [[nodiscard]] FieldsChecksum ChecksumOf(const void* cell) const override;
    [[nodiscard]] std::vector<Component> LinkingComponents() const override;
    void AbandonSave() override { saver_.reset(); }
    void BeginPart(std::span<const Entity> entities) override;
    void ForgetPart(std::int64_t first_id) override;
    [[nodiscard]] bool HasUnmarkedWrite() override;
    [[nodiscard]] const System& system() const override { return *this; }

    std::optional<Vm> vm_;
    std::unique_ptr<Saver> saver_;
    std::unique_ptr<Loader> loader_;
    std::unique_ptr<HeapChecksum> checksum_;  ///< Made when somebody first asks.
};

}  // namespace tickwork::script
