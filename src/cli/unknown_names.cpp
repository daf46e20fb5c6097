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

/// The names of the files of one kind, with and without their extensions.
using FileNames = std::set<std::string>;

FileNames NamesBelow(const Project& project, std::string_view folder,
                     std::initializer_list<std::string_view> extensions) {
    FileNames names;
    for (const std::string& file : project.data().files.List(folder, extensions)) {
        const std::string name = file.substr(file.find('/') + 1);
        names.insert({name, name.substr(0, name.rfind('.'))});
    }
    return names;
}

std::string LackingFile(const FileNames& files, std::string_view noun, const std::string& name,
                        std::string_view more = "") {
    if (files.contains(name)) return "";
    return fmt::format("the {0} '{1}' has no file under {0}s/{2}{3}", noun, name, more,
                       Suggest(name, std::vector<std::string_view>(files.begin(), files.end())));
}

class NameChecker {
public:
    explicit NameChecker(const Project& project)
        : project_(project),
          sounds_(NamesBelow(project, "sounds", {".wav", ".ogg", ".flac"})),
          images_(NamesBelow(project, "images", {".png", ".jpg", ".jpeg", ".tga", ".bmp"})),
          fonts_(NamesBelow(project, "fonts", {".ttf", ".otf", ".ttc"})) {}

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
            case WrittenName::Of::SoundFile:
                return LackingFile(sounds_, "sound", name.text);
            case WrittenName::Of::Image:
                return LackingFile(images_, "image", name.text);
            case WrittenName::Of::Font:
                return name.text.empty() ? "" : LackingFile(fonts_, "font", name.text);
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
#ifdef TICKWORK_AUDIO
        if (audio::ReachesListeners(project_, name)) return "";
#endif
        return LackingFile(sounds_, "sound", name, ", and no listener hears it");
    }

    const Project& project_;
    FileNames sounds_;
    FileNames images_;
    FileNames fonts_;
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
