#include "cli/unknown_names.h"

#include <set>

#include <fmt/core.h>

#include "base/files.h"
#include "base/text.h"
#include "script/bind/written_names.h"
#include "world/modules.h"

#ifdef TICKWORK_AUDIO
#include "audio/reach.h"
#endif

namespace tickwork::cli {
namespace {

using script::WrittenName;

class NameChecker {
public:
    explicit NameChecker(const Project& project) : project_(project) {
        for (const std::string& file : ListFiles(project.folder(), "sounds", {".wav", ".ogg", ".flac"})) {
            const std::string name = file.substr(file.find('/') + 1);
            sounds_.insert({name, name.substr(0, name.rfind('.'))});
        }
    }

    /// "" if the project has it.
    [[nodiscard]] std::string Complaint(const WrittenName& name) const {
        const detail::ProjectData& data = project_.data();
        switch (name.of) {
            case WrittenName::Of::Prefab:
                return Lacking(data.prefabs, "prefab", name.text);
            case WrittenName::Of::Scene:
                return Lacking(data.scenes, "scene", name.text);
            case WrittenName::Of::Action:
                return Lacking(data.settings.input, "action", name.text, " under `input` in tickwork.yaml");
            case WrittenName::Of::Sound:
                return LackingSound(name.text);
            case WrittenName::Of::Row:
                return Lacking(data.tables.at(name.data_class).by_id, name.data_class, name.text);
        }
        return "";
    }

private:
    template <class Map>
    static std::string Lacking(const Map& known, std::string_view noun, const std::string& name,
                               std::string_view where = "") {
        if (known.contains(name)) return "";
        return fmt::format("there is no {} '{}'{}{}", noun, name, where, SuggestKey(name, known));
    }

    [[nodiscard]] std::string LackingSound(const std::string& name) const {
        if (sounds_.contains(name)) return "";
#ifdef TICKWORK_AUDIO
        if (audio::ReachesListeners(project_, name)) return "";
#endif
        return fmt::format("the sound '{}' has no file under sounds/, and no listener hears it{}", name,
                           Suggest(name, std::vector<std::string_view>(sounds_.begin(), sounds_.end())));
    }

    const Project& project_;
    std::set<std::string> sounds_;  ///< With and without their extensions.
};

}  // namespace

std::vector<Diagnostic> FindUnknownNames(const Project& project) {
    const NameChecker checker(project);
    std::vector<Diagnostic> warnings;
    for (const WrittenName& name : script::WrittenNamesOf(project)) {
        Diagnostic warning = name.where;
        warning.message = checker.Complaint(name);
        warning.severity = Severity::Warning;
        if (!warning.message.empty()) warnings.push_back(std::move(warning));
    }
    return warnings;
}

}  // namespace tickwork::cli
